format: 1
samples:
  - { name: python, path: python }
  - { name: java, path: java, mutate: true }
  - name: three-is-low
    path: python
    edits: [{ find: "count <= 2", replace: "count <= 3" }]
    fails: [functions.describe, program.first, program.stocked, program.remembers]
    says: a count of 3 is not
  - name: keeps-what-ran-out
    path: python
    edits: [{ find: "stock.pop(name)", replace: "stock[name] = 0" }]
    fails: [program.stocked]
  - name: accepts-100
    path: python
    edits: [{ find: "amount > 99", replace: "amount > 100" }]
    fails: [functions.readAmount, program.restock]
  - name: skips-the-first-count
    path: java
    edits: [{ find: "int i = 0", replace: "int i = 1" }]
    fails: [functions.total, program]
  - { name: javascript, path: javascript }
  - { name: typescript, path: typescript }
  - name: appends-to-the-file
    path: javascript
    edits: [{ find: writeFileSync, replace: appendFileSync }]
    fails: [program.stocked, program.restock]
  - name: reads-one-digit
    path: typescript
    edits: [{ find: '(\d+)', replace: '(\d)' }]
    fails: [program.stocked, program.restock, program.remembers]

format: 1
samples:
  - { name: right, path: solution }
  - name: flat fee
    path: solution
    edits: [{ find: "amount // 10", replace: "2" }]
    fails: [fee, program, batch]

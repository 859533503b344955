format: 1
# The grader fails these correct readAmount functions: the menu's own readline question is still waiting when the
# function is called, and takes the line that was typed for it.
ignoring: [functions.readAmount]
samples:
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

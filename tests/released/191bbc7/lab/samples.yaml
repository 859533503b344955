format: 1
samples:
  - { name: right, path: solution }
  - name: squares
    path: solution
    edits: [{ find: "2 * number", replace: "number * number" }]
    fails: [double, program]
    says: Mend double first.

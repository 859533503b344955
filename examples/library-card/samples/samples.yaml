# Written for Gradewright's tests. None is a student's work.
format: 1
samples:
  - { name: arrays, path: arrays, mutate: true }
  - name: one-loan-too-many
    path: arrays
    edits: [{ find: "count == limit", replace: "count > limit" }]
    fails: [card.limit, card.child, junit.fullCardRefusesALoan, junit.childCardStopsAtTwo]
    says: should throw IllegalStateException
  - name: compares-titles-by-identity
    path: arrays
    edits: [{ find: "titles[i].equals(title)", replace: "titles[i] == title" }]
    fails: [junit.titlesMatchByTheirCharacters]
  - name: child-keeps-the-adult-limit
    path: arrays
    edits: [{ find: "super(number, 2)", replace: "super(number)" }]
    fails: [card.child, junit.childCardStopsAtTwo]

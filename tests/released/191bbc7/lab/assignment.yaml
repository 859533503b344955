format: 1
name: doubles
language: [ python, java ]
entry: doubles
points: 25
reference: solution/doubles.py
hints: checks.ts#explain
samples: [ samples.yaml ]
whitespace: { spacing: collapse }
penalties: { misnamed: 1 }
methods:
  double: { params: [ int ], returns: int, aliases: [ twice ] }
checks:
  - { id: double, points: 4, method: double, calls: [ { args: [ 21 ], returns: 42 } ] }
  - { id: dice.fair, points: 4, scenario: "checks.ts#fair" }
  - { id: dice.total, points: 4, scenario: "checks.ts#showsTotal" }
  - { id: program.random, points: 4, hidden: true, needs: [ double ], transcript: transcripts/random.transcript, inputs: [ 2, { int: [ 1, 99 ] }, 3 ] }
  - { id: style, points: 4, manual: Are the names clear? }
  - id: program.first
    points: 5
    transcript: transcripts/program.first.transcript

points: 20

methods:
  average: { params: ["int[]"], returns: double }

checks:
  - id: average.whole
    title: Averages numbers that divide evenly
    points: 4
    method: average
    calls:
      - { args: [[2, 4, 6]], returns: 4 }
      - { args: [[7]], returns: 7 }
  - id: average.fraction
    title: Keeps the fraction
    points: 4
    method: average
    needs: [average.whole]
    hint: Dividing one whole number by another may drop the fraction.
    calls:
      - { args: [[1, 2]], returns: 1.5 }
  - id: program.three
    title: Three scores
    points: 6
    transcript: transcripts/three.transcript
  - id: program.one
    title: One score
    points: 6
    hidden: true
    transcript: transcripts/one.transcript

format: 1
name: wallet
title: Wallet
language: python
entry: wallet
points: 30
reference: solution
samples: [samples.yaml]
checks:
  - { id: fee, points: 5, examples: fee.examples }
  - { id: program.small, points: 5, transcript: transcripts/small.transcript, inputs: [20] }
  - { id: program.large, points: 5, hidden: true, needs: [fee], transcript: transcripts/large.transcript, inputs: [500] }
  - { id: batch, points: 5, cases: cases }
  - { id: design, points: 10, manual: Are the names clear? }

# yaml-language-server: $schema=../../dist/assignment.schema.json
format: 1
name: lucky-dice
title: Lucky dice
language: [python, javascript, java, c, cpp]
entry: lucky
reference: solution
samples: [samples/samples.yaml]
compare: { wording: free }
checks:
  - id: game.edge
    title: A 7 loses and an 8 wins
    points: 10
    transcript: transcripts/game.edge.transcript
    inputs: [1, 5, 2, 1, 3, 2, 3]
    force:
      - { value: 3, from: 1, to: 6 }
      - { value: 4, from: 1, to: 6 }
      - { value: 5, from: 1, to: 6 }
      - { value: 3, from: 1, to: 6 }
  - { id: game.saved, points: 10, transcript: transcripts/game.saved.transcript }
  - { id: game.rounds, points: 10, transcript: transcripts/game.rounds.transcript }
  - { id: game.refusals, points: 10, transcript: transcripts/game.refusals.transcript }

# yaml-language-server: $schema=../../dist/assignment.schema.json
format: 1
name: median
title: Median
language: javascript
entry: median
reference: solution
samples: [samples/samples.yaml]
compare: { wording: free }
checks:
  - { id: median.first, points: 10, transcript: transcripts/first.transcript }
  - { id: median.last, points: 10, transcript: transcripts/last.transcript }
  - { id: median.second, points: 10, transcript: transcripts/second.transcript }
  - { id: median.long, points: 10, transcript: transcripts/long.transcript }

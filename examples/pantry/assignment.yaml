# yaml-language-server: $schema=../../dist/assignment.schema.json
format: 1
name: pantry
title: Pantry
language: [python, java, javascript, typescript]
entry: Pantry
points: 100
reference: solution/pantry.py
starter: starter
samples: [samples/samples.yaml]
whitespace: { blankLines: ignore, spacing: collapse }

methods:
  describe: { params: [String, int], returns: String }
  total: { params: ["int[]"], returns: int }
  readAmount: { params: [], returns: int, aliases: [read_amount] }

checks:
  - id: functions.describe
    title: describe marks a count below 3 as low
    points: 10
    method: describe
    hint: A count of 2 is low, and a count of 3 is not.
    calls:
      - { args: [rice, 3], returns: "rice: 3" }
      - { args: [tea, 2], returns: "tea: 2 (low)" }
  - id: functions.total
    title: total adds up the counts
    points: 10
    method: total
    calls:
      - { args: [[4, 2, 10]], returns: 16 }
      - { args: [[]], returns: 0 }
  - id: functions.readAmount
    title: readAmount asks until the number is from 1 to 99
    points: 10
    method: readAmount
    calls:
      - { types: [1], returns: 1 }
      - console: |
          How many? «0»
          Enter a number from 1 to 99.
          How many? «100»
          Enter a number from 1 to 99.
          How many? «99»
        returns: 99
  - id: program.first
    title: Starts with no file, and saves what was added
    points: 15
    transcript: transcripts/program.first.transcript
  - id: program.stocked
    title: Takes from a pantry that is on file
    points: 20
    transcript: transcripts/program.stocked.transcript
  - id: program.random
    title: Adds and takes in any order
    points: 10
    transcript: transcripts/program.random.transcript
    inputs:
      - repeat: 8
        inputs: [{ oneOf: [add, take] }, { oneOf: [figs, salt] }, { int: [1, 20] }]
      - list
      - quit
  - id: program.restock
    title: Restocks an item that ran out
    points: 15
    hidden: true
    transcript: transcripts/program.restock.transcript
  - id: program.remembers
    title: Reads back the file that it wrote
    points: 10
    needs: [program.first]
    scenario: checks.ts#remembers

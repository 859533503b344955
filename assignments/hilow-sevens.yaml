# yaml-language-server: $schema=../dist/assignment.schema.json
format: 1
name: hilow-sevens
title: HiLowSevens
language: java
entry: HiLowSevens
points: 100
reference: ../reference/hilow-sevens.ts
starter: ../fixtures/hilow-sevens/starter
hints: hilow-sevens/dice.ts#explain
compare: { nearMiss: 0.8 }

methods:
  promptForAmount: { params: [Scanner, int], returns: int }
  promptForChoice: { params: [Scanner], returns: char }
  rollDice: { params: [Random, int], returns: "int[]" }
  totalDice: { params: ["int[]"], returns: int, aliases: [displayAndTotalDice] }
  determineWinnings: { params: [char, int, int], returns: int }

checks:
  - id: promptForAmount.returns
    title: Returns a valid bet, from 0 to all the money
    points: 4
    method: promptForAmount
    calls:
      - { args: [100], types: [30], returns: 30 }
      - { args: [550], types: [550], returns: 550 }
      - { args: [100], types: [0], returns: 0 }
      - { args: [1], types: [1], returns: 1 }
  - id: promptForAmount.retries
    title: Asks again until the bet is in range
    points: 5
    method: promptForAmount
    hint: Loop while the bet is below 0 or above the maximum.
    calls:
      - { args: [60], types: [61, 60], returns: 60 }
      - { args: [100], types: [-1, 7], returns: 7 }
      - { args: [250], types: [1000, -24, 251, -300, 900, 200], returns: 200 }
  - id: promptForAmount.prompt
    title: Prints the prompt
    points: 2
    method: promptForAmount
    # Either main or the method may print the balance, and the blank lines around it.
    whitespace: { blankLines: ignore }
    calls:
      - args: [130]
        optionalOpening: "You have 130 dollars.\n"
        console: |
          Enter an amount to bet (0 to quit): «30»
  - id: promptForAmount.error
    title: Prints the error, the balance and the prompt again
    points: 3
    method: promptForAmount
    whitespace: { blankLines: ignore }
    calls:
      - args: [550]
        optionalOpening: "You have 550 dollars.\n"
        console: |
          Enter an amount to bet (0 to quit): «1000»
          Your bet must be between 0 and 550 dollars.
          You have 550 dollars.
          Enter an amount to bet (0 to quit): «-24»
          Your bet must be between 0 and 550 dollars.
          You have 550 dollars.
          Enter an amount to bet (0 to quit): «50»
  - id: promptForAmount.scanner
    title: Reads from the Scanner that it is given
    points: 1
    method: promptForAmount
    usesScanner: true
    calls:
      - { args: [100], types: [25] }

  - id: promptForChoice.returns
    title: Returns H, L or S
    points: 3
    method: promptForChoice
    calls:
      - { types: [H], returns: H }
      - { types: [L], returns: L }
      - { types: [S], returns: S }
  - id: promptForChoice.lower-case
    title: Accepts lower case, and returns upper case
    points: 3
    method: promptForChoice
    hint: Character.toUpperCase and String.toUpperCase return a new value. Use what they return.
    calls:
      - { types: [h], returns: H }
      - { types: [l], returns: L }
      - { types: [s], returns: S }
  - id: promptForChoice.retries
    title: Asks again until the answer is one allowed letter
    points: 3
    method: promptForChoice
    hint: Check the length of the whole line as well as its first letter.
    calls:
      - { types: [x, Sevens, "7", Low, HL, High, L], returns: L }
  - id: promptForChoice.empty-line
    title: Asks again after an empty line
    points: 1
    method: promptForChoice
    hint: Read the answer with nextLine(), and check its length. next() skips empty lines.
    calls:
      - console: |
          High, low or sevens (H/L/S)?: «»
          You must enter only H, L or S.
          High, low or sevens (H/L/S)?: «H»
  - id: promptForChoice.prompt
    title: Prints the prompt
    points: 2
    method: promptForChoice
    calls:
      - console: |
          High, low or sevens (H/L/S)?: «H»
  - id: promptForChoice.error
    title: Prints the error and the prompt again
    points: 2
    method: promptForChoice
    calls:
      - console: |
          High, low or sevens (H/L/S)?: «q»
          You must enter only H, L or S.
          High, low or sevens (H/L/S)?: «fdssd»
          You must enter only H, L or S.
          High, low or sevens (H/L/S)?: «S»
  - id: promptForChoice.scanner
    title: Reads from the Scanner that it is given
    points: 1
    method: promptForChoice
    usesScanner: true
    calls:
      - { types: [L] }

  - {
      id: rollDice.length,
      title: Returns as many dice as asked for,
      points: 3,
      scenario: "hilow-sevens/dice.ts#length",
    }
  - { id: rollDice.range, title: Every die is from 1 to 6, points: 2, scenario: "hilow-sevens/dice.ts#range" }
  - { id: rollDice.faces, title: All six faces come up equally, points: 3, scenario: "hilow-sevens/dice.ts#faces" }
  - {
      id: rollDice.random,
      title: Uses the Random that it is given,
      points: 2,
      scenario: "hilow-sevens/dice.ts#usesRandom",
    }

  - id: totalDice.two
    title: Adds two dice
    points: 4
    method: totalDice
    calls:
      - { args: [[4, 4]], returns: 8 }
      - { args: [[5, 2]], returns: 7 }
  - id: totalDice.any
    title: Adds any number of dice
    points: 6
    method: totalDice
    hint: Loop over the whole array, up to dice.length.
    calls:
      - { args: [[3]], returns: 3 }
      - { args: [[1, 2, 3, 4, 6]], returns: 16 }
      - { args: [[6, 6, 5, 1, 2, 6, 3, 4, 4, 2, 1, 5]], returns: 45 }

  - id: determineWinnings.high-wins
    title: High wins the bet on 8 or more
    points: 4
    method: determineWinnings
    calls:
      - { args: [H, 8, 30], returns: 30 }
      - { args: [H, 12, 7], returns: 7 }
  - id: determineWinnings.high-loses
    title: High loses the bet on 7 or less
    points: 3
    method: determineWinnings
    calls:
      - { args: [H, 7, 30], returns: -30 }
      - { args: [H, 6, 11], returns: -11 }
      - { args: [H, 2, 50], returns: -50 }
  - id: determineWinnings.low-wins
    title: Low wins the bet on 6 or less
    points: 4
    method: determineWinnings
    calls:
      - { args: [L, 6, 75], returns: 75 }
      - { args: [L, 2, 1], returns: 1 }
  - id: determineWinnings.low-loses
    title: Low loses the bet on 7 or more
    points: 3
    method: determineWinnings
    calls:
      - { args: [L, 7, 20], returns: -20 }
      - { args: [L, 8, 13], returns: -13 }
      - { args: [L, 12, 100], returns: -100 }
  - id: determineWinnings.sevens-wins
    title: Sevens wins four times the bet on 7
    points: 3
    method: determineWinnings
    calls:
      - { args: [S, 7, 60], returns: 240 }
      - { args: [S, 7, 3], returns: 12 }
  - id: determineWinnings.sevens-loses
    title: Sevens loses the bet on anything else
    points: 3
    method: determineWinnings
    calls:
      - { args: [S, 6, 25], returns: -25 }
      - { args: [S, 8, 40], returns: -40 }
      - { args: [S, 11, 9], returns: -9 }

  # Each game rolls at least three times, so that a program that ignores the seed cannot match by luck.
  - id: program.handout
    title: The handout's transcript
    points: 6
    transcript: ../transcripts/hilow-sevens/handout.transcript
  - id: program.quit
    title: Quitting at once
    points: 2
    transcript: ../transcripts/hilow-sevens/quit.transcript
  - id: program.high
    title: High against 6, 7 and 8
    points: 2
    transcript: ../transcripts/hilow-sevens/high.transcript
  - id: program.low
    title: Low against 8, 6 and 7
    points: 2
    transcript: ../transcripts/hilow-sevens/low.transcript
  - id: program.sevens
    title: Sevens against 7, 8 and 6
    points: 2
    transcript: ../transcripts/hilow-sevens/sevens.transcript
  - id: program.all-in
    title: Betting everything
    points: 2
    transcript: ../transcripts/hilow-sevens/all-in.transcript
  - id: program.broke
    title: Going broke ends the game, and one dollar does not
    points: 3
    transcript: ../transcripts/hilow-sevens/broke.transcript
    # The handout shows no closing text for this case.
    freeAfter: You lost your bet!
  - id: program.bad-input
    title: Bad input, again and again
    points: 3
    transcript: ../transcripts/hilow-sevens/bad-input.transcript
  - id: program.random-1
    title: A game with random input
    points: 2
    transcript: ../transcripts/hilow-sevens/random-1.transcript
    seed: hilow-sevens-1
    # Seven bets of at most 14 cannot use up 100 dollars.
    inputs: &random-game
      - int: [-999999, 999999]
      - repeat: 6
        inputs: [{ int: [2, 14] }, { oneOf: [H, h, L, l, S, s] }]
      - int: [1000, 99999]
      - int: [-999, -1]
      - int: [2, 14]
      - oneOf: [high, Low, sevens, x, "7", hh]
      - oneOf: [H, h, L, l, S, s]
      - 0
  - id: program.random-2
    title: A second game with random input
    points: 3
    hidden: true
    transcript: ../transcripts/hilow-sevens/random-2.transcript
    seed: hilow-sevens-2
    inputs: *random-game
  - id: program.random-3
    title: A third game with random input
    points: 3
    hidden: true
    transcript: ../transcripts/hilow-sevens/random-3.transcript
    seed: hilow-sevens-3
    inputs: *random-game

samples:
  - ../fixtures/hilow-sevens/correct.yaml
  - ../fixtures/hilow-sevens/faults.yaml

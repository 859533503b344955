# yaml-language-server: $schema=../dist/assignment.schema.json
format: 1
name: dice-game
title: Dice Game
language: java
entry: DiceGame*
points: 150
reference: ../reference/dice-game.ts
starter: ../fixtures/dice-game/starter

checks:
  - id: methods.main
    title: main only declares variables and calls methods
    points: 30
    source: main-only-calls
  - id: methods.reuse
    title: Methods call other methods
    points: 5
    source: methods-call-methods

  - id: register.saved
    title: A new user is saved to users.txt
    points: 5
    scenario: dice-game/register.ts#saved
  - id: register.validation
    title: Names may hold only letters
    points: 3
    scenario: dice-game/register.ts#validation
  - id: register.duplicate
    title: An email can be registered only once
    points: 2
    scenario: dice-game/register.ts#duplicate

  - id: login.prompt
    title: Log In asks for the email
    points: 2
    scenario: dice-game/login.ts#prompt
  - id: login.unknown
    title: An unknown email gets an error
    points: 2
    scenario: dice-game/login.ts#unknown
  - id: login.load
    title: A known user gets their own bank roll, unless it is $0
    points: 6
    scenario: dice-game/login.ts#load

  - id: view.current
    title: View shows the current bank roll
    points: 1
    scenario: dice-game/view.ts#current
  - id: view.between
    title: View works only between rounds
    points: 1
    scenario: dice-game/view.ts#between

  - id: bet.positive
    title: A bet is a positive whole number
    points: 1
    scenario: dice-game/bet.ts#positive
  - id: bet.invalid-message
    title: An invalid bet gets an error
    points: 1
    scenario: dice-game/bet.ts#invalidMessage
  - id: bet.too-large
    title: A bet over the bank roll gets an error
    points: 1
    scenario: dice-game/bet.ts#tooLarge

  - id: come-out.needs-bet
    title: Rolling needs a bet
    points: 1
    scenario: dice-game/no-bet.ts#needsBet
  - id: come-out.no-bet-message
    title: Rolling with no bet gets an error
    points: 1
    scenario: dice-game/no-bet.ts#noBetMessage
  - id: come-out.dice
    title: Each die and the sum are shown
    points: 1
    scenario: dice-game/come-out.ts#comeOut.dice
  - id: come-out.message
    title: A 7 or 11 is announced with the amount won
    points: 5
    scenario: dice-game/come-out.ts#comeOut.message
  - id: come-out.bankroll
    title: A 7 or 11 pays the bet
    points: 1
    scenario: dice-game/come-out.ts#comeOut.bankroll
  - id: come-out.menu
    title: The game menu follows the round
    points: 1
    scenario: dice-game/come-out.ts#comeOut.menu

  - id: craps.needs-bet
    title: Rolling needs a bet
    points: 1
    scenario: dice-game/no-bet.ts#needsBet
  - id: craps.no-bet-message
    title: Rolling with no bet gets an error
    points: 1
    scenario: dice-game/no-bet.ts#noBetMessage
  - id: craps.dice
    title: Each die and the sum are shown
    points: 1
    scenario: dice-game/come-out.ts#craps.dice
  - id: craps.message
    title: A 2, 3 or 12 is announced with the amount lost
    points: 5
    scenario: dice-game/come-out.ts#craps.message
  - id: craps.bankroll
    title: A 2, 3 or 12 costs the bet
    points: 1
    scenario: dice-game/come-out.ts#craps.bankroll
  - id: craps.menu
    title: The game menu follows the round
    points: 1
    scenario: dice-game/come-out.ts#craps.menu

  - id: point.needs-bet
    title: Rolling needs a bet
    points: 1
    scenario: dice-game/no-bet.ts#needsBet
  - id: point.no-bet-message
    title: Rolling with no bet gets an error
    points: 1
    scenario: dice-game/no-bet.ts#noBetMessage
  - id: point.dice
    title: Each die and the sum are shown
    points: 1
    scenario: dice-game/point.ts#point.dice
  - id: point.message
    title: Each point is announced with the amount won
    points: 5
    scenario: dice-game/point.ts#point.message
  - id: point.bankroll
    title: Each point pays the bet
    points: 1
    scenario: dice-game/point.ts#point.bankroll
  - id: point.seven-out
    title: Play goes on until a 7, which costs one bet
    points: 5
    scenario: dice-game/point.ts#point.sevenOut
  - id: point.menu
    title: The game menu follows the round
    points: 1
    scenario: dice-game/point.ts#point.menu

  - id: back.saved
    title: Back saves the bank roll to users.txt
    points: 14
    scenario: dice-game/leaving.ts#saved
  - id: back.menu
    title: Back shows the main menu
    points: 1
    scenario: dice-game/leaving.ts#menu

  - id: quit.message
    title: Quit says that the program is over
    points: 1
    scenario: dice-game/leaving.ts#message
  - id: quit.stops
    title: Quit stops the program
    points: 1
    scenario: dice-game/leaving.ts#stops

  - id: comments.logic
    title: Comments explain the logic
    points: 10
    source: logic-commented
  - id: comments.methods
    title: Each method's arguments and result are described
    points: 13
    source: methods-described

  - id: flowchart
    title: A flow chart is handed in as a PDF
    points: 15
    manual: Judge whether the flow chart outlines the program.
    file: "*.pdf"

  - id: dice.fair
    title: The dice are fair
    points: 0
    scenario: dice-game/fairness.ts#fairDice

# The wording is free, so these bind the reference alone.
goldens:
  - ../transcripts/dice-game/register.transcript
  - ../transcripts/dice-game/login.transcript
  - ../transcripts/dice-game/view.transcript
  - ../transcripts/dice-game/bet.transcript
  - ../transcripts/dice-game/come-out.transcript
  - ../transcripts/dice-game/craps.transcript
  - ../transcripts/dice-game/point.transcript
  - ../transcripts/dice-game/back.transcript
  - ../transcripts/dice-game/quit.transcript

samples:
  - ../fixtures/dice-game/correct.yaml
  - ../fixtures/dice-game/faults-accounts.yaml
  - ../fixtures/dice-game/faults-menus.yaml
  - ../fixtures/dice-game/faults-mixed.yaml
  - ../fixtures/dice-game/faults-rounds.yaml

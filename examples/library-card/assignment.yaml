# yaml-language-server: $schema=../../dist/assignment.schema.json
format: 1
name: library-card
title: Library card
language: java
entry: LibraryCard
points: 100
reference: solution
starter: starter
samples: [samples/samples.yaml]

checks:
  - id: card.loans
    title: A card keeps track of what is borrowed and returned
    points: 20
    examples: examples/loans.examples
  - id: card.limit
    title: A full card refuses another loan
    points: 20
    examples: examples/limit.examples
    hint: Test the limit before you add the title.
  - id: card.child
    title: A child's card has a limit of 2
    points: 20
    examples: examples/child.examples
    hint: If borrow calls getLimit(), a subclass can change the limit by overriding it.
  - id: junit
    points: 40
    tests: tests/LibraryCardTest.java

format: 1
samples:
  - { name: own-menu, path: own-menu }
  - name: five-faces
    path: own-menu
    edits: [{ find: "Math.random() * 6", replace: "Math.random() * 5" }]
    fails: [game.rounds]
    says: never gives 6
  - name: never-saves
    path: own-menu
    edits: [{ find: "JSON.stringify({ purse })", replace: "JSON.stringify({ purse: 20 })" }]
    fails: [game.saved]
    says: starting the program again
  - name: allows-debt
    path: own-menu
    edits: [{ find: " || stake > purse", replace: "" }]
    fails: [game.refusals]

// Written for this example: its own keys, a menu that is shown once, a random remark and a JSON file.
const fs = require('node:fs');
const keyboard = require('node:readline').createInterface({ input: process.stdin, output: process.stdout });

const roll = () => 1 + Math.floor(Math.random() * 6);
let purse = fs.existsSync('purse.json') ? JSON.parse(fs.readFileSync('purse.json', 'utf8')).purse : 20;

function play(stake) {
  if (stake < 1 || stake > purse) return console.log('No deal.');
  console.log(['Here we go.', 'Fingers crossed.', 'Shake them well.'][Math.floor(Math.random() * 3)]);
  const dice = [roll(), roll()];
  const hasWon = dice[0] + dice[1] >= 8;
  purse += hasWon ? stake : -stake;
  console.log(`[${dice[0]}] [${dice[1]}] ${hasWon ? 'You won' : 'You lost'}, and have ${purse} coins.`);
}

function ask() {
  keyboard.question('What now? ', (key) => {
    if (key === 'x') {
      fs.writeFileSync('purse.json', JSON.stringify({ purse }));
      return keyboard.close();
    }
    if (key === 'c') console.log(`Your purse holds ${purse} coins.`);
    if (key !== 'b') return ask();
    keyboard.question('Stake: ', (line) => {
      play(Number(line));
      ask();
    });
  });
}

console.log('c) Count my coins\nb) Place a bet\nx) Exit');
ask();

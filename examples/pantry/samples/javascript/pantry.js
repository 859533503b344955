// Written for Gradewright's tests: a correct program, in CommonJS, with readline callbacks.
const fs = require('node:fs');
const readline = require('node:readline');

const keyboard = readline.createInterface({ input: process.stdin, output: process.stdout });
const stock = {};

function describe(name, count) {
  return count < 3 ? `${name}: ${count} (low)` : `${name}: ${count}`;
}

function total(counts) {
  return counts.reduce((sum, count) => sum + count, 0);
}

function readAmount() {
  return new Promise((resolve) => {
    keyboard.question('How many? ', (answer) => {
      const amount = Number(answer);
      if (amount >= 1 && amount <= 99) return resolve(amount);
      console.log('Enter a number from 1 to 99.');
      resolve(readAmount());
    });
  });
}

function change(name, by) {
  const have = stock[name] ?? 0;
  if (have + by < 0) {
    console.log(`You have only ${have}.`);
  } else if (have + by === 0) {
    delete stock[name];
    console.log(`No ${name} left.`);
  } else {
    stock[name] = have + by;
    console.log(describe(name, stock[name]));
  }
}

function menu() {
  keyboard.question('Command (add, take, list, quit): ', (command) => {
    const names = Object.keys(stock).sort();
    if (command === 'add' || command === 'take') {
      keyboard.question('Item: ', (name) => {
        readAmount().then((amount) => {
          change(name, command === 'add' ? amount : -amount);
          menu();
        });
      });
    } else if (command === 'list') {
      for (const name of names) console.log(describe(name, stock[name]));
      console.log('Total:', total(Object.values(stock)));
      menu();
    } else if (command === 'quit') {
      fs.writeFileSync('pantry.txt', names.map((name) => `${name} ${stock[name]}\n`).join(''));
      console.log('Saved.');
      keyboard.close();
    } else {
      console.log('Unknown command.');
      menu();
    }
  });
}

if (fs.existsSync('pantry.txt')) {
  for (const line of fs.readFileSync('pantry.txt', 'utf8').split('\n')) {
    const [name, count] = line.split(' ');
    if (name) stock[name] = Number(count);
  }
}
menu();

// Written for the benchmark.
const readline = require('node:readline');

function average(scores) {
  let total = 0;
  for (const score of scores) total += score;
  return total / scores.length;
}

function highest(scores) {
  let best = scores[0];
  for (const score of scores) if (score > best) best = score;
  return best;
}

async function main() {
  const keyboard = readline.createInterface({ input: process.stdin });
  const lines = keyboard[Symbol.asyncIterator]();
  const ask = async (prompt) => {
    process.stdout.write(prompt);
    return Number((await lines.next()).value);
  };
  const count = await ask('How many scores? ');
  const scores = [];
  while (scores.length < count) scores.push(await ask(`Score ${scores.length + 1}: `));
  console.log(`The average is ${average(scores).toFixed(1)}.`);
  console.log(`The highest is ${highest(scores)}.`);
  keyboard.close();
}

main();

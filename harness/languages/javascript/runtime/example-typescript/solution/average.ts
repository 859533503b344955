import { createInterface } from 'node:readline/promises';

export function average(scores: number[]): number {
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

const keyboard = createInterface({ input: process.stdin, output: process.stdout });
const count = Number(await keyboard.question('How many scores? '));
const scores: number[] = [];
for (let number = 1; number <= count; number++) scores.push(Number(await keyboard.question(`Score ${number}: `)));
keyboard.close();
console.log(`The average is ${average(scores).toFixed(1)}.`);

// Written for Gradewright's tests: a correct program, as a module, with promises and top-level await.
import { readFile, writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';

const keyboard = createInterface({ input: process.stdin, output: process.stdout });
const stock = new Map<string, number>();

export const describe = (name: string, count: number): string => `${name}: ${count}${count < 3 ? ' (low)' : ''}`;

export const total = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0);

export async function readAmount(): Promise<number> {
  for (;;) {
    const amount = Number(await keyboard.question('How many? '));
    if (amount >= 1 && amount <= 99) return amount;
    console.log('Enter a number from 1 to 99.');
  }
}

function sorted(): [string, number][] {
  return [...stock].sort(([a], [b]) => a.localeCompare(b));
}

async function change(sign: 1 | -1): Promise<string> {
  const name = await keyboard.question('Item: ');
  const have = stock.get(name) ?? 0;
  const count = have + sign * (await readAmount());
  if (count < 0) return `You have only ${have}.`;
  if (count === 0) {
    stock.delete(name);
    return `No ${name} left.`;
  }
  stock.set(name, count);
  return describe(name, count);
}

const saved: string = await readFile('pantry.txt', 'utf8').catch(() => '');
for (const [, name = '', count] of saved.matchAll(/(\w+) (\d+)/g)) stock.set(name, Number(count));

for (;;) {
  const command = await keyboard.question('Command (add, take, list, quit): ');
  if (command === 'quit') break;
  if (command === 'add') console.log(await change(1));
  else if (command === 'take') console.log(await change(-1));
  else if (command === 'list') {
    for (const [name, count] of sorted()) console.log(describe(name, count));
    console.log(`Total: ${total([...stock.values()])}`);
  } else console.log('Unknown command.');
}
const lines = sorted().map(([name, count]) => `${name} ${count}\n`);
await writeFile('pantry.txt', lines.join(''));
console.log('Saved.');
keyboard.close();

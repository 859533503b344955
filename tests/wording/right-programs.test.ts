/** Right programs whose output is easily misread. Each passes, or at worst raises a question. */
import { expect, test } from 'vitest';
import { labOf, outcome, printing } from './bench.ts';

const factorsOf = (n, from = 2) =>
  n < 2 ? [] : n % from === 0 ? [from, ...factorsOf(n / from, from)] : factorsOf(n, from + 1);
const kindOf = (n) => (factorsOf(n).length === 1 ? 'prime' : 'composite');
const box = (n, rest) =>
  n < 8
    ? 'The box is too small.'
    : rest(
        Array(n - 5)
          .fill('*'.repeat(n))
          .join('\n'),
      );
const smallOf = (n) => factorsOf(n).filter((each) => each < 5);
const INPUTS = [[60], [13], [49], [7], [12], [5], [9], [23]];

test.each([
  [
    'a label with the word of a message',
    (n) => `Prime factors: ${factorsOf(n).join(' ')}\nThe number is ${kindOf(n)}.`,
    (n) => `Prime factors of ${n} are: ${factorsOf(n).join(', ')}\nIt is ${kindOf(n).toUpperCase()}`,
    'passed',
  ],
  [
    'a caption with the word of a refusal',
    (n) => box(n, String),
    (n) => box(n, (rows) => `Your box:\n-----\n${rows}\n-----`),
    'passed',
  ],
  ['a currency that touches its number', (n) => `Total: Rp${n * 1000}`, (n) => `Bayar ${n * 1000} rupiah`, 'passed'],
  ['thousands that look like decimals', (n) => `Total: ${n * 1000}`, (n) => `Total: ${n}.000`, 'review'],
  [
    'units, where some runs have no answer',
    (n) => (n < 8 ? 'No readings.' : `Low: ${n * 2} mm\nHigh: ${n * 5} mm`),
    (n) => (n < 8 ? 'No readings!' : `high = ${n * 5}, low = ${n * 2}`),
    'passed',
  ],
  [
    'messages with one opening',
    (n) => (n > 40 ? 'Accepted' : `Rejected: ${n < 10 ? 'too short' : 'too common'}`),
    (n) => (n > 40 ? 'accepted' : `Status: ${n < 10 ? 'too short' : 'too common'}`),
    'passed',
  ],
  [
    'an empty list for "none"',
    (n) => `Small: ${smallOf(n).join(' ') || 'none'}`,
    (n) => `Small = [${smallOf(n)}]`,
    'review',
  ],
  [
    'two roots in the other order',
    (n) => `Roots: ${n * 2} and ${n * -3}`,
    (n) => `Roots: ${n * -3} and ${n * 2}`,
    'review',
  ],
  ['digits with spaces', (n) => `Binary: ${n.toString(2)}`, (n) => `bits: ${[...n.toString(2)].join(' ')}`, 'review'],
  [
    'a count after a list',
    (n) => `Factors: ${factorsOf(n).join(' ')}`,
    (n) => `Factors: ${factorsOf(n)} (${factorsOf(n).length} found)`,
    'review',
  ],
  [
    'a rate beside its answer',
    (n) => `Tax: ${n * 8}\nTotal: ${n * 108}`,
    (n) => `Tax (8%).... ${n * 8}\nTotal....... ${n * 108}`,
    'passed',
  ],
  [
    'a reply in unknown words',
    (n) => (n < 10 ? 'Heisen kan kjøre.' : 'Heisen er overlastet.'),
    (n) => `Kan kjøre? ${n < 10 ? 'Ja' : 'Nei'}`,
    'review',
  ],
  [
    'a message that has only fillers',
    (n) => (n < 10 ? 'It is a number' : 'It is a crowd'),
    (n) => (n < 10 ? 'Number' : 'Crowd'),
    'passed',
  ],
])('%s', async (_, reference, student, worst) => {
  const verdicts = await (await labOf(printing(1, reference), INPUTS))(printing(1, student));
  expect(outcome(verdicts)).toBe(worst);
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Answers } from '../../harness/core/answers.ts';
import { adviceOn } from '../../harness/matching/wording/advice.ts';
import { judgeWording } from '../../harness/matching/wording/judge.ts';
import { answerKeyOf } from '../../harness/matching/wording/key.ts';
import { slipMender } from '../../harness/matching/wording/slips.ts';
import { tokensOf } from '../../harness/matching/wording/tokens.ts';

/** The runs of a program that asks for each input and then prints what `print` makes of them. */
function runsOf(inputs, print, marks?) {
  return inputs.map((given) => ({
    given: given.map(String),
    marks,
    conversation: [
      ...given.map((input) => ({ output: 'Value: ', input: String(input) })),
      { output: `${print(...given)}\n` },
    ],
  }));
}

function lab(inputs, reference, marks?) {
  const key = answerKeyOf(runsOf(inputs, reference, marks));
  return (student, answers = []) =>
    judgeWording({ name: 'lab', key, answers: new Answers(answers) }, runsOf(inputs, student));
}

const outcome = (verdicts) =>
  ['failed', 'review', 'passed'].find((each) => verdicts.some(({ status }) => status === each));
const TRIPLES = [
  [3, 1, 2],
  [9, 40, 7],
  [-5, 8, 20],
  [1200, 15, 1045.5],
  [6, 6, 11],
];
const median = (...all) => all.toSorted((a, b) => a - b)[1];
const [low, high] = [Math.min, Math.max];

describe('numbers', () => {
  const medians = lab(TRIPLES, (...all) => `The median is ${median(...all)}`);
  const ranges = lab(TRIPLES, (...all) => `Lowest: ${low(...all)}\nHighest: ${high(...all)}`);

  test.each([
    ['a bare number', median],
    ['a banner and an echo', (...all) => `== Lab 3 ==\nYou typed ${all.join(' ')}\nMiddle one: ${median(...all)}`],
    ['money', (...all) => `$${median(...all).toLocaleString('en', { minimumFractionDigits: 2 })} it is`],
  ])('%s passes', (_, student) => expect(outcome(medians(student))).toBe('passed'));

  test('feedback names the answer and not the wording', () => {
    expect(medians((...all) => `Middle: ${low(...all)}`)[0].message).toBe(
      'For 3, 1 and 2 the median is 2. Your program printed 1.',
    );
  });

  test.each(['That is # inches.', 'This is # in feet', 'It is # now', 'Each pays #'])(
    'an answer with no name, as in %j, is called the answer',
    (line) => {
      const judge = lab(TRIPLES, (...all) => line.replace('#', median(...all)));
      expect(judge(low)[0].message).toBe('For 3, 1 and 2 the answer is 2. Your program printed 1.');
    },
  );

  test.each([
    ['a constant', () => 'The median is 2'],
    ['an echo of every input', (...all) => `The median is one of ${all.join(' ')}`],
    ['the wrong sign', (...all) => `The median is ${-median(...all)}`],
  ])('%s fails', (_, student) => expect(outcome(medians(student))).toBe('failed'));

  test('labels decide, in any order', () => {
    expect(outcome(ranges((...all) => `max = ${high(...all)}, min = ${low(...all)}`))).toBe('passed');
    expect(outcome(ranges((...all) => `max = ${low(...all)}, min = ${high(...all)}`))).toBe('failed');
  });

  test('a number that nothing explains is one question, and its answer decides', () => {
    const student = (...all) => `debug ${all[0] * 7 + 1}\nMedian: ${median(...all)}`;
    const asked = medians(student);
    const ids = new Set(asked.flatMap(({ questions }) => questions.map(({ id }) => id)));
    expect(ids.size).toBe(1);
    expect(outcome(medians(student, [{ question: [...ids][0], choice: 'something else' }]))).toBe('passed');
  });

  test('a number can be marked as free by hand', () => {
    const reference = (...all) => `Median: ${median(...all)}\nTook ${all[0] * 7 + 100} steps`;
    const student = (...all) => `Median: ${median(...all)}`;
    expect(outcome(lab(TRIPLES, reference)(student))).toBe('failed');
    expect(outcome(lab(TRIPLES, reference, { free: ['121'] })(student))).toBe('passed');
  });
});

describe('words', () => {
  const isPrime = (n) => [2, 7, 29].includes(n);
  const saying = (yes, no) => (n) => (isPrime(n) ? yes : no);
  const primes = lab([[2], [4], [7], [9], [29], [49]], (n) => `${n} is ${isPrime(n) ? '' : 'not '}prime`);

  test.each([
    ['Prime!', "That isn't a prime number.", 'passed'],
    ['Prime: yes', 'Prime: no', 'passed'],
    ['It is not prime.', 'It is prime.', 'failed'],
    ['It is prime.', 'It is prime.', 'failed'],
    ['Bingo', 'Rats', 'review'],
  ])('"%s" and "%s": %s', (yes, no, status) => expect(outcome(primes(saying(yes, no)))).toBe(status));

  test('the answers to questions tell right messages from swapped ones', () => {
    const questions = new Map(
      primes(saying('Bingo', 'Rats')).flatMap((each) => each.questions.map((one) => [one.id, one])),
    );
    const answers = [...questions.values()].map(({ id, text }) => ({
      question: id,
      choice: text.includes('Bingo') ? '… is prime' : '… is not prime',
    }));
    expect(outcome(primes(saying('Bingo', 'Rats'), answers))).toBe('passed');
    expect(outcome(primes(saying('Rats', 'Bingo'), answers))).toBe('failed');
  });
});

test('too few runs are warned of', () => {
  const advice = (inputs) => adviceOn(answerKeyOf(runsOf(inputs, (...all) => `Median: ${median(...all)}`)));
  expect(advice(TRIPLES.slice(0, 1))).toHaveLength(1);
  expect(advice(TRIPLES)).toEqual([]);
});

test.each([
  ['Your bet must be beetween 0 and 55.', 'Your bet must be between 0 and 55.'],
  ['You wan 5 dollars!', 'You won 5 dollars!'],
  ['You wost 5 dollars!', 'You wost 5 dollars!'],
  ['Your bet must not be between 0 and 55.', 'Your bet must not be between 0 and 55.'],
])('a slip in "%s" is mended only where its meaning is safe', (line, mended) => {
  const reference = 'Your bet must be between 0 and 9.\nYou won 1 dollars!\nYou lost 1 dollars!';
  expect(slipMender([[{ output: reference }]])([{ output: line }])[0].output).toBe(mended);
});

describe('for any text', () => {
  const word = fc.constantFrom('Total', 'is', 'not', 'the', 'low', 'high', ':', '$', '-', '\n', '7', '3.50', '*', 'A+');
  const text = fc.array(word, { maxLength: 8 }).map((words) => words.join(' '));

  test("the reference's own output passes", () => {
    const property = fc.property(fc.array(text, { minLength: 5, maxLength: 5 }), (texts) => {
      const reference = (...all) => `${texts[TRIPLES.findIndex(([first]) => first === all[0])]} ${median(...all)}`;
      expect(outcome(lab(TRIPLES, reference)(reference))).toBe('passed');
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('a wrong number never passes, whatever is said around it', () => {
    const medians = lab(TRIPLES, (...all) => `The median is ${median(...all)}`);
    const property = fc.property(text, text, (before, after) => {
      expect(outcome(medians((...all) => `${before} ${median(...all) + 1} ${after}`))).not.toBe('passed');
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('tokens hold all that is not space, in order', () => {
    const property = fc.property(fc.string({ unit: 'grapheme' }), (line) => {
      expect(
        tokensOf(line)
          .map((token) => token.text)
          .join(''),
      ).toBe(line.replace(/\s/gu, ''));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test('a quoted message keeps its own full stop, and gets no second one', () => {
  const say = (isEven) => (isEven ? 'It is even.' : 'It is odd.');
  const judge = lab([[2], [3], [8], [5]], (number) => say(number % 2 === 0));
  expect(judge((number) => say(number % 2 === 1))[0].message).toMatch(/^For 2 the answer is "[^"]+" Your .*[^."]\.?"$/);
});

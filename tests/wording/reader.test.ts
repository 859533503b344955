import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { answersIn } from '../../harness/wording/key.ts';
import { tokensOf } from '../../harness/wording/run-text.ts';
import { slipMender } from '../../harness/wording/slips.ts';
import { labOf, number, outcome, printing, questionsIn } from './bench.ts';

async function lab(inputs, reference, options?) {
  const grade = await labOf(printing(inputs[0].length, reference), inputs, options);
  return Object.assign((student, answers?) => grade(printing(inputs[0].length, student), answers), {
    runGroup: grade.runGroup,
  });
}

const suggested = (verdicts) => questionsIn(verdicts).map(({ id, suggested }) => ({ question: id, choice: suggested }));
const TRIPLES = [
  [3, 1, 2],
  [9, 40, 7],
  [-5, 8, 20],
  [1200, 15, 1045.5],
  [6, 6, 11],
];
const median = (...all) => all.toSorted((a, b) => a - b)[1];
const [low, high] = [Math.min, Math.max];
const sayMedian = (...all) => `The median is ${median(...all)}`;

describe('numbers', async () => {
  const medians = await lab(TRIPLES, sayMedian);
  const ranges = await lab(TRIPLES, (...all) => `Lowest: ${low(...all)}\nHighest: ${high(...all)}`);

  test.each([
    ['a bare number', median, 'passed'],
    [
      'a banner and an echo',
      (...all) => `== Lab 3 ==\nYou typed ${all.join(' ')}\nMiddle one: ${median(...all)}`,
      'passed',
    ],
    ['money', (...all) => `$${median(...all).toLocaleString('en', { minimumFractionDigits: 2 })} it is`, 'passed'],
    [
      'decimal commas',
      (...all) => `Wert: ${median(...all).toLocaleString('de', { minimumFractionDigits: 2 })}`,
      'passed',
    ],
    ['a dash', (...all) => `Median-${median(...all)}`, 'passed'],
    ['a constant', () => 'The median is 2', 'failed'],
    ['an echo of every input', (...all) => `The median is one of ${all.join(' ')}`, 'failed'],
    ['the wrong sign', (...all) => `The median is ${-median(...all)}`, 'failed'],
    [
      'a second answer',
      (...all) => `${median(...all)} is the median ${all[0] > 8 ? `${all[0]} is the median` : ''}`,
      'failed',
    ],
    ['None', () => 'The median is None', 'failed'],
    ['the sorted input', (...all) => `Sorted: ${all.toSorted((a, b) => a - b).join(' ')}`, 'review'],
    ['garbage beside the answer', (...all) => `-16843010 ${median(...all)}`, 'review'],
    ["another statistic's label", (...all) => `${median(...all)} is the smallest`, 'review'],
  ])('%s', async (_, student, status) => expect(outcome(await medians(student))).toBe(status));

  test('feedback names the answer and not the wording', async () => {
    const [{ message }] = await medians((...all) => `Middle: ${low(...all)}`);
    expect(message).toBe('For 3, 1 and 2 the median is 2. Your program printed 1.');
  });

  test.each([
    ['max = H, min = L', 'passed'],
    ['Max\tMin\nH\tL', 'passed'],
    ['L H', 'passed'],
    ['H L', 'failed'],
    ['Lowest: H\nHighest: L', 'failed'],
    // A synonym never fails a run.
    ['max = L, min = H', 'review'],
  ])('two labelled numbers, as %j', async (text, status) => {
    const student = (...all) => text.replace(/\bL\b/, low(...all)).replace(/\bH\b/, high(...all));
    expect(outcome(await ranges(student))).toBe(status);
  });

  test('the suggestion follows the words where they lean against behaviour', async () => {
    const student = (...all) => `max: ${low(...all)}\nmin: ${high(...all)}`;
    expect(outcome(await ranges(student, suggested(await ranges(student))))).toBe('failed');
  });

  test('a line that nothing explains is one question, and its answer decides', async () => {
    const student = (...all) => `debug ${all[0] * 7 + 1} ${all[1] * 3}\nMedian: ${median(...all)}`;
    const answers = suggested(await medians(student));
    expect(answers).toHaveLength(1);
    expect(outcome(await medians(student, answers))).toBe('passed');
    expect(outcome(await medians(student, [{ ...answers[0], choice: 'a wrong answer' }]))).toBe('failed');
  });

  test('a number can be marked as free by hand', async () => {
    const reference = (...all) => `Median: ${median(...all)}\nTook ${all[0] * 7 + 100} steps`;
    expect(outcome(await (await lab(TRIPLES, reference))(sayMedian))).toBe('failed');
    expect(outcome(await (await lab(TRIPLES, reference, { marks: { free: ['121'] } }))(sayMedian))).toBe('passed');
  });

  test('a list may end in another answer', async () => {
    const sums = (a, b, c) => [a, a + b, a + b + c];
    const judge = await lab(TRIPLES, (...all) => `Total: ${sums(...all)[2]}\nSo far: ${sums(...all).join(' ')}`);
    expect(outcome(await judge((...all) => `So far = [${sums(...all).join(', ')}]\nSum = ${sums(...all)[2]}`))).toBe(
      'passed',
    );
  });
});

describe('words', async () => {
  const isPrime = (n) => [2, 7, 29].includes(n);
  const saying = (yes, no) => (n) => (isPrime(n) ? yes : no);
  const primes = await lab([[2], [4], [7], [9], [29], [49]], (n) => `${n} is ${isPrime(n) ? '' : 'not '}prime`);

  test.each([
    ['Prime!', "That isn't a prime number.", 'passed'],
    ['Prime: yes', 'Prime: no', 'passed'],
    ['Test result: prime. Well done!', 'Test result: not prime.', 'passed'],
    ['It is not prime.', 'It is prime.', 'failed'],
    ['It is prime.', 'It is prime.', 'failed'],
    ['It is prime.', '', 'failed'],
    ['Bingo', 'Rats', 'review'],
    ['Prime: no', 'Prime: yes', 'review'],
    ['Prime\nComposite', 'Composite', 'review'],
  ])('%j and %j: %s', async (yes, no, status) => expect(outcome(await primes(saying(yes, no)))).toBe(status));

  test('the answers to questions tell right messages from swapped ones', async () => {
    const answers = suggested(await primes(saying('Bingo', 'Rats')));
    expect(answers.map(({ choice }) => choice)).toEqual(['… is prime', '… is not prime']);
    expect(outcome(await primes(saying('Bingo', 'Rats'), answers))).toBe('passed');
    expect(outcome(await primes(saying('Rats', 'Bingo'), answers))).toBe('failed');
  });

  test('an answer that the first release stored still applies', async () => {
    const answers = [{ question: 'd54366ea87e7', choice: '… is not prime' }];
    expect(outcome(await primes(saying('Prime', 'Rats'), answers))).toBe('passed');
  });

  test('a changed word may turn a message round, so "Aim high" does not pass for "Too high"', async () => {
    const hints = await lab([[10], [20], [80], [90]], (n) => (n < 50 ? 'Too low' : 'Too high'));
    expect(outcome(await hints((n) => (n < 50 ? 'Aim low' : 'Aim high')))).toBe('review');
  });

  test('more than three questions are put as one, and a no brings them back', async () => {
    const inputs = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => [n]);
    const seasons = await lab(inputs, (n) => ['spring', 'summer', 'autumn', 'winter'][n % 4]);
    const student = (n) => ['kevät', 'kesä', 'syksy', 'talvi'][n % 4];
    const answers = suggested(await seasons(student));
    expect(answers).toHaveLength(1);
    expect(outcome(await seasons(student, answers))).toBe('passed');
    expect(questionsIn(await seasons(student, [{ ...answers[0], choice: 'no' }]))).toHaveLength(4);
  });
});

describe('texts and rows', async () => {
  const names = [
    ['Maria', 'Lopez'],
    ['tom', 'baker'],
    ['Wei', 'Zhang'],
    ['priya', 'sharma'],
  ];
  const [login, sign] = [(a, b) => (a[0] + b).toLowerCase(), (a, b) => [...(b + a)].reverse().join('')];
  const cards = await lab(names, (a, b) => `Login: ${login(a, b)}\nSecret: ${sign(a, b)}`);

  test.each([
    ['| secret  S |\n| login   L |', 'passed'],
    ['Hello N! Your login is "L".\nYour secret is "S".', 'passed'],
    ['Login: S\nSecret: L', 'failed'],
    ['Login: L N\nSecret: S', 'review'],
  ])('%j', async (text, status) => {
    const student = (a, b) => text.replace(/\b[LSN]\b/g, (key) => ({ L: login(a, b), S: sign(a, b), N: a })[key]);
    expect(outcome(await cards(student))).toBe(status);
  });

  test('the tables of a report may change places, and a value may not leave its name', async () => {
    const inputs = [
      ['Quiz 1', 'Quiz 2', 'zoe', 3, 'al', 9],
      ['Lab 1', 'Lab 2', 'bo', 4, 'cy', 2],
      ['Test 1', 'Test 2', 'max', 1, 'eve', 8],
      ['Exam 1', 'Exam 2', 'ida', 7, 'ed', 5],
    ];
    const people = (a, x, b, y) => `People\n${a}: ${x * 11}\n${b}: ${y * 11}`;
    const items = (p, q, x, y) => `Items\n${p}: ${x + y + 200}\n${q}: ${x * y + 300}`;
    const judge = await lab(inputs, (p, q, a, x, b, y) => `${people(a, x, b, y)}\n${items(p, q, x, y)}`);
    expect(outcome(await judge((p, q, a, x, b, y) => `${items(p, q, x, y)}\n${people(b, y, a, x)}`))).toBe('passed');
    expect(outcome(await judge((p, q, a, x, b, y) => `${people(b, x, a, y)}\n${items(p, q, x, y)}`))).toBe('failed');
  });

  test('rows that the reference sorts are not free to move unasked', async () => {
    const inputs = [
      ['zoe', 3, 'al', 9],
      ['bo', 4, 'cy', 2],
      ['max', 1, 'eve', 8],
      ['ida', 7, 'ed', 5],
    ];
    const rows = (a, x, b, y) => [`${a}: ${x * 11}`, `${b}: ${y * 11}`];
    const judge = await lab(inputs, (...all) =>
      rows(...all)
        .sort()
        .join('\n'),
    );
    expect(questionsIn(await judge((...all) => rows(...all).join('\n')))).toMatchObject([{ suggested: 'no' }]);
  });
});

describe('input', async () => {
  const speed = (first, second, work = (a, b) => a / b) =>
    function* (say) {
      const [a, b] = [number(yield say(first)), number(yield say(second))];
      say(`Speed: ${work(a, b).toFixed(1)}\n`);
    };
  const judge = await labOf(speed('Distance: ', 'Time: '), [
    [100, 2],
    [45, 3],
    [210, 4],
    [90, 5],
  ]);
  const turned = (a, b) => b / a;

  test.each([
    ['named the other way round', speed('Time? ', 'Distance? ', turned), 'passed'],
    ['mixed up', speed('Distance? ', 'Time? ', turned), 'failed'],
    ['named the other way round, and mixed up', speed('Time? ', 'Distance? '), 'failed'],
    ['in unknown words', speed('Aika? ', 'Matka? ', turned), 'review'],
    ['with no names', speed('', '', turned), 'failed'],
  ])('two inputs %s', async (_, student, status) => expect(outcome(await judge(student))).toBe(status));

  test('a person settles the order', async () => {
    const student = speed('Aika? ', 'Matka? ', turned);
    const [answer] = suggested(await judge(student));
    expect(outcome(await judge(student, [answer]))).toBe('passed');
    expect(outcome(await judge(student, [{ ...answer, choice: 'no' }]))).toBe('failed');
  });

  test.each([
    ['Distance and time: ', ' ', 'passed'],
    ['Distance/time: ', '/', 'passed'],
    ['Distance and time, with a comma: ', ',', 'passed'],
    ['Distance and time: ', ',', 'review'],
    ['Distance and time: ', '&', 'review'],
  ])('at %j, both on one line with %j between', async (prompt, between, status) => {
    function* student(say) {
      const [a, b] = (yield say(prompt)).split(between);
      say(`${(number(a) / number(b)).toFixed(1)} km/h\n`);
    }
    expect(outcome(await judge(student))).toBe(status);
  });

  test('pauses and a last offer, in any words', async () => {
    function* student(say) {
      yield say('Paina nappia. ');
      do yield* speed('Distance: ', 'Time: ')(say);
      while ((yield say('Lopetus? (k/e) ')) !== 'k');
    }
    expect(outcome(await judge(student))).toBe('passed');
  });

  test('a program that cannot be ended is one question', async () => {
    function* student(say) {
      for (;;) yield* speed('Distance: ', 'Time: ')(say);
    }
    expect(questionsIn(await judge(student)).map(({ text }) => text)).toEqual([
      'Where the reference ends, the program asks "Distance:". Is that allowed?',
    ]);
  });
});

test('a prompt is no message, though an error has its word', async () => {
  const asking = (prompt, error) =>
    function* (say) {
      let hour = number(yield say(prompt));
      while (hour > 23) hour = number(yield say(`${error}\n${prompt}`));
      say(`Minutes: ${hour * 60}\n`);
    };
  const judge = await labOf(asking('Hour: ', 'Invalid hour'), [[5], [30, 7], [25, 40, 9], [12]]);
  expect(outcome(await judge(asking('Enter hour: ', 'Nope')))).toBe('passed');
});

describe('probes', async () => {
  // The median is the first input in every recorded run.
  const inputs = [
    [2, 1, 3],
    [9, 40, 7],
    [8, -5, 20],
  ];

  test('show an answer that the recorded runs hide', async () => {
    expect(answersIn((await lab(inputs, sayMedian)).runGroup.key(), 0)).toEqual([]);
    expect(answersIn((await lab(inputs, sayMedian, { probes: TRIPLES })).runGroup.key(), 0)).toEqual([
      'the median is 2',
    ]);
  });

  test('are played only where there is doubt, and a crash on one costs nothing', async () => {
    const judge = await lab(TRIPLES, sayMedian, {
      probes: [
        [70, 80, 90],
        [77, 33, 55],
      ],
    });
    expect((await judge(median)).started).toBe(TRIPLES.length);
    const chatty = (...all) => `debug ${all[0] === 77 ? number('') : all[0] * 7 + 1}\n${median(...all)}`;
    const asked = await judge(chatty);
    expect(asked.started).toBe(TRIPLES.length + 2);
    expect(outcome(await judge(chatty, suggested(asked)))).toBe('passed');
  });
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
  const word = fc.constantFrom(
    'Total',
    'is',
    'not',
    'the',
    'low',
    'high',
    ':',
    '$',
    '-',
    '\n',
    '7',
    '3,50',
    '*',
    'A+',
    'None',
    '(',
  );
  const text = fc.array(word, { maxLength: 8 }).map((words) => words.join(' '));

  test('a wrong number never passes, whatever is said around it', async () => {
    const medians = await lab(TRIPLES, sayMedian);
    const property = fc.asyncProperty(text, text, async (before, after) => {
      const verdicts = await medians((...all) => `${before} ${median(...all) + 1} ${after}`);
      expect(verdicts.map(({ status }) => status)).not.toContain('passed');
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('a right number never fails for the words on a line before it', async () => {
    const medians = await lab(TRIPLES, sayMedian);
    const property = fc.asyncProperty(text, async (before) => {
      expect(outcome(await medians((...all) => `${before}\nMedian: ${median(...all)}`))).not.toBe('failed');
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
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

describe('words in place of a value', () => {
  const HOURS = [[1], [3], [0], [8], [5], [2]];
  const fees =
    (words, label = 'The fee is') =>
    (hours) =>
      hours <= 1 ? words : `${label} ${(hours * 2.5).toFixed(2)}`;

  test.each(['Parking is not free.', 'Invalid number of hours.', 'Goodbye!', 'You owe 0.00'])(
    'may be an answer, so %j is a question',
    async (words) => {
      const verdicts = await (await lab(HOURS, fees('Parking is free.')))(fees(words, 'You owe'));
      expect(verdicts.map(({ status }) => status[0]).join('')).toBe('rprppp');
    },
  );

  test.each([
    ['Parking is free.', 'It is free!', 'pppppp'],
    ['Parking is free.', 'You owe 1.25', 'fpfppp'],
    ['Invalid number of hours.', 'That will not do.', 'pppppp'],
    ['Invalid number of hours.', 'You owe 0.00', 'fpfppp'],
  ])('where the reference says %j, %j is decided', async (theirs, words, statuses) => {
    const verdicts = await (await lab(HOURS, fees(theirs)))(fees(words, 'You owe'));
    expect(verdicts.map(({ status }) => status[0]).join('')).toBe(statuses);
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatExamples, parseExamples } from '../../harness/checks/examples/file.ts';
import { GradewrightError } from '../../harness/core/errors.ts';
import { writeValue } from '../../harness/core/notation.ts';
import { PLAIN_NOTATION } from '../../harness/languages/program.ts';
import { NOTATION } from '../../harness/languages/python/program.ts';
import { readValue } from '../../harness/matching/read-value.ts';
import { isSameValue } from '../../harness/matching/values.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constant(['none']),
    fc.boolean().map((truth) => ['bool', truth]),
    fc.bigInt().map((number) => ['int', String(number)]),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => ['float', String(number)]),
    text.map((content) => ['text', content]),
    fc.array(tie('value'), { maxLength: 3 }).map((items) => ['list', items]),
    fc.tuple(text, tie('value')).map(([key, item]) => ['map', [[['text', key], item]]]),
  ),
}));

test.for([PLAIN_NOTATION, NOTATION])(
  'a value written in notation %# reads back the same, alone and in a file',
  (notation) => {
    fc.assert(
      fc.property(value, text, (written, printed) => {
        expect(isSameValue(readValue(writeValue(written, notation)), written)).toBe(true);
        const console = `${printed.replace(/[\r\n«»\u2028\u2029]/g, '')}.\n`;
        const file = {
          head: 'format: 1\n---\n',
          steps: [{ lead: [], code: 'f()', console, value: written }],
          tail: [],
        };
        const [step] = parseExamples('a.examples', formatExamples(file, notation)).steps;
        expect([step.console, isSameValue(step.value, written)]).toEqual([console, true]);
      }),
      SEEDED,
    );
  },
);

test('a bad file of examples is refused by its name', () => {
  const line = fc
    .tuple(fc.constantFrom('>>> ', '... ', '| ', 'throws ', '[', ''), fc.string())
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const parse = () => parseExamples('a.examples', `format: 1\n---\n${lines.join('\n')}\n>>> f()\nnot a value`);
      expect(parse).toThrow(GradewrightError);
      expect(parse).toThrow(/^a\.examples, line \d+: /);
    }),
    SEEDED,
  );
});

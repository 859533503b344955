import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTranscript, parseTranscript } from '../../harness/checks/transcript/file.ts';
import { GradewrightError } from '../../harness/core/errors.ts';

const SEEDED = { seed: 1, numRuns: 1000 };
const textOf = (...pieces) =>
  fc
    .array(fc.constantFrom('a', ' ', '«', '»', '\\', '---', ...pieces), { maxLength: 8 })
    .map((parts) => parts.join(''));

test('typed input is marked at the end of a line', () => {
  expect(parseTranscript('t', 'format: 1\n---\nBet: «30»\n«»\nA \\«quote».\n').conversation).toEqual([
    { output: 'Bet: ', input: '30' },
    { output: '', input: '' },
    { output: 'A «quote».\n' },
  ]);
});

test('any conversation is read back as it was written', () => {
  fc.assert(
    fc.property(fc.array(fc.record({ output: textOf('\n'), input: textOf() })), textOf('\n'), (typed, output) => {
      const transcript = { header: { format: 1 }, conversation: [...typed, { output }] };
      expect(parseTranscript('t', formatTranscript(transcript))).toEqual(transcript);
    }),
    SEEDED,
  );
});

test('any text gives a transcript or an error that names the file', () => {
  fc.assert(
    fc.property(textOf('\n', 'format: 1\n', '\n---\n', ': ', '[', '*a', '&a', 'before:'), (text) => {
      try {
        expect(parseTranscript('some.transcript', text).conversation.length).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(GradewrightError);
        expect(error.message).toContain('some.transcript');
      }
    }),
    SEEDED,
  );
});

test.each([
  ['format: 1\n---\nok\nBet: «30\n', /t, line 4: typed input opens/],
  ['format: 1\nbefore: { ../x: y }\n---\n', /t, line 2: before/],
  ['Bet: «30»\n', /needs a header/],
])('%j is refused', (text, message) => expect(() => parseTranscript('t', text)).toThrow(message));

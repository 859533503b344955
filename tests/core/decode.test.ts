import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decode } from '../../harness/core/decode.ts';

const code = fc
  .array(fc.constantFrom('int x = 1;\n', '// café\n', '"€5 – ‘ok’"; '), { minLength: 1 })
  .map((parts) => parts.join(''));

test.each(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'])(
  '%s reads the same with a mark and without',
  (encoding) => {
    fc.assert(
      fc.property(code, fc.boolean(), (text, addBOM) => decode(iconv.encode(text, encoding, { addBOM })).text === text),
      { seed: 1, numRuns: 200 },
    );
  },
);

test.each([
  ['\xef\xbb\xbfcaf\xe9', 'café', 'windows-1252', false],
  ['\xef\xbb\xbf\xef\xbb\xbfa', 'a', 'utf-8', true],
  ['\x81\x93', '\x81“', 'windows-1252', false],
  ['5\0', '5', 'utf-16le', false],
  ['one\0two', 'one\0two', 'utf-8', false],
  ['\xff\xfea\0b', 'a\uFFFD', 'utf-16le', true],
  ['', '', 'utf-8', false],
])('the bytes %j', (bytes, text, encoding, byteOrderMark) => {
  expect(decode(Buffer.from(bytes, 'latin1'))).toEqual({ text, encoding, byteOrderMark });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inputsOf } from '../../harness/checks/conversation.ts';
import { readTranscript } from '../../harness/checks/transcript/file.ts';
import { FULL, grade, ROOT } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

const play = (name, lines, cwd, ...more) =>
  grade(['play', '-a', name, ...more], { cwd, input: `${lines.join('\n')}\n`, stripFinalNewline: false });

test("HiLowSevens prints the handout's transcript byte for byte", async () => {
  const { conversation } = readTranscript(join(ROOT, 'transcripts/hilow-sevens/handout.transcript'));
  const { stdout, exitCode } = await play('hilow-sevens', inputsOf(conversation), ROOT);
  expect(stdout).toBe(conversation.map(({ output }) => output).join(''));
  expect(exitCode).toBe(0);
});

test('a game stops quietly when its input does', async () => {
  expect(await play('hilow-sevens', ['33', 'abc'], ROOT)).toMatchObject({
    exitCode: 0,
    stderr: '',
    stdout: expect.stringContaining('must be between'),
  });
});

const ROWS =
  'email,first,last,bank\r\nnot a row\r\n a@example.com , Alpha , Omega , $120.0 \r\nz@example.com,Zoë,Sigma,7\r\n';

test.each([
  ['UTF-8 with a byte-order mark', 'users.txt', Buffer.from(`\uFEFF${ROWS}`), 'utf8'],
  ['UTF-16', 'users.txt', Buffer.from(`\uFEFF${ROWS}`, 'utf16le'), 'utf8'],
  ['Windows-1252 under another letter case', 'Users.TXT', Buffer.from(ROWS, 'latin1'), 'latin1'],
])('the Dice Game reads users.txt saved as %s, and keeps every other line', async (_, name, bytes, encoding) => {
  const folder = folderOf({ [name]: bytes });
  // Seed 5 rolls an 11.
  await play('dice-game', [1, 'A@example.com', 2, 20, 3, 4, 3], folder, '--seed', '5');
  expect(readdirSync(folder)).toEqual([name]);
  expect(readFileSync(join(folder, name), encoding)).toBe(
    'email,first,last,bank\r\nnot a row\r\na@example.com,Alpha,Omega,140\r\nz@example.com,Zoë,Sigma,7\r\n',
  );
});

test('the goldens are fresh', FULL, async () => {
  const { stdout, exitCode } = await grade(['record']);
  expect(stdout).toMatch(/^dice-game: the goldens are up to date.*\nhilow-sevens: the goldens are up to date.*$/);
  expect(exitCode).toBe(0);
});

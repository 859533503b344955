import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GradewrightError } from '../../harness/core/errors.ts';
import type { Submission } from '../../harness/core/submission.ts';
import { readSubmission } from '../../harness/intake/read-submission.ts';
import { fileOf, folderOf, type RawEntry, rawZip, type Tree, zipOf } from '../support/zips.ts';

const CODE = 'class Main {}';
const pathsOf = (submission: Submission): string[] => submission.files.map((file) => file.path);
const readRaw = (...entries: RawEntry[]): Promise<Submission> => readSubmission(fileOf('work.zip', rawZip(entries)));
const nested = (depth: number): Tree => (depth === 0 ? { 'Main.java': CODE } : { 'a.zip': zipOf(nested(depth - 1)) });

describe.each([
  ['a folder', (tree: Tree): Promise<Submission> => readSubmission(folderOf(tree))],
  ['a zip', (tree: Tree): Promise<Submission> => readSubmission(fileOf('work.zip', zipOf(tree)))],
])('%s', (_, read) => {
  test('loses its wrappers and clutter, and is sorted by code unit', async () => {
    const clutter = ['._B.java', '.DS_Store', '.git/HEAD', '.idea/T.java', 'node_modules/x/i.js', 'bin/B.class'];
    const submission = await read({
      ...Object.fromEntries(clutter.map((path) => [`w/p/${path}`, 'x'])),
      '__MACOSX/w/._p': 'x',
      'w/p/env/pyvenv.cfg': 'x',
      'w/p/env/bin/activate.py': 'x',
      'w/p/a.java': CODE,
      'w/p/src/É.java': CODE,
      'w/p/B.java': CODE,
    });
    expect(pathsOf(submission)).toEqual(['B.java', 'a.java', 'src/É.java']);
    expect(submission.notes).toEqual([]);
    expect(submission.problem).toBeUndefined();
  });

  test('opens the zips inside', async () => {
    expect(pathsOf(await read(nested(3)))).toEqual(['Main.java']);
    expect(pathsOf(await read({ ...nested(1), 'chart.pdf': 'x' }))).toEqual(['a.zip/Main.java', 'chart.pdf']);
  });

  test.each<[Tree, RegExp]>([
    [{ 'work.rar': 'x', 'chart.pdf': 'x' }, /work\.rar cannot be opened/],
    [{ 'work.tar.xz': 'x' }, /work\.tar\.xz cannot be opened/],
    [{ 'inner.zip': 'not a zip' }, /inner\.zip cannot be read: it is not a zip/],
    [{ 'Main.docx': 'x' }, /Main\.docx is a word-processor document/],
    [{ 'Main.class': 'x' }, /Main\.class is compiled code/],
    [nested(5), /zips nest deeper than the limit of 4/],
    [{ [`${'d/'.repeat(41)}Main.java`]: CODE }, /folders nest deeper than the limit of 40/],
  ])('names why it cannot be read: %#', async (tree, problem) => {
    expect((await read(tree)).problem).toMatch(problem);
  });

  test.each<Tree>([{}, { 'Main.java': '' }, { 'empty/': '' }, { 'Main.java': CODE, 'chart.docx': 'x' }])(
    'has no problem with %j',
    async (tree) => expect((await read(tree)).problem).toBeUndefined(),
  );

  test('notes a bad archive beside good source', async () => {
    const submission = await read({ 'Main.java': CODE, 'old.zip': 'x', 'old.7z': 'x' });
    expect(submission.problem).toBeUndefined();
    expect(submission.notes).toEqual([expect.stringContaining('old.7z'), expect.stringContaining('old.zip')]);
  });
});

describe('odd zips', () => {
  test('names are made relative and decoded', async () => {
    const names = [
      'src\\A.java',
      '../../B.java',
      '/abs/C.java',
      'C:\\D.java',
      'Ü.java',
      Buffer.from('\x82.java', 'latin1'),
    ];
    const submission = await readRaw(...names.map((name) => ({ name, content: CODE })));
    expect(pathsOf(submission)).toEqual(['B.java', 'D.java', 'abs/C.java', 'src/A.java', 'Ü.java', 'é.java']);
  });

  test('the later of two entries with one name counts', async () => {
    const submission = await readRaw({ name: 'A.java', content: 'old' }, { name: './A.java', content: 'new' });
    expect(submission.files.map((file) => String(file.bytes))).toEqual(['new']);
    expect(submission.notes).toEqual([expect.stringContaining('A.java is there more than once')]);
  });

  test.each<[Partial<RawEntry>, RegExp]>([
    [{ flags: 1 }, /password/],
    [{ flags: 0x41 }, /password/],
    [{ method: 14 }, /compressed in an unusual way/],
    [{ crc: 1 }, /damaged/],
    [{ statedSize: 2 ** 31 }, /limit of 100 MB/],
    [{ content: Buffer.alloc(2 ** 24), statedSize: 10 }, /damaged/],
  ])('refusal %#', async (fields, problem) => {
    expect((await readRaw({ name: 'Main.java', content: CODE, ...fields })).problem).toMatch(problem);
  });

  test('inner zips share one size limit', async () => {
    const large = zipOf({ 'data.bin': Buffer.alloc(60 * 2 ** 20) });
    const submission = await readSubmission(folderOf({ 'Main.java': CODE, 'a.zip': large, 'b.zip': large }));
    expect(submission.notes).toEqual([expect.stringMatching(/b\.zip .*limit of 100 MB/)]);
  });

  test('too many files are refused', async () => {
    const entries = Array.from({ length: 5001 }, (_, index) => ({ name: `${index}.java`, content: '', method: 0 }));
    expect((await readRaw(...entries)).problem).toMatch(/limit of 5,000 files/);
  });

  test('a link is noted and left out', async () => {
    const submission = await readRaw({ name: 'users.txt', content: '../secret', unixMode: 0o120777 });
    expect(submission).toMatchObject({ files: [], notes: [expect.stringContaining('it is a link')] });
  });

  test('damage never throws, and never yields changed contents', async () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(damage, async (changes) => {
      const bytes = zipOf({ 'Main.java': CODE, 'lib/Other.java': CODE });
      for (const [position, value] of changes) bytes[position % bytes.length] = value;
      for (const file of (await readSubmission(fileOf('work.zip', bytes))).files) expect(String(file.bytes)).toBe(CODE);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('a named path', () => {
  test('must exist', async () => {
    await expect(readSubmission(join(folderOf({}), 'Gone.java'))).rejects.toThrow(GradewrightError);
  });

  test('is the entry, with the sources of its kind beside it', async () => {
    const folder = folderOf({ 'Main.java': CODE, 'Die.java': CODE, 'a.py': '', 'bad.zip': 'x', 'sub/Deep.java': CODE });
    const submission = await readSubmission(join(folder, 'Main.java'));
    expect(submission).toMatchObject({ name: 'Main.java', entry: 'Main.java', notes: [] });
    expect(pathsOf(submission)).toEqual(['Die.java', 'Main.java']);
  });

  test.each(['Main.docx', 'Main.pages', 'Main.class', 'work.7z', 'work.zip'])('%s is a problem', async (name) => {
    expect((await readSubmission(fileOf(name, 'x'))).problem).toContain(name);
  });

  test.skipIf(process.platform === 'win32')('may be a link, but links and pipes inside are left out', async () => {
    const root = folderOf({ 'secret.java': 'secret', 'work/Main.java': CODE });
    symlinkSync(join(root, 'secret.java'), join(root, 'work/Link.java'));
    symlinkSync(join(root, 'work'), join(root, 'shortcut'));
    execFileSync('mkfifo', [join(root, 'work/Pipe.java')]);
    const submission = await readSubmission(join(root, 'shortcut'));
    expect(pathsOf(submission)).toEqual(['Main.java']);
    expect(submission.notes).toEqual([expect.stringContaining('a link'), expect.stringContaining('a pipe')]);
    expect(pathsOf(await readSubmission(join(root, 'work/Main.java')))).toEqual(['Main.java']);
    expect((await readSubmission(join(root, 'work/Pipe.java'))).problem).toContain('a pipe');
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { browserOf, clickButton, expectText } from '../html/visit.ts';
import { grade } from '../support/cli.ts';
import { notebookOf } from '../support/notebook.ts';
import { folderOf } from '../support/zips.ts';
import { ASSIGNMENT, soon, startDesk } from './desk.ts';

const DOT = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const MARKUP = '<img src=x onerror="window.wasRun = true">';

test('the desk shows a notebook cell by cell, its markup as text, and a comment names its cell', async () => {
  const outputs = [
    { output_type: 'stream', text: [MARKUP] },
    { output_type: 'display_data', data: { 'image/png': DOT } },
    { output_type: 'execute_result', data: { 'text/html': MARKUP, 'text/plain': 'a table' } },
  ];
  const cwd = folderOf({
    'lab/assignment.yaml': ASSIGNMENT.replace(/.*(run\.[bc]|chart).*\n/g, ''),
    'lab/a.transcript': 'format: 1\n---\nn? «3»\nThe square is 9\n',
    'class/ann/lab.ipynb': notebookOf([
      { cell_type: 'markdown', source: `# Squares\n${MARKUP}` },
      '%matplotlib inline\nn = int(input("n? "))',
      { cell_type: 'code', source: 'twice = n * 2\nprint("Square:", twice)', outputs },
    ]),
  });
  await grade(['class', 'class', '-a', 'lab', '--out', 'out'], { cwd });
  const { address } = await startDesk(cwd);
  const page = await (await browserOf('Ann')).newPage();
  await page.goto(`${address}report/students/ann.page.html`);
  await expectText(page, '.cell-prose strong', 'Squares');
  await expectText(page, '.cell-prose', MARKUP);
  expect(await page.locator('.cell-output pre').allTextContents()).toEqual([MARKUP, 'a table']);
  await soon(() => page.locator('.cell-output img').evaluate((picture) => picture.naturalWidth)).toBe(1);
  expect(await page.evaluate(() => window.wasRun)).toBeUndefined();
  await clickButton(page, 'Comment on line 1 of cell 2');
  await page.keyboard.type('Not a square.\n');
  await soon(() => readFileSync(join(cwd, 'out/feedback/ann.txt'), 'utf8')).toContain(
    'lab.ipynb, cell 2, line 1 │ twice = n * 2',
  );
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import { findOnPath } from '../harness/core/find-on-path.ts';
import type { Result } from '../harness/core/result.ts';
import { seconds } from './measure.ts';

const MARKS_TIMED = 300;
const MARKS_EACH = 2;
const KEYS_TIMED = 80;

interface MarkingTimes {
  /** The mean from sending a mark to its acknowledgement. */
  each: number;
  /** From one mark until the class's sheet has it. */
  lag: number;
  /** The mean from a key in the queue until the page has drawn the mark as saved. */
  inPage: number;
}

/** In seconds. */
export async function timeMarking(out: string): Promise<MarkingTimes> {
  const ids = readdirSync(join(out, 'results')).map((name) => name.replace(/\.json$/, ''));
  const { assignment, checks }: Result = JSON.parse(readFileSync(join(out, 'results', `${ids[0]}.json`), 'utf8'));
  const desk = execa(process.execPath, ['dist/cli.js', 'review', out, '--no-open'], { reject: false });
  try {
    const { value: address } = await createInterface({ input: desk.stdout })[Symbol.asyncIterator]().next();
    let version = 0;
    const give = async (marks: object[]): Promise<void> => {
      const body = JSON.stringify({ version, seen: {}, marks: { format: 1, assignment, marks } });
      const response = await fetch(`${address}api/change`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      });
      const news = (await response.json()) as { version: number; refused: unknown[] };
      if (news.refused.length > 0) throw new Error(`A mark was refused: ${JSON.stringify(news.refused[0])}`);
      version = news.version;
    };
    const mark = (student: string | undefined, check: number): object => ({
      student,
      check: checks[check]?.id,
      score: 0.5,
      comment: 'See the handout.',
    });
    // The marks file of a class that is well under way.
    await give(ids.flatMap((id) => Array.from({ length: MARKS_EACH }, (_, check) => mark(id, check))));
    await fetch(address);
    const run = await seconds(async () => {
      for (let count = 0; count < MARKS_TIMED; count++)
        await give([mark(ids[count % ids.length], MARKS_EACH + Math.floor(count / ids.length))]);
    });
    const sheet = (): string => readFileSync(join(out, 'grades.csv'), 'utf8');
    await fetch(address);
    const before = sheet();
    const lag = await seconds(async () => {
      await give([mark(ids[0], checks.length - 1)]);
      while (sheet() === before) await sleep(5);
    });
    // A mark for other work puts its check in the queue.
    await give(ids.map((id) => ({ ...mark(id, checks.length - 2), fingerprint: 'other' })));
    return { each: run / MARKS_TIMED, lag, inPage: await timeQueue(address) };
  } finally {
    desk.kill();
    await desk;
  }
}

async function timeQueue(address: string): Promise<number> {
  const executablePath = process.env.CHROMIUM ?? findOnPath('chromium');
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-background-networking'] });
  try {
    const page = await browser.newPage();
    await page.goto(`${address}review.html`);
    await page.keyboard.type('Bench\n');
    const mark = async (count: number): Promise<void> => {
      await page.keyboard.type('z\n');
      await page.waitForFunction(
        (start) => document.getElementById('progress')?.textContent?.startsWith(start),
        `${count} of`,
      );
    };
    await mark(1);
    const run = await seconds(async () => {
      for (let count = 0; count < KEYS_TIMED; count++) await mark(count + 2);
    });
    return run / KEYS_TIMED;
  } finally {
    await browser.close();
  }
}

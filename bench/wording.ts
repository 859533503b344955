/** One class, graded with free wording and then exactly. */
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LABS, type Lab, passedIn, writeLab } from './languages.ts';
import { grade, median, report, seconds } from './measure.ts';

const SIZE = 100;
const MOST = 3;

/** Each changes every nth program: own labels, a pause that only an experiment finds, and a line that calls for probes. */
const STYLES: [every: number, from: RegExp, to: string][] = [
  [2, /The average is/, 'Mean:'],
  [7, /(?=count = )/, 'input("Pulsa Intro para empezar"); '],
  [5, /(?=print\(.*highest is)/, 'print("debug", 3 * sum(scores)); '],
];

export async function freeWording(work: string, rounds: number, options: string[]): Promise<void> {
  const folder = mkdtempSync(join(work, 'wording-'));
  const [exact, free] = [join(folder, 'lab'), join(folder, 'free')];
  writeLab(folder, LABS[0] as Lab, SIZE);
  for (let index = 0; index < SIZE; index++) {
    const file = join(folder, `class/s${index}/scores.py`);
    const restyled = STYLES.filter(([every]) => index % every === 1).reduce(
      (source, [, from, to]) => {
        if (!from.test(source)) throw new Error(`bench/programs/scores.py has no ${from}.`);
        return source.replace(from, to);
      },
      readFileSync(file, 'utf8'),
    );
    writeFileSync(file, restyled);
  }
  cpSync(exact, free, { recursive: true });
  cpSync('bench/programs/scores.py', join(free, 'solution/scores.py'));
  const definition = JSON.parse(readFileSync(join(free, 'assignment.yaml'), 'utf8'));
  writeFileSync(
    join(free, 'assignment.yaml'),
    JSON.stringify({ ...definition, reference: 'solution', compare: { wording: 'free' } }),
  );
  await grade(['record', '-a', free, '--accept']);

  const timed = async (lab: string): Promise<{ time: number; passed: number }> => {
    const out = mkdtempSync(join(work, 'out-'));
    const time = await seconds(() => grade(['class', join(folder, 'class'), '-a', lab, '--out', out, ...options]));
    return { time, passed: passedIn(out) };
  };
  const ratios: number[] = [];
  while (ratios.length < rounds) {
    const [plain, own] = [await timed(exact), await timed(free)];
    if (own.passed <= plain.passed) throw new Error('Free wording should pass more of this class than exact wording.');
    ratios.push(own.time / plain.time);
  }
  const detail = `Rounds: ${ratios.map((ratio) => ratio.toFixed(2)).join(', ')}.`;
  report('A class with free wording, against the same graded exactly', median(ratios), '×', 'at most', MOST, detail);
}

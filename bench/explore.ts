/** Exploring a small lab, against grading a class on it. */
import { cpSync, mkdtempSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { writeAtomically } from '../harness/core/files.ts';
import { distinct, FAULTY_EVERY } from './made-class.ts';
import { grade, median, race, report, seconds } from './measure.ts';

const CLASS_SIZE = 200;
const [SMALL_CLASS, LARGE_CLASS] = [50, 200];
/** Four times the class may take four times as long, and a little more for noise. */
const MOST_GROWTH = 4.4;

const LABS: { title: string; file: string; extra(source: string, index: number): string }[] = [
  {
    title: 'Python',
    file: 'scores.py',
    extra: (source, index) => `${source}\n\ndef student${index}():\n    return ${index}\n`,
  },
  { title: 'Java', file: 'Scores.java', extra: distinct },
  {
    title: 'C',
    file: 'scores.c',
    extra: (source, index) => `${source}\nint student${index}(void) { return ${index}; }\n`,
  },
];

/** A lab with no checks yet, and a class in which every fourth program has this fault. */
async function labWithClass(
  work: string,
  lab: (typeof LABS)[number],
  size: number,
  fault: [string, string],
): Promise<string> {
  const folder = mkdtempSync(join(work, `explore-${extname(lab.file).slice(1)}-`));
  const solution = join('bench/programs', lab.file);
  await grade(['init', join(folder, 'lab'), '--from', solution]);
  const right = readFileSync(solution, 'utf8');
  for (let index = 0; index < size; index++) {
    const source = (index + 1) % FAULTY_EVERY === 0 ? right.replace(...fault) : right;
    writeAtomically(join(folder, 'class', `s${index}`, lab.file), lab.extra(source, index));
  }
  return folder;
}

export async function exploring(work: string, rounds: number, sandbox: string[]): Promise<void> {
  const gradeClass = (folder: string, lab: string, out: string): Promise<string> =>
    grade(['class', join(folder, 'class'), '-a', join(folder, lab), '--out', out, ...sandbox]);
  for (const lab of LABS) {
    const folder = await labWithClass(work, lab, CLASS_SIZE, ['score > best', 'score < best']);
    cpSync(join(folder, 'lab'), join(folder, 'explored'), { recursive: true });
    await grade(['explore', '--accept', '-a', join(folder, 'explored')]);
    await race(
      `Exploring a lab in ${lab.title}, against grading ${CLASS_SIZE} on it`,
      1,
      rounds,
      () => seconds(() => gradeClass(folder, 'explored', mkdtempSync(join(work, 'out-')))),
      () => seconds(() => grade(['explore', '-a', join(folder, 'lab')])),
    );
  }

  const timeClass = async (size: number): Promise<number> => {
    // One list of rising scores is the only check, so a program that takes the last score for the highest passes.
    const folder = await labWithClass(work, LABS[0] as (typeof LABS)[number], size, ['score > best', 'True']);
    const [lab, out] = [join(folder, 'lab'), join(folder, 'graded')];
    const file = join(lab, 'assignment.yaml');
    writeAtomically(
      file,
      readFileSync(file, 'utf8').replace('[]', '[{ id: a, points: 1, transcript: a.transcript, inputs: [2, 60, 70] }]'),
    );
    await grade(['record', '--accept', '-a', lab]);
    await gradeClass(folder, 'lab', out);
    const times: number[] = [];
    while (times.length < rounds)
      times.push(
        await seconds(async () => {
          const { findings } = JSON.parse(await grade(['explore', '--class', out, '--format', 'json', ...sandbox]));
          if (findings[0]?.students.length !== Math.floor(size / FAULTY_EVERY))
            throw new Error('Exploring did not find every faulty program.');
        }),
      );
    return median(times);
  };
  const [small, large] = [await timeClass(SMALL_CLASS), await timeClass(LARGE_CLASS)];
  report(
    `Exploring a class of ${LARGE_CLASS}, against ${SMALL_CLASS}`,
    large / small,
    '×',
    'at most',
    MOST_GROWTH,
    `${large.toFixed(1)} s against ${small.toFixed(1)} s.`,
  );
}

/** A class in each language but Java, graded by Gradewright and by a shell loop. */
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { execa } from 'execa';
import { writeAtomically } from '../harness/core/files.ts';
import type { Result } from '../harness/core/result.ts';
import { findPython } from '../harness/languages/python/interpreter.ts';
import { FAULTY_EVERY } from './made-class.ts';

const CASES = 10;
const SCORES_IN_A_CASE = 3;

export interface Lab {
  /** As the benchmark's command line names it. */
  name: string;
  title: string;
  language: string;
  file: string;
  kind: 'interactive' | 'batch' | 'examples';
  /** How many times the baseline's speed it must reach. */
  target: number;
  /** Each round takes long enough to even out the machine's noise. */
  isSlow?: boolean;
  /** A function that makes one student's program differ from the rest. */
  extra(index: number): string;
  build?: string;
  run(): string;
}

const python = {
  language: 'python',
  file: 'scores.py',
  target: 2,
  extra: (index: number): string => `\n\ndef student${index}():\n    return ${index}\n`,
};
const c = {
  language: 'c',
  file: 'scores.c',
  target: 0.6,
  extra: (index: number): string => `\nint student${index}(void) { return ${index}; }\n`,
  build: 'cc -o scores scores.c -lm',
  run: (): string => './scores',
};

export const LABS: Lab[] = [
  {
    ...python,
    name: 'python',
    title: 'Python, transcripts',
    kind: 'interactive',
    run: () => `'${findPython().executable}' scores.py`,
  },
  {
    ...python,
    name: 'python-examples',
    title: 'Python, examples',
    kind: 'examples',
    run: () => `'${findPython().executable}' -B -`,
  },
  {
    name: 'javascript',
    title: 'JavaScript',
    language: 'javascript',
    file: 'scores.cjs',
    kind: 'interactive',
    target: 0.9,
    isSlow: true,
    extra: (index) => `\nfunction student${index}() {\n  return ${index};\n}\n`,
    run: () => `'${process.execPath}' scores.cjs`,
  },
  { ...c, name: 'c', title: 'C, interactive', kind: 'interactive' },
  { ...c, name: 'c-batch', title: 'C, batch', kind: 'batch' },
];

interface Case {
  /** The transcript or the examples. */
  golden: string;
  input: string;
  output: string;
}

function caseFor({ kind }: Lab, number: number): Case {
  const scores = Array.from({ length: SCORES_IN_A_CASE }, (_, at) => 30 + ((number * 7 + at * 23) % 70));
  const [mean, best] = [(scores.reduce((sum, score) => sum + score) / scores.length).toFixed(1), Math.max(...scores)];
  if (kind === 'examples') {
    const calls = [`round(average([${scores}]), 1)`, `highest([${scores}])`];
    return {
      golden: `>>> ${calls[0]}\n${mean}\n>>> ${calls[1]}\n${best}\n`,
      input: `from scores import *\n${calls.map((call) => `print(${call})\n`).join('')}`,
      output: `${mean}\n${best}\n`,
    };
  }
  const asked = scores.map((score, at) => `Score ${at + 1}: «${score}»\n`).join('');
  const golden = `How many scores? «${scores.length}»\n${asked}The average is ${mean}.\nThe highest is ${best}.\n`;
  return { golden, input: `${[scores.length, ...scores].join('\n')}\n`, output: golden.replace(/«.*»\n/g, '') };
}

/** Writes the assignment to `lab` and the students to `class`. Every fourth takes the lowest score for the highest. */
export function writeLab(folder: string, lab: Lab, size: number): void {
  const field = lab.kind === 'examples' ? 'examples' : 'transcript';
  const checks = Array.from({ length: CASES }, (_, number) => {
    const { golden, input, output } = caseFor(lab, number);
    writeAtomically(join(folder, `lab/${number}.${field}`), `format: 1\n---\n${golden}`);
    writeAtomically(join(folder, `cases/${number}.in`), input);
    writeAtomically(join(folder, `cases/${number}.in.out`), output);
    return { id: `case.n${number}`, points: 1, [field]: `${number}.${field}` };
  });
  const compare = lab.kind === 'batch' ? { input: 'batch' } : undefined;
  const definition = { format: 1, name: 'scores', language: lab.language, entry: 'scores', compare, checks };
  writeAtomically(join(folder, 'lab/assignment.yaml'), JSON.stringify(definition));
  const right = readFileSync(join('bench/programs', lab.file), 'utf8');
  for (let index = 0; index < size; index++) {
    const source = (index + 1) % FAULTY_EVERY === 0 ? right.replace('score > best', 'score < best') : right;
    // The baseline builds in a copy, so that the grader is not handed its binaries.
    for (const copy of ['class', 'copy'])
      writeAtomically(join(folder, copy, `s${index}`, `scores${extname(lab.file)}`), source + lab.extra(index));
  }
}

/** Builds each once, pipes each case to a new process and compares. Gives the count of cases that passed. */
export async function runBaseline(folder: string, lab: Lab, cores: number): Promise<number> {
  const loop = `cd "$1"; ${lab.build ?? ':'}; for c in ../../cases/*.in; do ${lab.run()} < $c | cmp -s - $c.out && echo; done; :`;
  const { stdout } = await execa('xargs', ['-n1', `-P${cores}`, 'sh', '-c', loop, 'sh'], {
    cwd: join(folder, 'copy'),
    input: readdirSync(join(folder, 'copy')).join('\n'),
    env: { PATH: '/usr/bin:/bin' },
    extendEnv: false,
    stripFinalNewline: false,
  });
  return stdout.length;
}

export function passedIn(out: string): number {
  const results = readdirSync(join(out, 'results')).map(
    (name): Result => JSON.parse(readFileSync(join(out, 'results', name), 'utf8')),
  );
  return results.reduce((sum, { score }) => sum + score, 0);
}

import { writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import type { Assignment } from '../harness/assignment/load.ts';
import { readSamples } from '../harness/authoring/samples.ts';
import { decodeLines } from '../harness/core/decode.ts';

/** The baseline has no way to stop these, and cannot call into a package. */
const LEFT_OUT = /forever|does-not-compile|packaged/;

/** The text of the correct samples and of the faulty ones. */
export async function sampleSources(assignment: Assignment): Promise<{ correct: string[]; faulty: string[] }> {
  const sources = { correct: [] as string[], faulty: [] as string[] };
  for (const sample of readSamples(assignment).filter(({ name, path }) => !LEFT_OUT.test(name + path))) {
    const [file] = (await sample.load()).files;
    if (file) sources[sample.fails.length > 0 ? 'faulty' : 'correct'].push(decodeLines(file.bytes));
  }
  return sources;
}

export const FAULTY_EVERY = 4;

/** The sample that a student hands in. The faults take turns. */
export function pickFor<T>(index: number, { correct, faulty }: { correct: T[]; faulty: T[] }): T | undefined {
  return (index + 1) % FAULTY_EVERY === 0
    ? faulty[Math.floor(index / FAULTY_EVERY) % faulty.length]
    : correct[index % correct.length];
}

/** Adds a method, since a comment would leave the compiled class the same. */
export function distinct(source: string, index: number): string {
  return source.replace(/\}\s*$/, `    static int student${index}() {\n        return ${index};\n    }\n}\n`);
}

/** Writes a Canvas export in which every fourth program is faulty, and no two compile to the same class. */
export function writeClass(path: string, size: number, sources: { correct: string[]; faulty: string[] }): void {
  const entries = Array.from({ length: size }, (_, index) => {
    const source = distinct(pickFor(index, sources) ?? '', index);
    const name = /class (DiceGame\w+)/.exec(source)?.[1] ?? 'HiLowSevens';
    return [`student_${1000 + index}_${50_000 + index}_${name}.java`, Buffer.from(source)];
  });
  writeFileSync(path, zipSync(Object.fromEntries(entries)));
}

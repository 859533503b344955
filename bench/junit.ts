import { cpSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { loadAssignment } from '../harness/assignment/load.ts';
import { readSamples } from '../harness/authoring/samples.ts';
import { decodeLines } from '../harness/core/decode.ts';
import { writeAtomically } from '../harness/core/files.ts';
import type { Result } from '../harness/core/result.ts';
import type { SubmittedFile } from '../harness/core/submission.ts';
import { findJdk, type Jdk } from '../harness/languages/java/jdk.ts';
import { distinct, FAULTY_EVERY, pickFor } from './made-class.ts';
import { grade, seconds } from './measure.ts';

const EXAMPLE = 'examples/library-card';
const SUITE = 'LibraryCardTest';
/** Its manifest names the other jars that it needs, so it is the whole class path. */
const CONSOLE = '/usr/share/java/junit-platform-console-standalone.jar';

interface Setup {
  size: number;
  cores: number;
  baselinePerCore: number;
  hasSandbox: boolean;
  /** A scratch folder, which the caller removes. */
  work: string;
}

interface Student {
  id: string;
  sources: string[];
}

/** The example without its other checks, so that both sides do the same work. */
function writeSuiteOnly(folder: string): void {
  for (const part of ['solution', 'tests']) cpSync(join(EXAMPLE, part), join(folder, part), { recursive: true });
  const { format, name, language, entry, reference } = loadAssignment(EXAMPLE).definition;
  const checks = [{ id: 'junit', points: 100, tests: `tests/${SUITE}.java` }];
  // JSON is YAML.
  writeAtomically(
    join(folder, 'assignment.yaml'),
    JSON.stringify({ format, name, language, entry, reference, checks }),
  );
}

async function sampleFiles(): Promise<{ correct: SubmittedFile[][]; faulty: SubmittedFile[][] }> {
  const samples = { correct: [] as SubmittedFile[][], faulty: [] as SubmittedFile[][] };
  for (const sample of readSamples(loadAssignment(EXAMPLE)))
    samples[sample.fails.length > 0 ? 'faulty' : 'correct'].push((await sample.load()).files);
  return samples;
}

function writeStudent(folder: string, index: number, files: SubmittedFile[]): Student {
  const id = `student${index}`;
  const sources = files.map(({ path, bytes }) => {
    const source = join(folder, id, path);
    writeAtomically(source, distinct(decodeLines(bytes), index));
    return source;
  });
  return { id, sources };
}

/** The loop that Gradewright replaces. Gives the number of tests that passed. */
async function passedInConsole({ java, javac }: Jdk, work: string, { id, sources }: Student): Promise<number> {
  const classes = mkdtempSync(join(work, 'classes-'));
  await execa(javac, ['-cp', CONSOLE, '-d', classes, ...sources, join(EXAMPLE, 'tests', `${SUITE}.java`)]);
  const launch = ['-cp', classes + delimiter + CONSOLE, 'org.junit.platform.console.ConsoleLauncher'];
  // A failed test gives status 1, as a crash does, so only the summary shows that the suite ran.
  const { stdout, stderr } = await execa(java, [...launch, '--select-class', SUITE, '--details=summary'], {
    reject: false,
  });
  const [, passed] = /(\d+) tests successful/.exec(stdout) ?? [];
  if (passed === undefined) throw new Error(`The JUnit console did not run for ${id}: ${stdout}${stderr}`);
  return Number(passed);
}

function passedInGrader(out: string, { id }: Student): number {
  const { checks }: Result = JSON.parse(readFileSync(join(out, 'results', `${id}.json`), 'utf8'));
  return checks.filter(({ status }) => status === 'passed').length;
}

/** The seconds that the grader takes for a class, and that the baseline takes for each student in it. */
export async function timeJunitClass({
  size,
  cores,
  baselinePerCore,
  hasSandbox,
  work,
}: Setup): Promise<{ time: number; plainEach: number }> {
  if (!existsSync(CONSOLE)) throw new Error(`The baseline needs ${CONSOLE}. Run \`sudo apt install junit5\`.`);
  const jdk = findJdk();
  const lab = join(work, 'junit-lab');
  const folder = join(work, 'junit-class');
  const out = join(work, 'junit-out');
  writeSuiteOnly(lab);
  const samples = await sampleFiles();
  const students = Array.from({ length: size }, (_, index) =>
    writeStudent(folder, index, pickFor(index, samples) ?? []),
  );

  // Enough students to meet every fault, or the comparison could miss a wrong verdict.
  const sampled = students.slice(0, Math.max(baselinePerCore * cores, FAULTY_EVERY * samples.faulty.length));
  let expected: number[] = [];
  const plain = await seconds(async () => {
    expected = await pLimit(cores).map(sampled, (student) => passedInConsole(jdk, work, student));
  });

  const options = ['-a', lab, ...(hasSandbox ? [] : ['--no-sandbox'])];
  // The Java host is built once for a machine, not once for a class.
  await grade([join(lab, 'solution'), ...options]);
  const time = await seconds(() => grade(['class', folder, '--out', out, '--jobs', `${cores}`, ...options]));

  const differences = sampled.flatMap((student, at) => {
    const passed = passedInGrader(out, student);
    return passed === expected[at] ? [] : [`${student.id}: ${passed} in the grader, ${expected[at]} in the console`];
  });
  if (differences.length > 0) throw new Error(`The counts of passed tests differ.\n${differences.join('\n')}`);
  return { time, plainEach: plain / sampled.length };
}

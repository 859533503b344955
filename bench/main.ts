/** Every figure is a ratio to a baseline measured in the same run. docs/benchmarks.md has the method. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { loadAssignment } from '../harness/assignment/load.ts';
import { writeAtomically } from '../harness/core/files.ts';
import { findJdk } from '../harness/languages/java/jdk.ts';
import { probeSandbox } from '../harness/sandbox/bubblewrap.ts';
import { baselineFor } from './baseline.ts';
import { timeMarking } from './desk.ts';
import { timeJunitClass } from './junit.ts';
import { sampleSources, writeClass } from './made-class.ts';
import { grade, median, peakMegabytes, seconds, startGrader } from './measure.ts';

const REPEATS = 5;
const BASELINE_PER_CORE = 5;
const HILOW = 'fixtures/hilow-sevens/correct/plain/HiLowSevens.java';
const DICE = 'fixtures/dice-game/correct/plain';

const assignment = loadAssignment('hilow-sevens');
const baseline = await baselineFor(assignment);
const cores = availableParallelism();
const hasSandbox = 'sandbox' in (await probeSandbox());
const work = mkdtempSync(join(tmpdir(), 'gradewright-bench-'));
process.once('exit', () => rmSync(work, { recursive: true, force: true }));

function report(
  what: string,
  value: number,
  unit: string,
  bound: 'at least' | 'at most',
  target: number,
  detail: string,
): void {
  const isMet = bound === 'at least' ? value >= target : value <= target;
  if (!isMet) process.exitCode = 1;
  console.log(
    `${isMet ? '✓' : '✗'} ${what}: ${Number(value.toFixed(2))}${unit} (${bound} ${target}${unit}). ${detail}`,
  );
}

async function oneSubmission(): Promise<void> {
  if (JSON.parse(await grade([HILOW, '--format', 'json'])).score !== 100) throw new Error(`${HILOW} should score 100.`);
  await grade([DICE]);
  const times: [number[], number[], number[]] = [[], [], []];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [index, run] of [() => baseline(HILOW), () => grade([HILOW]), () => grade([DICE])].entries())
      times[index]?.push(await seconds(run));
  }
  const [plain = 0, hilow = 0, dice = 0] = times.map(median);
  report(
    'One HiLowSevens submission, speed-up',
    plain / hilow,
    '×',
    'at least',
    4,
    `${hilow.toFixed(2)} s against ${plain.toFixed(2)} s.`,
  );
  report(
    'Its peak memory',
    await peakMegabytes(startGrader([HILOW])),
    ' MB',
    'at most',
    768,
    'The harness and both JVMs.',
  );
  report('One Dice Game submission, against that', dice / hilow, '×', 'at most', 3, `${dice.toFixed(2)} s.`);
}

async function wholeClass(withThousand: boolean): Promise<void> {
  const sources = await sampleSources(assignment);
  const files = Array.from({ length: BASELINE_PER_CORE * cores }, (_, index) =>
    join(work, `${index}`, 'HiLowSevens.java'),
  );
  for (const file of files) writeAtomically(file, readFileSync(HILOW));
  const plainEach = (await seconds(() => pLimit(cores).map(files, baseline))) / files.length;

  const measure = async (size: number): Promise<{ time: number; memory: number }> => {
    const zip = join(work, `${size}.zip`);
    writeClass(zip, size, sources);
    const args = (out: string): string[] => [
      'class',
      zip,
      '-a',
      assignment.name,
      '--out',
      join(work, `${out}-${size}`),
      ...(hasSandbox ? [] : ['--no-sandbox']),
    ];
    // Watching memory takes CPU time, so it has a run of its own.
    return {
      time: await seconds(() => grade(args('timed'))),
      memory: await peakMegabytes(startGrader(args('watched'))),
    };
  };
  const hundred = await measure(100);
  report(
    'A class of 100, speed-up',
    (plainEach * 100) / hundred.time,
    '×',
    'at least',
    10,
    `${hundred.time.toFixed(1)} s against ${plainEach.toFixed(2)} s a submission, in ${hundred.memory} MB.`,
  );
  if (!withThousand) return;
  const thousand = await measure(1000);
  report(
    'A class of 1,000, time against 100',
    thousand.time / hundred.time,
    '×',
    'at most',
    10,
    `${thousand.time.toFixed(0)} s.`,
  );
  report(
    'Its peak memory against 100',
    thousand.memory / hundred.memory,
    '×',
    'at most',
    1.5,
    `${thousand.memory} MB.`,
  );
  const similar = ['similar', join(work, '1000.zip'), '-a', assignment.name, '--format', 'html'];
  const comparing = await seconds(() => grade(similar));
  const share = comparing / (thousand.time - comparing);
  report('Similarity of 1,000, against grading them', share, '×', 'at most', 0.2, `${comparing.toFixed(1)} s.`);
  report(
    'Its peak memory',
    await peakMegabytes(startGrader(similar)),
    ' MB',
    'at most',
    500,
    'As a process of its own.',
  );
  const [small, large] = [await timeMarking(join(work, 'timed-100')), await timeMarking(join(work, 'timed-1000'))];
  const [few, many] = [small, large].map(({ each }) => (each * 1000).toFixed(1));
  report(
    'A mark among 1,000 students, against 100',
    large.each / small.each,
    '×',
    'at most',
    2,
    `${many} ms against ${few} ms. The sheet follows in ${large.lag.toFixed(2)} s and ${small.lag.toFixed(2)} s.`,
  );
}

async function junitClass(size: number): Promise<void> {
  const setup = { size, cores, baselinePerCore: BASELINE_PER_CORE, hasSandbox, work };
  const { time, plainEach } = await timeJunitClass(setup);
  report(
    `A class of ${size} on a JUnit suite, speed-up`,
    (plainEach * size) / time,
    '×',
    'at least',
    5,
    `${time.toFixed(1)} s against ${plainEach.toFixed(2)} s a submission.`,
  );
}

console.log(
  `${cores} cores (${cpus()[0]?.model}), Node ${process.versions.node}, JDK ${findJdk().version}, sandbox ${hasSandbox ? 'on' : 'off'}`,
);
if (!process.argv.includes('--junit')) {
  await oneSubmission();
  await wholeClass(!process.argv.includes('--quick'));
}
await junitClass(100);

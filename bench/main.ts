/** Every figure is a ratio to a baseline measured in the same run. docs/benchmarks.md has the method. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { loadAssignment } from '../harness/assignment/load.ts';
import { writeAtomically } from '../harness/core/files.ts';
import { findJdk } from '../harness/languages/java/jdk.ts';
import { findPython } from '../harness/languages/python/interpreter.ts';
import { probeSandbox } from '../harness/sandbox/bubblewrap.ts';
import { baselineFor } from './baseline.ts';
import { timeMarking } from './desk.ts';
import { exploring } from './explore.ts';
import { timeJunitClass } from './junit.ts';
import { LABS, type Lab, passedIn, runBaseline, writeLab } from './languages.ts';
import { sampleSources, writeClass } from './made-class.ts';
import { cpuSeconds, grade, peakMegabytes, race, report, seconds, startGrader } from './measure.ts';
import { millionLines } from './million.ts';
import { nativeSuites } from './native-suite.ts';
import { freeWording } from './wording.ts';

const ROUNDS = 3;
/** The shorter a round, the more a busy moment on the machine moves it. */
const SHORT_ROUNDS = 7;
const BASELINE_PER_CORE = 3;
/** Enough for two workers. */
const WORKER_JOBS = '6';
const FIRST_RELEASE = '191bbc7';
const HILOW = 'fixtures/hilow-sevens/correct/plain/HiLowSevens.java';
const DICE = 'fixtures/dice-game/correct/plain';

const baseline = await baselineFor(loadAssignment('hilow-sevens'));
const cores = availableParallelism();
const hasSandbox = 'sandbox' in (await probeSandbox());
const work = mkdtempSync(join(tmpdir(), 'gradewright-bench-'));
process.once('exit', () => rmSync(work, { recursive: true, force: true }));

/** The arguments that grade a class into a new folder, which is the last of them. */
type ClassRun = () => string[];

function classRun(source: string, assignment: string): ClassRun {
  return () => [
    'class',
    source,
    '-a',
    assignment,
    ...(hasSandbox ? [] : ['--no-sandbox']),
    '--out',
    mkdtempSync(join(work, 'out-')),
  ];
}

async function builtInClass(name: string, size: number): Promise<ClassRun> {
  const zip = join(work, `${name}-${size}.zip`);
  writeClass(zip, size, await sampleSources(loadAssignment(name)));
  return classRun(zip, name);
}

function labClass(lab: Lab, size: number): { folder: string; run: ClassRun } {
  const folder = mkdtempSync(join(work, 'lab-'));
  writeLab(folder, lab, size);
  return { folder, run: classRun(join(folder, 'class'), join(folder, 'lab')) };
}

async function oneSubmission(): Promise<void> {
  if (JSON.parse(await grade([HILOW, '--format', 'json'])).score !== 100) throw new Error(`${HILOW} should score 100.`);
  await grade([DICE]);
  const timed = (path: string) => (): Promise<number> => seconds(() => grade([path]));
  await race('One HiLowSevens submission', 5, SHORT_ROUNDS, () => seconds(() => baseline(HILOW)), timed(HILOW));
  report(
    'Its peak memory',
    await peakMegabytes(startGrader([HILOW])),
    ' MB',
    'at most',
    768,
    'The harness and both JVMs.',
  );
  const [hilow, dice] = [await timed(HILOW)(), await timed(DICE)()];
  report('One Dice Game submission, against that', dice / hilow, '×', 'at most', 3, `${dice.toFixed(2)} s.`);
}

async function hiLowClass(): Promise<void> {
  const files = Array.from({ length: BASELINE_PER_CORE * cores }, (_, at) => join(work, `${at}`, 'HiLowSevens.java'));
  for (const file of files) writeAtomically(file, readFileSync(HILOW));
  const plain = async (): Promise<number> =>
    (100 * (await seconds(() => pLimit(cores).map(files, baseline)))) / files.length;
  const run = await builtInClass('hilow-sevens', 100);
  await race('A HiLowSevens class', 30, ROUNDS, plain, () => seconds(() => grade(run())));
}

async function diceClass(): Promise<void> {
  const release = join(work, FIRST_RELEASE);
  mkdirSync(release);
  await execa('git', ['archive', FIRST_RELEASE]).pipe('tar', ['-x', '-C', release]);
  await execa('npm', ['ci'], { cwd: release });
  for (const root of [release, undefined]) await grade([DICE], root);
  const run = await builtInClass('dice-game', 100);
  const timed = (root?: string) => (): Promise<number> => seconds(() => grade(run(), root));
  await race(`A Dice Game class, against ${FIRST_RELEASE}`, 1.5, ROUNDS, timed(release), timed());
}

async function languageClass(lab: Lab): Promise<void> {
  const { folder, run } = labClass(lab, 100);
  let passed = 0;
  const plain = (): Promise<number> => seconds(async () => (passed = await runBaseline(folder, lab, cores)));
  await race(`A class in ${lab.title}`, lab.target, lab.isSlow ? ROUNDS : SHORT_ROUNDS, plain, async () => {
    const args = run();
    const time = await seconds(() => grade(args));
    const own = passedIn(args.at(-1) as string);
    if (own !== passed) throw new Error(`The grader passed ${own} cases in ${lab.title}, and the baseline ${passed}.`);
    return time;
  });
}

async function junitClass(): Promise<void> {
  const { time, plainEach } = await timeJunitClass({
    size: 100,
    cores,
    baselinePerCore: BASELINE_PER_CORE,
    hasSandbox,
    work,
  });
  const detail = `${time.toFixed(1)} s against ${plainEach.toFixed(2)} s a submission.`;
  report('A class on a JUnit suite, speed-up', (plainEach * 100) / time, '×', 'at least', 5, detail);
}

/** Watching memory or CPU time takes CPU time, so each has a run of its own. */
async function growth(title: string, hundred: ClassRun, thousand: ClassRun): Promise<void> {
  const [small, large] = [await peakMegabytes(startGrader(hundred())), await peakMegabytes(startGrader(thousand()))];
  report(
    `${title}: peak memory at 1,000, against 100`,
    large / small,
    '×',
    'at most',
    1.5,
    `${large} MB against ${small} MB.`,
  );
  const { main, all } = await cpuSeconds(startGrader([...thousand(), '--jobs', WORKER_JOBS]));
  const detail = `Of ${all.toFixed(0)} ms of CPU for each submission, ${main.toFixed(1)} ms is on the one thread that no worker relieves.`;
  report(`${title}: cores that it could keep busy`, all / main, '', 'at least', 6, detail);
}

async function thousands(): Promise<void> {
  const [python] = LABS as [Lab];
  await growth('Python', labClass(python, 100).run, labClass(python, 1000).run);
  const [hundred, thousand] = [await builtInClass('hilow-sevens', 100), await builtInClass('hilow-sevens', 1000)];
  await growth('HiLowSevens', hundred, thousand);
  const [few, many] = [hundred(), thousand()];
  const [short, long] = [await seconds(() => grade(few)), await seconds(() => grade(many))];
  report('HiLowSevens: time for 1,000, against 100', long / short, '×', 'at most', 10, `${long.toFixed(0)} s.`);
  const similar = ['similar', ...many.slice(1, 4), '--format', 'html'];
  const comparing = await seconds(() => grade(similar));
  report(
    'Similarity of 1,000, against grading them',
    comparing / (long - comparing),
    '×',
    'at most',
    0.2,
    `${comparing.toFixed(1)} s.`,
  );
  report(
    'Its peak memory',
    await peakMegabytes(startGrader(similar)),
    ' MB',
    'at most',
    500,
    'As a process of its own.',
  );
  const [small, large] = [await timeMarking(few.at(-1) as string), await timeMarking(many.at(-1) as string)];
  const [quick, slow] = [small, large].map(({ each }) => (each * 1000).toFixed(1));
  const detail = `${slow} ms against ${quick} ms. The sheet follows in ${large.lag.toFixed(2)} s and ${small.lag.toFixed(2)} s.`;
  report('A mark among 1,000 students, against 100', large.each / small.each, '×', 'at most', 2, detail);
  const inPage = `${(large.inPage * 1000).toFixed(0)} ms against ${(small.inPage * 1000).toFixed(0)} ms.`;
  report('The same from the key in a browser', large.inPage / small.inPage, '×', 'at most', 2, inPage);
}

const PARTS: Record<string, () => Promise<void>> = {
  one: oneSubmission,
  hilow: hiLowClass,
  dice: diceClass,
  ...Object.fromEntries(LABS.map((lab) => [lab.name, () => languageClass(lab)])),
  junit: junitClass,
  catch: () => nativeSuites(work, cores, hasSandbox ? [] : ['--no-sandbox']),
  million: () => millionLines(work, SHORT_ROUNDS),
  explore: () => exploring(work, ROUNDS, hasSandbox ? [] : ['--no-sandbox']),
  wording: () => freeWording(work, SHORT_ROUNDS, hasSandbox ? [] : ['--no-sandbox']),
  thousand: thousands,
};
const asked = process.argv.slice(2).map((word) => word.replace(/^--/, ''));
const all = Object.keys(PARTS);
const chosen = asked.includes('quick')
  ? all.filter((name) => !/dice|catch|explore|thousand/.test(name))
  : asked.length > 0
    ? asked
    : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) console.error(`There is no benchmark "${unknown}". The parts are: ${all.join(', ')}.`);
if (unknown) process.exit(2);
console.log(
  `${cores} cores (${cpus()[0]?.model}), Node ${process.versions.node}, JDK ${findJdk().version}, Python ${findPython().version}, sandbox ${hasSandbox ? 'on' : 'off'}`,
);
for (const name of chosen) await PARTS[name]?.();

import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import pLimit from 'p-limit';
import { namedFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { readReference } from '../assignment/reference.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { sourceTextOf } from '../core/notebook.ts';
import { baseName } from '../core/paths.ts';
import { plural } from '../core/printable.ts';
import { type CheckResult, sumPoints } from '../core/result.ts';
import { spread } from '../core/spread.ts';
import type { Submission } from '../core/submission.ts';
import { Grader } from '../grading/grader.ts';
import type { Language } from '../languages/language.ts';
import { LANGUAGES, languageOfFile, titlesOf } from '../languages/registry.ts';
import type { Runner } from '../languages/runner.ts';
import type { Grammar } from '../syntax/grammar.ts';
import { type SmallFault, smallFaultsIn } from '../syntax/small-faults.ts';
import { isOutOfDate, orphansOf, recordRepeatedly, VARIES, warningsOf } from './goldens.ts';
import { readSamples, surprises } from './samples.ts';
import { adviceOnReference, withReference } from './with-reference.ts';
import { answerlessChecks, lacksProbes, NO_PROBES } from './wording.ts';

const MAX_SURPRISES = 4;

/** One thing that `verify` looked at. With `problems` the assignment is wrong; `advice` is for the author to weigh. */
export interface Finding {
  topic: string;
  /** What holds if there are no problems. */
  title: string;
  problems: string[];
  advice?: string[];
}

export interface Verification {
  assignment: Assignment;
  runner: Runner;
  jobs: number;
  mostMutants: number;
  solution?: Submission;
  /** Called with the number of programs about to be graded. What it returns is called after each. */
  progress(total: number): () => void;
  /** Says of each of these faults in a solution which input would catch it. `notes` say what could not be searched. */
  findInputs(
    source: { submission: Submission; language: Language },
    faults: SmallFault[],
  ): Promise<{ answers: string[]; notes: string[] }>;
}

export async function* verifyAssignment(verification: Verification): AsyncGenerator<Finding> {
  const { assignment } = verification;
  yield verifyPoints(assignment);
  yield* await verifyGoldens(assignment);
  const named = assignment.definition.checks.flatMap((check) => namedFiles(assignment, check));
  if (!named.every((file) => existsSync(file))) return;
  const grader = await Grader.create(assignment, verification.runner);
  yield await verifyReference(assignment, grader);
  const advice = grader.rubric.flatMap(({ caveats = [] }) => caveats);
  if (advice.length > 0)
    yield { topic: 'Advice', title: 'Some checks prove less than they could', problems: [], advice };
  yield await verifySamples(verification, grader);
  if (verification.mostMutants > 0 && behaviourIds(assignment).size > 0) yield await huntMutants(verification, grader);
}

function verifyPoints({ definition: { checks, points } }: Assignment): Finding {
  const sum = sumPoints(checks.map((check) => (check.extraCredit ? 0 : check.points)));
  return {
    topic: 'Points',
    title: `The points add up to ${points ?? sum}`,
    problems: (points ?? sum) === sum ? [] : [`The checks are worth ${sum}, and "points" says ${points}.`],
  };
}

async function verifyGoldens(assignment: Assignment): Promise<Finding[]> {
  const { files: first, varying } = await withReference(assignment, (program) => recordRepeatedly(assignment, program));
  const advice = [...warningsOf(assignment), ...(lacksProbes(assignment) ? [NO_PROBES] : [])];
  const answerless = answerlessChecks(assignment);
  return [
    {
      topic: 'Stale goldens',
      title: `The goldens are fresh (${plural(first.length, 'file')})`,
      problems: first
        .filter((file) => isOutOfDate(file) && !file.onlyGainsDraws)
        .map(({ path }) => `${relative('.', path)} is not what the reference gives. See \`grade record\`.`),
      advice: [
        ...orphansOf(assignment).map((path) => `No check uses ${relative('.', path)}.`),
        ...first
          .filter((file) => isOutOfDate(file) && file.onlyGainsDraws)
          .map(({ path }) => `${relative('.', path)} does not hold its draws yet. Run \`grade record --accept\`.`),
      ],
    },
    {
      topic: 'Goldens that vary',
      title: 'The goldens are repeatable',
      problems: varying.map((path) => `${relative('.', path)} ${VARIES}`),
    },
    ...(answerless.length > 0 ? [{ topic: 'Checks with no answer', title: '', problems: answerless }] : []),
    ...(advice.length > 0 ? [{ topic: 'Advice', title: 'The checks need a look', problems: [], advice }] : []),
  ];
}

/** The checks that judge what a program does, as opposed to its source or its papers. */
function behaviourIds({ definition }: Assignment): Set<string> {
  const judged = definition.checks.filter((check) => kindOfCheck(check).judges === 'behaviour');
  return new Set(judged.map(({ id }) => id));
}

async function verifyReference(assignment: Assignment, grader: Grader): Promise<Finding> {
  const { submission, language } = await readReference(assignment);
  const { checks, questions = [] } = await grader.grade(submission, { language, only: behaviourIds(assignment) });
  const problems = checks
    .filter(({ status }) => status !== 'passed')
    .map(
      ({ id, status, message }) =>
        `${id} is ${status}: ${questions.find((each) => each.checks.includes(id))?.text ?? message}`,
    );
  return {
    topic: 'The reference',
    title: `The reference passes all ${plural(checks.length, 'behaviour check')}`,
    problems,
    advice: problems.length > 0 ? (await adviceOnReference(assignment))?.split('\n') : undefined,
  };
}

function inParallel<Item, Found>(
  { jobs, progress }: Verification,
  items: Item[],
  step: (item: Item) => Promise<Found>,
): Promise<Found[]> {
  const advance = progress(items.length);
  return pLimit(jobs).map(items, (item) => step(item).finally(advance));
}

async function verifySamples(verification: Verification, grader: Grader): Promise<Finding> {
  const { assignment } = verification;
  const samples = readSamples(assignment);
  const found = await inParallel(verification, samples, async (sample) => {
    const all = surprises(sample, await grader.grade(await sample.load()), assignment);
    const more = all.length > MAX_SURPRISES ? [`…and ${all.length - MAX_SURPRISES} more.`] : [];
    return [...all.slice(0, MAX_SURPRISES), ...more].map((surprise) => `${sample.name}: ${surprise}`);
  });
  return {
    topic: 'Samples',
    title: `Each sample gets its expected verdict (${plural(samples.length, 'sample')})`,
    problems: found.flat(),
  };
}

async function huntMutants(verification: Verification, grader: Grader): Promise<Finding> {
  const { assignment, mostMutants } = verification;
  const reference = await readReference(assignment);
  const solution =
    verification.solution ??
    (await readSamples(assignment)
      .find(({ mutate }) => mutate)
      ?.load()) ??
    reference.submission;
  const language = languageOfFile(
    solution.entry ?? solution.files.find(({ path }) => languageOfFile(path))?.path ?? '',
  );
  if (!language?.grammar) {
    const able = titlesOf(LANGUAGES.filter(({ grammar }) => grammar));
    return {
      topic: 'Small faults',
      title: 'No small faults were tried',
      problems: [],
      advice: [`They need a solution in ${able}.`],
    };
  }

  const only = behaviourIds(assignment);
  const isCaught = ({ status }: CheckResult): boolean => status === 'failed';
  const grade = (submission: Submission): ReturnType<Grader['grade']> =>
    grader.grade(submission, { only, language, untilFailure: isCaught });
  const flaw = (await grade(solution)).checks.find(({ status }) => status !== 'passed');
  if (flaw)
    return {
      topic: 'Small faults',
      title: '',
      problems: [`The solution ${solution.name} does not pass ${flaw.id} to begin with.`],
    };

  const all = await mutantsOf(solution, language, assignment);
  const fates = await inParallel(verification, spread(all, mostMutants), async (mutant) => {
    const { problem, checks } = await grade(mutant.submission);
    return { mutant, compiles: !problem, noticed: checks.some(({ status }) => status !== 'passed') };
  });
  const tried = fates.filter(({ compiles }) => compiles);
  const missed = tried.filter(({ noticed }) => !noticed).map(({ mutant }) => mutant);
  const { answers = [], notes = [] } =
    missed.length > 0 ? await verification.findInputs({ submission: solution, language }, missed) : {};
  const listed = missed.flatMap(({ place, change }, at) => [
    `${place.file}:${place.line}: ${change}`,
    `    ${answers[at]}`,
  ]);
  const rest = fates.length < all.length ? ` (--mutants ${all.length} tries them all)` : '';
  return {
    topic: 'Small faults',
    title: `The checks notice ${tried.length - missed.length} of ${plural(tried.length, 'small fault')} made in ${solution.name}${rest}`,
    problems: [],
    advice:
      missed.length > 0
        ? ['No check catches these. Add one for each that breaks a rule of the assignment:', ...listed, ...notes]
        : [],
  };
}

/** The instructor's provided files are not the students' to get wrong. */
async function mutantsOf(
  solution: Submission,
  language: Language,
  { spec }: Assignment,
): Promise<(SmallFault & { submission: Submission })[]> {
  const provided = spec.provided.map(({ path }) => baseName(path));
  const own = solution.files.filter(
    ({ path }) =>
      languageOfFile(path) === language && path === (solution.entry ?? path) && !provided.includes(baseName(path)),
  );
  const byFile = own.map(async (file) => {
    const faults = await smallFaultsIn(language.grammar as Grammar, { path: file.path, text: sourceTextOf(file) });
    return faults.map((fault) => {
      const files = solution.files.map((each) => (each === file ? { ...each, bytes: Buffer.from(fault.text) } : each));
      return { ...fault, submission: { ...solution, files } };
    });
  });
  return (await Promise.all(byFile)).flat();
}

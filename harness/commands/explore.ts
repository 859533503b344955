import { relative } from 'node:path';
import { type Assignment, loadAssignment } from '../assignment/load.ts';
import { readReference } from '../assignment/reference.ts';
import { warningsOf } from '../authoring/goldens.ts';
import { withReferenceIn } from '../authoring/with-reference.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { plural } from '../core/printable.ts';
import { type Result, sumPoints } from '../core/result.ts';
import { type Classmate, type Divergence, exploreClass } from '../exploring/class.ts';
import { acceptDrafts, type Drafted, draftsOf } from '../exploring/drafts.ts';
import { exploreSolution } from '../exploring/explore.ts';
import type { ExploreJob } from '../exploring/fields.ts';
import { gameDrafts } from '../exploring/games/drafts.ts';
import { exploreGames } from '../exploring/games/explore.ts';
import { inputKey } from '../exploring/surface.ts';
import { DEFAULT_JOBS } from '../languages/runner.ts';
import { type RunnerSettings, UNPROTECTED, withRunner } from '../languages/with-runner.ts';
import { FolderMarks } from '../marks/folder-marks.ts';
import { keptWork, readRecord } from '../publishing/class-record.ts';
import { publishFindings } from '../publishing/findings.ts';
import { assignmentOfFolder } from '../review/runner.ts';
import { chosenAssignment } from './chosen-assignments.ts';
import { classLines, explorationLines, gameLines, shownFinding, skippedLines } from './explore-report.ts';
import { keepProbes } from './keep-probes.ts';
import { progressBar } from './progress.ts';
import { onFirstUse, say, tell } from './terminal.ts';

interface Options {
  assignment?: string;
  class?: string;
  accept?: boolean;
  doubtful?: boolean;
  points?: number;
  format: 'text' | 'json';
  jobs?: number;
  sandbox: boolean;
}

export function explore(options: Options): Promise<number> {
  if (options.class !== undefined) return fromClass(options.class, options);
  if (options.format === 'json') throw new GradewrightError('--format json needs --class.');
  return fromSolution(options);
}

async function withExpedition<Made>(
  assignment: Assignment,
  sandbox: RunnerSettings['sandbox'],
  { jobs = DEFAULT_JOBS, doubtful }: Options,
  use: (job: ExploreJob) => Promise<Made>,
): Promise<Made> {
  const source = await readReference(assignment);
  return withRunner({ sandbox, jobs, onFirstUse }, (runner) =>
    use({ assignment, source, runner, jobs, tell, progress: progressBar, acceptsDoubtful: doubtful }),
  );
}

async function fromSolution(options: Options): Promise<number> {
  const assignment = chosenAssignment(options.assignment);
  const sandbox = options.sandbox ? 'if-available' : 'none';
  const { games, explorations, skipped } = await withExpedition(assignment, sandbox, options, async (job) => {
    const games = await withReferenceIn(job.runner, assignment, (reference) => exploreGames(assignment, reference));
    const played = games.flatMap(({ entry, isOfChance }) => (isOfChance ? entry : []));
    return { games, ...(await exploreSolution({ ...job, played })) };
  });
  say(...explorations.flatMap(explorationLines), ...games.flatMap(gameLines), ...skippedLines(skipped));
  const wanted = explorations.map((each) => ({ ...each, inputs: each.kept }));
  const drafts = [...draftsOf(wanted), ...games.flatMap((game) => gameDrafts(assignment, game))];
  say(...conclude(assignment, drafts, options, 'Nothing to add.'));
  if (options.accept) await keepProbes(loadAssignment(assignment.file), sandbox);
  return games.some(({ tried }) => tried > 0) || explorations.some(({ kept, known }) => kept.length + known > 0)
    ? 0
    : 1;
}

async function fromClass(dir: string, options: Options): Promise<number> {
  const record = readRecord(dir);
  const assignment =
    options.assignment === undefined ? assignmentOfFolder(dir, record) : loadAssignment(options.assignment);
  if (assignment.name !== record.assignment.name)
    throw new GradewrightError(`${dir} was graded for ${record.assignment.name}, and not for ${assignment.name}.`);
  if (!options.sandbox) tell(UNPROTECTED);
  const classmates = record.students.flatMap(({ student: { id } }): Classmate[] =>
    worksFully(assignment, keptWork(dir, record, id).result)
      ? [{ id, load: () => keptWork(dir, record, id).submission }]
      : [],
  );
  const answers = new FolderMarks(dir, assignment.name).answers();
  const found = await withExpedition(assignment, options.sandbox ? 'required' : 'none', options, (job) => {
    job.runner.hide([dir]);
    return exploreClass(job, classmates, answers);
  });
  // A class that has not been graded again still has full marks for what is a check by now.
  const isCheck = ({ surface, attempt }: Divergence): boolean =>
    surface.earlier.some((input) => inputKey(input) === inputKey(attempt));
  const wanted = found.findings
    .filter((finding) => !finding.isInDoubt && !isCheck(finding))
    .map(({ surface, entry, attempt, students }) => ({
      surface,
      entry,
      inputs: [{ attempt, reason: `${plural(students.size, 'student')} with full marks failed it` }],
    }));
  const lines = [
    ...classLines(found, classmates.length),
    ...skippedLines(found.skipped),
    ...conclude(assignment, draftsOf(wanted), options),
  ];
  if ((options.accept && wanted.length > 0) || found.findings.some(isCheck))
    lines.push(`No grade has changed. To grade the class again, run: ${record.command}`);
  const fingerprintOf = (id: string): string => keptWork(dir, record, id).fingerprint;
  try {
    publishFindings(
      dir,
      record,
      found.findings.map((finding) => shownFinding(finding, classmates.length, fingerprintOf)),
    );
    if (found.findings.length > 0) lines.push(`The class page in ${dir} shows these findings too.`);
  } catch (error) {
    lines.push(`The class page could not be given these findings: ${reasonOf(error)}`);
  }
  if (options.format === 'text') say(...lines);
  else {
    tell(lines.join('\n'));
    const findings = found.findings.map(({ attempt, students }) => ({
      inputs: attempt.lines,
      students: [...students.keys()],
    }));
    process.stdout.write(`${JSON.stringify({ format: 1, findings }, null, 2)}\n`);
  }
  return found.hasTried ? 0 : 1;
}

/** Style, papers and extra credit say nothing of whether a program has a bug that the checks miss. */
function worksFully({ definition }: Assignment, { checks, problem, fix }: Result): boolean {
  const others = definition.checks
    .filter((check) => kindOfCheck(check).judges !== 'behaviour' || check.extraCredit)
    .map(({ id }) => id);
  const own = checks.filter(({ id, maxScore }) => maxScore > 0 && !others.includes(id));
  return !problem && !fix && own.length > 0 && own.every(({ status }) => status === 'passed');
}

function conclude(
  assignment: Assignment,
  drafts: Drafted[],
  { accept, points }: Options,
  otherwise?: string,
): string[] {
  const count = drafts.reduce((sum, { weight }) => sum + weight, 0);
  if (count === 0) return otherwise ? [otherwise] : [];
  if (!accept)
    return [
      `Nothing was written to the assignment. Add --accept to make ${count === 1 ? 'a check' : 'checks'} of ${plural(count, 'input')}.`,
    ];
  const added = acceptDrafts(assignment, drafts, points);
  const now = loadAssignment(assignment.file);
  const total = sumPoints(now.definition.checks.map((check) => (check.extraCredit ? 0 : check.points)));
  const worth = sumPoints(added.map(({ fields }) => fields.points));
  return [
    `Added ${plural(added.length, 'check')} worth ${plural(worth, 'point')} to ${relative('.', assignment.file)}. The total is now ${total}.`,
    ...warningsOf(now).map((warning) => `Warning: ${warning}`),
  ];
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Assignment } from '../assignment/load.ts';
import { warningsOf } from '../authoring/goldens.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { liesIn } from '../core/files.ts';
import { MEMORY } from '../core/output-folder.ts';
import { plural } from '../core/printable.ts';
import { fingerprintFor } from '../grading/fingerprint.ts';
import { ClassGrader } from '../grading/grade-class.ts';
import { Workers } from '../grading/workers.ts';
import { DEFAULT_JOBS } from '../languages/runner.ts';
import { UNPROTECTED, withRunner } from '../languages/with-runner.ts';
import { FolderMarks } from '../marks/folder-marks.ts';
import {
  type ClassRecord,
  findRecord,
  keepWork,
  keptWork,
  newRunName,
  startRun,
  writeRecord,
} from '../publishing/class-record.ts';
import { Course } from '../publishing/course.ts';
import { Publisher } from '../publishing/publisher.ts';
import { rememberOptions } from '../publishing/remembered.ts';
import { SIMILAR_PAGE } from '../report/html/report-files.ts';
import { identicalSentence } from '../report/similarity.ts';
import { stampFromLastRun, stampFromThisRun } from './class-marks.ts';
import { type ClassOptions, classOptions, type GivenOptions } from './class-options.ts';
import { describeClass } from './class-summary.ts';
import { progressBar } from './progress.ts';
import { commandLine, onFirstUse, say, tell } from './terminal.ts';
import { Terms } from './terms.ts';

interface Options extends GivenOptions {
  marks?: string[];
  jobs?: number;
}

type Draft = Omit<ClassRecord, 'grading'>;

export async function gradeClassCommand(given: Options): Promise<number> {
  const options = await classOptions(given);
  refuseOverlaps(given, options);
  const terms = await Terms.open(given.export, options.earlier);
  try {
    await gradeAndPublish(given, options, terms, { ...draftFor(options, terms), showsHidden: given.showHidden });
    return 0;
  } finally {
    terms.close();
  }
}

/** It refuses a sheet or a policy that does not fit the class, before anything is written. */
function draftFor({ assignment, command, files, warnings, recalled }: ClassOptions, { current }: Terms): Draft {
  const record: Draft = {
    format: 1,
    run: newRunName(),
    assignment: {
      name: assignment.name,
      title: assignment.title,
      file: assignment.file,
      answered: assignment.definition.answers?.map(({ question }) => question),
    },
    lms: current.lms,
    command,
    students: current.entries.map(({ student, returnFile }) => ({ student, returnFile })),
    ...files,
    warnings: [...warnings, ...current.ignored.map(({ path, reason }) => `Not graded: ${path}: ${reason}`)],
  };
  try {
    new Course(record).refuseUnfitPolicy(current.entries);
  } catch (error) {
    if (!recalled || !(error instanceof GradewrightError)) throw error;
    throw new GradewrightError(
      `${error.message}\nThe graded folder remembers ${recalled}. To drop one, give it with "no-", as in --no-policy.`,
    );
  }
  return record;
}

async function gradeAndPublish(given: Options, options: ClassOptions, terms: Terms, record: Draft): Promise<void> {
  const { out, sandbox, jobs = DEFAULT_JOBS } = given;
  const { assignment, files, toRemember } = options;
  const source = terms.current;
  const publisher = new Publisher(out, record);
  const marks = new FolderMarks(out, assignment.name);
  const last = findRecord(out);
  const advice =
    last?.showsHidden && !record.showsHidden
      ? ['The feedback no longer has the details of hidden checks. To keep them, add --show-hidden.']
      : [];
  const entries = source.entries.map(({ student, claims, load }) => ({
    student,
    load: async () => {
      const submission = await load();
      return { submission, fingerprint: await fingerprintFor(submission, claims) };
    },
  }));
  const run = await withRunner({ sandbox: sandbox ? 'required' : 'none', jobs, onFirstUse }, async (runner) => {
    runner.hide([given.export, out, ...Object.values(files).map((file) => file?.path ?? out), ...options.earlier]);
    if (!sandbox) tell(UNPROTECTED);
    const workers = new Workers({ assignmentFile: assignment.file, sandbox: runner.sandbox, jobs }, entries.length);
    // A compiler starts on another core while the goldens are read on this one. A second run may need none.
    const [language, other] = assignment.languages;
    if (language && !other && !workers.areUsed && !last) await runner.preparerOf(language).warmUp?.(assignment.spec);
    record.warnings.push(...(await marks.takeIn(given.marks ?? [])));
    await stampFromLastRun(marks, out, source);
    tell(`Grading ${plural(entries.length, 'submission')} to ${assignment.title} (${source.lms} layout).`);
    const onProgress = progressBar(entries.length);
    const grader = await ClassGrader.create(assignment, runner, out);
    advice.push(...warningsOf(assignment, grader.runGroups));
    // Findings are about the checks that the class was graded on.
    if (last?.grading.setting === grader.digest) record.findings = last.findings;
    // A folder that has been published keeps the options of its grades until there are new grades.
    if (!last && !existsSync(join(out, 'grades.csv'))) rememberOptions(out, toRemember);
    const tidy = startRun(out, record);
    publisher.holdBack();
    // It fills the time in which the compilers and sandboxes start.
    const comparing = publishSimilarity(terms, assignment, publisher, out);
    let unchanged = 0;
    await grader
      .gradeAll(entries, { decisions: marks, jobs, workers }, (work, wasCached) => {
        keepWork(out, record, work);
        publisher.add(work, marks.current);
        if (wasCached) unchanged++;
        onProgress(wasCached);
      })
      .finally(() => workers.close());
    return { grading: { setting: grader.digest, needed: grader.needed }, comparing, unchanged, tidy };
  });
  record.warnings.push(...(await run.comparing));
  await stampFromThisRun(marks, out, record, publisher);
  // Somebody may have been marking meanwhile.
  const latest = marks.current;
  for (const id of publisher.outdated(latest)) publisher.add(keptWork(out, record, id), latest);
  const summary = publisher.finish(latest);
  publisher.removeLeftovers();
  const commit = (): void => writeRecord(out, { ...record, grading: run.grading });
  // From the moment that the record is written, `grade review` can finish what a kill cuts short.
  publisher.release(() => {
    publisher.notePointsChanged();
    rememberOptions(out, toRemember);
    commit();
  });
  // A desk beside us takes this as its cue to write what has been marked in the last instant.
  commit();
  run.tidy();
  const review = commandLine(['review', out, ...(sandbox ? [] : ['--no-sandbox'])]);
  say(...describeClass(summary, { cached: run.unchanged, recalled: options.recalled, out, review, advice }));
}

/** Gives the warnings. Grades never wait on this, so a failure is only one of them. */
async function publishSimilarity(
  terms: Terms,
  assignment: Assignment,
  publisher: Publisher,
  out: string,
): Promise<string[]> {
  const found = await terms
    .compare(assignment, ({ student }) => publisher.nameOf(student))
    .catch((error: unknown) => `The submissions could not be compared with each other: ${reasonOf(error)}`);
  publisher.addSimilarity(found);
  if (typeof found === 'string') return [found];
  const { identical, clusters } = found;
  const others = clusters.filter(
    ({ members }) => !identical.some((group) => members.every((each) => group.members.includes(each))),
  );
  const see = `See ${join(out, SIMILAR_PAGE)}.`;
  return [
    ...identical.map((group) => `${identicalSentence(group)} ${see}`),
    ...(others.length > 0 ? [`Some submissions are much alike, in ${plural(others.length, 'cluster')}. ${see}`] : []),
  ];
}

function refuseOverlaps({ export: source, out }: Options, { files }: ClassOptions): void {
  const gradebook = files.gradebook?.path;
  if (liesIn(resolve(out), resolve(source))) {
    throw new GradewrightError(
      `${out} is inside ${source}, where it would be taken for a student. Give --out a folder elsewhere.`,
    );
  }
  const holder = ['results', 'feedback', 'report', '.cache', MEMORY].find((name) =>
    liesIn(resolve(source), resolve(out, name)),
  );
  if (holder)
    throw new GradewrightError(
      `${source} is in ${join(out, holder)}, where results are written. Give --out a folder elsewhere.`,
    );
  if (gradebook && ['gradebook.csv', 'grades.csv'].some((name) => resolve(out, name) === resolve(gradebook)))
    throw new GradewrightError(`${gradebook} would be written over. Keep the sheet from your LMS under another name.`);
}

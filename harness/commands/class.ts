import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { type Assignment, loadAssignment } from '../assignment/load.ts';
import { warningsOf } from '../authoring/goldens.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { plural } from '../core/printable.ts';
import { readAsCsv } from '../gradebook/workbook.ts';
import { ClassGrader } from '../grading/grade-class.ts';
import { Workers } from '../grading/workers.ts';
import { DEFAULT_JOBS } from '../languages/runner.ts';
import { UNPROTECTED, withRunner } from '../languages/with-runner.ts';
import { FolderMarks } from '../marks/folder-marks.ts';
import { type ClassRecord, findRecord, keepWork, keptFile, keptWork, writeRecord } from '../publishing/class-record.ts';
import { Publisher } from '../publishing/publisher.ts';
import { SIMILAR_PAGE } from '../report/html/report-files.ts';
import { namesOf } from '../report/similarity.ts';
import { describeClass } from './class-summary.ts';
import { progressBar } from './progress.ts';
import { commandLine, onFirstUse, say, tell } from './terminal.ts';
import { Terms } from './terms.ts';

interface Options {
  export: string;
  assignment: string;
  out: string;
  gradebook?: string;
  column?: string;
  scale?: boolean;
  policy?: string;
  roster?: string;
  marks?: string[];
  earlier?: string[];
  jobs?: number;
  sandbox: boolean;
}

export async function gradeClassCommand(options: Options): Promise<number> {
  const { out, jobs = DEFAULT_JOBS } = options;
  const assignment = loadAssignment(options.assignment);
  refuseOverlaps(options);
  const inputs = await readInputs(options);
  const terms = await Terms.open(options.export, options.earlier);
  const source = terms.current;
  try {
    const record: Omit<ClassRecord, 'grading'> = {
      format: 1,
      assignment: { name: assignment.name, title: assignment.title, file: assignment.file },
      lms: source.lms,
      command: commandFor(options),
      students: source.entries.map(({ student, returnFile }) => ({ student, returnFile })),
      ...inputs,
      warnings: [
        ...source.ignored.map(({ path, reason }) => `Not graded: ${path}: ${reason}`),
        ...droppedOptions(options),
      ],
    };
    const publisher = new Publisher(out, record);
    const marks = new FolderMarks(out, assignment.name);
    let unchanged = 0;
    let comparing: Promise<string[]> | undefined;
    const grading = await withRunner(
      { sandbox: options.sandbox ? 'required' : 'none', jobs, onFirstUse },
      async (runner) => {
        runner.hide([options.export, out, options.gradebook ?? out, options.roster ?? out, options.policy ?? out]);
        runner.hide(options.earlier ?? []);
        if (!options.sandbox) tell(UNPROTECTED);
        const workers = new Workers(
          { assignmentFile: assignment.file, sandbox: runner.sandbox, jobs },
          source.entries.length,
        );
        // A compiler starts on another core while the goldens are read on this one. A second run may need none.
        const [language, other] = assignment.languages;
        if (language && !other && !workers.areUsed && !findRecord(out))
          await runner.preparerOf(language).warmUp?.(assignment.spec);
        record.warnings.push(...(await marks.takeIn(options.marks ?? [])));
        tell(`Grading ${plural(source.entries.length, 'submission')} to ${assignment.title} (${source.lms} layout).`);
        const onProgress = progressBar(source.entries.length);
        const grader = await ClassGrader.create(assignment, runner, out);
        record.warnings.unshift(...warningsOf(assignment, grader.pools));
        // It fills the time in which the compilers and sandboxes start.
        comparing = publishSimilarity(terms, assignment, publisher, out);
        await grader
          .gradeAll(source.entries, { decisions: marks, jobs, workers }, (work, wasCached) => {
            keepWork(out, work);
            publisher.add(work, marks.current);
            if (wasCached) unchanged++;
            onProgress(wasCached);
          })
          .finally(() => workers.close());
        return { setting: grader.setting, needed: grader.needed };
      },
    );
    record.warnings.push(...((await comparing) ?? []));
    // Somebody may have been marking meanwhile.
    const latest = marks.current;
    for (const id of publisher.outdated(latest)) publisher.add(keptWork(out, id), latest);
    const summary = publisher.finish(latest);
    publisher.removeLeftovers();
    writeRecord(out, { ...record, grading });
    say(
      ...describeClass(
        summary,
        unchanged,
        out,
        commandLine(['review', out, ...(options.sandbox ? [] : ['--no-sandbox'])]),
      ),
    );
    return 0;
  } finally {
    terms.close();
  }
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
    ({ members }) => !identical.some((group) => members.every((each) => group.includes(each))),
  );
  const see = `See ${join(out, SIMILAR_PAGE)}.`;
  return [
    ...identical.map((group) => `These have the same source, but for spacing: ${namesOf(group)}. ${see}`),
    ...(others.length > 0 ? [`Some submissions are much alike, in ${plural(others.length, 'cluster')}. ${see}`] : []),
  ];
}

function refuseOverlaps({ export: source, out, gradebook }: Options): void {
  if ((resolve(out) + sep).startsWith(resolve(source) + sep)) {
    throw new GradewrightError(
      `${out} is inside ${source}, where it would be taken for a student. Give --out a folder elsewhere.`,
    );
  }
  const holder = ['results', 'feedback', 'report', '.cache'].find((name) =>
    (resolve(source) + sep).startsWith(resolve(out, name) + sep),
  );
  if (holder)
    throw new GradewrightError(
      `${source} is in ${join(out, holder)}, where results are written. Give --out a folder elsewhere.`,
    );
  if (gradebook && ['gradebook.csv', 'grades.csv'].some((name) => resolve(out, name) === resolve(gradebook)))
    throw new GradewrightError(`${gradebook} would be written over. Keep the sheet from your LMS under another name.`);
}

async function readInputs({
  gradebook,
  column,
  scale,
  roster,
  policy,
}: Options): Promise<Pick<ClassRecord, 'gradebook' | 'roster' | 'policy'>> {
  return {
    gradebook: gradebook ? { ...keptFile(gradebook, await readAsCsv(gradebook)), column, scale } : undefined,
    roster: roster ? keptFile(roster, await readAsCsv(roster)) : undefined,
    policy: policy ? keptFile(policy, readBytes(policy)) : undefined,
  };
}

/** A run does only what its own options say, and leaving one out is easily done. */
function droppedOptions({ out, gradebook, policy, roster }: Options): string[] {
  const last = findRecord(out);
  return [
    !gradebook &&
      existsSync(join(out, 'gradebook.csv')) &&
      `${join(out, 'gradebook.csv')} is stale: it is from an earlier run. Add --gradebook to fill it again.`,
    !policy &&
      last?.policy &&
      `The last run had --policy ${last.policy.path}. This one takes nothing off for lateness.`,
    !roster && last?.roster && `The last run had --roster ${last.roster.path}, and this one has none.`,
  ].flatMap((warning) => warning || []);
}

function commandFor({
  export: source,
  assignment,
  out,
  gradebook,
  column,
  scale,
  policy,
  roster,
  earlier = [],
  sandbox,
}: Options): string {
  const named = Object.entries({ out, gradebook, column, policy, roster });
  return commandLine([
    ...['class', source, '-a', assignment],
    ...named.flatMap(([name, value]) => (value ? [`--${name}`, value] : [])),
    ...earlier.flatMap((path) => ['--earlier', path]),
    ...(scale ? ['--scale'] : []),
    ...(sandbox ? [] : ['--no-sandbox']),
  ]);
}

/** The solution and its faulty versions: the instructor's own, or small faults that the grader plants. */
import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { cacheFolder, readSealed, writeSealed } from '../../core/cache.ts';
import { GradewrightError } from '../../core/errors.ts';
import { readBytes } from '../../core/files.ts';
import { buildInfo } from '../../core/installation.ts';
import { sourceTextOf } from '../../core/notebook.ts';
import { baseName, matchesPattern } from '../../core/paths.ts';
import { spread } from '../../core/spread.ts';
import type { Submission } from '../../core/submission.ts';
import { isNamed, isPutAside } from '../../languages/choose-entry.ts';
import { doesNotCompile } from '../../languages/compile-errors.ts';
import { isDataFile } from '../../languages/data-files.ts';
import type { Language, Testing } from '../../languages/language.ts';
import { languageOfFile } from '../../languages/registry.ts';
import type { Grammar } from '../../syntax/grammar.ts';
import { fixedAnswersIn, type SmallFault, smallFaultsIn } from '../../syntax/small-faults.ts';
import type { CheckContext, LoadTools, ShowingCall } from '../kind.ts';
import { catches, type Sifted, sift, submissionFrom, suitesIn, type Texts, withVersion } from './suites.ts';

const MAX_TRIED = 40;
const MAX_PLANTED = 10;
const MAX_FOR_A_CALL = 2;

const texts = z.record(z.string(), z.string());

export const versionsSchema = z.strictObject({
  solution: texts,
  /** Each has the files that differ. With a `doubt`, no test is known to catch it, and at most the call `shownBy`. */
  faults: z.array(z.strictObject({ files: texts, doubt: z.string().optional(), shownBy: z.string().optional() })),
});

export type Versions = z.infer<typeof versionsSchema>;

interface Wanted {
  id: string;
  studentTests: string;
  faulty?: string[];
}

export function faultyVersion({ solution }: Pick<Versions, 'solution'>, files: Texts): Submission {
  return submissionFrom({ ...solution, ...files });
}

export async function versionsOf(
  check: Wanted,
  whole: Submission,
  context: CheckContext,
  tools: LoadTools,
): Promise<Versions> {
  const language = context.languages[0] as Language;
  const { isTestFile } = language.testing as Testing;
  const solution = Object.fromEntries(
    whole.files
      .filter(({ path }) => (languageOfFile(path) || isDataFile(path)) && !isPutAside(path))
      .map((file) => [file.path, sourceTextOf(file)] as const)
      .filter(
        ([path, text]) => !isTestFile(path, text) && !matchesPattern(baseName(check.studentTests), baseName(path), 'i'),
      ),
  );
  const errorsIn = (files: Texts): Promise<string | undefined> =>
    withVersion(tools, faultyVersion({ solution }, files), [], async ({ program: { compileErrors } }) =>
      compileErrors.length > 0 ? doesNotCompile(compileErrors).message : undefined,
    );
  const given = (check.faulty ?? []).map((name) => ({ name, files: changesAt(name, solution, context, tools) }));
  for (const { name, files } of [{ name: 'The reference', files: {} }, ...given]) {
    const errors = await errorsIn(files);
    if (errors) throw new GradewrightError(`${name}: ${errors}`);
  }
  if (check.faulty) return { solution, faults: given.map(({ files }) => ({ files })) };

  const provers = [
    ...suitesIn(whole, check.studentTests, language, Object.keys(solution)),
    ...tools.spec.suites.filter(({ command }) => !command),
  ];
  const key = createHash('sha256').update(
    JSON.stringify([buildInfo().fingerprint, solution, provers, tools.spec, context.exploring]),
  );
  const keptAt = join(cacheFolder(), 'faults', key.digest('hex').slice(0, 32));
  const kept = readSealed(keptAt);
  if (kept) return { solution, faults: JSON.parse(kept.toString()) };

  const candidates: SmallFault[] = [];
  const fixed = spread(await faultsInFunctions(fixedAnswersIn, solution, language, tools), MAX_PLANTED / 2);
  for (const fault of [
    ...fixed,
    ...spread(await faultsInFunctions(smallFaultsIn, solution, language, tools), MAX_TRIED),
  ])
    if (!(await errorsIn(changeOf(fault)))) candidates.push(fault);
  if (candidates.length === 0)
    throw new GradewrightError(
      `The check ${check.id} has no "faulty" versions, and no fault can be planted in the functions of your solution. List some.`,
    );
  // A fault that no test could catch would cost every student its share.
  const sifted = await withVersion(tools, submissionFrom(solution), provers, async (tested) => {
    const all: Sifted[] = [];
    for (const suite of provers) all.push(await sift(tested, suite));
    return all;
  });
  const proved: SmallFault[] = [];
  for (const fault of provers.length > 0 ? candidates : [])
    if (
      await withVersion(tools, faultyVersion({ solution }, changeOf(fault)), provers, (tested) =>
        catches(tested, sifted),
      )
    )
      proved.push(fault);
  const calls = proved.length > 0 ? undefined : await tools.shownByCalls(submissionFrom(solution), candidates);
  const shown = [proved, [...(calls?.keys() ?? [])], candidates].find(({ length }) => length > 0) ?? [];
  // Tests that only ever expect a yes, or a no, catch most other faults by luck.
  const first = shown.filter((fault) => fixed.includes(fault));
  const rest = shown.filter((fault) => !fixed.includes(fault));
  const varied = calls?.size ? mostVaried(rest, calls) : rest;
  const faults = [...first, ...spread(varied, MAX_PLANTED - first.length)].map((fault) => {
    const { shown: shownBy, isDeclared } = calls?.get(fault) ?? {};
    const doubt = `${fault.summary} on line ${fault.place.line} of ${fault.place.file}`;
    return { files: changeOf(fault), ...(proved.length === 0 && !isDeclared && { doubt, shownBy }) };
  });
  writeSealed(keptAt, Buffer.from(JSON.stringify(faults)));
  return { solution, faults };
}

/** Most faults show on almost any call. They must not crowd out the few that need a call of their own. */
function mostVaried(faults: SmallFault[], calls: Map<SmallFault, ShowingCall>): SmallFault[] {
  const callOf = (fault: SmallFault): string | undefined => calls.get(fault)?.shown;
  return [...new Set(faults.map(callOf))].flatMap((call) =>
    spread(
      faults.filter((fault) => callOf(fault) === call),
      MAX_FOR_A_CALL,
    ),
  );
}

function changeOf({ place, text }: SmallFault): Texts {
  return { [place.file]: text };
}

async function faultsInFunctions(
  find: typeof smallFaultsIn,
  solution: Texts,
  language: Language,
  tools: LoadTools,
): Promise<SmallFault[]> {
  const given = tools.spec.provided.map(({ path }) => baseName(path));
  const used = await withVersion(tools, submissionFrom(solution), [], async ({ program }) =>
    [...program.sources.keys()].map(baseName),
  );
  const own = Object.entries(solution).filter(
    ([path]) => used.includes(baseName(path)) && !given.includes(baseName(path)),
  );
  const all = await Promise.all(own.map(([path, text]) => find(language.grammar as Grammar, { path, text })));
  return all.flat().filter(({ within }) => within !== undefined && within !== 'main');
}

/** A folder's files take the place of the solution's of their names. So does one file, or else it is the entry. */
function changesAt(name: string, solution: Texts, { resolve }: CheckContext, { spec }: LoadTools): Texts {
  const path = resolve(name);
  const isFolder = statSync(path).isDirectory();
  const paths = isFolder
    ? readdirSync(path, { recursive: true, encoding: 'utf8' }).map((inner) => join(path, inner))
    : [path];
  const own = Object.keys(solution);
  const changes = paths
    .filter((each) => languageOfFile(each) && !basename(each).startsWith('.'))
    .map((each) => {
      const twin = own.find((known) => baseName(known) === basename(each));
      const entry = own.find((known) => isNamed(known, spec.entry));
      const isAlone = paths.filter(languageOfFile).length === 1;
      return [
        twin ?? (isAlone ? entry : undefined) ?? basename(each),
        sourceTextOf({ path: each, bytes: readBytes(each) }),
      ] as const;
    });
  if (changes.every(([file, text]) => solution[file] === undefined || solution[file] === text))
    throw new GradewrightError(
      `The faulty version ${name} changes no file of your solution, so no test could catch it.`,
    );
  return Object.fromEntries(changes);
}

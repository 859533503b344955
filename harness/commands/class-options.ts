/** The options of `grade class`: those that were given, and for the rest those that the graded folder remembers. */
import { readFileSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { type Assignment, builtInNames, loadAssignment } from '../assignment/load.ts';
import { GradewrightError } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { type ClassRecord, type KeptFile, keptFile } from '../publishing/class-record.ts';
import { placeFor, type RememberedOptions, recallOptions, whereabouts } from '../publishing/remembered.ts';
import { readAsCsv } from '../sheets/workbook.ts';
import { commandLine, quotedWords } from './terminal.ts';

const FILE_OPTIONS = ['gradebook', 'roster', 'policy'] as const;
type FileOption = (typeof FILE_OPTIONS)[number];

/** `false` is from `--no-policy` and its like. */
export interface GivenOptions extends Partial<Record<FileOption | 'column', string | false>> {
  export: string;
  assignment?: string;
  out: string;
  scale?: boolean;
  earlier?: (string | false)[];
  /** Never remembered, so that a later run cannot release them by accident. */
  showHidden?: boolean;
  sandbox: boolean;
}

export interface ClassOptions {
  assignment: Assignment;
  files: Pick<ClassRecord, FileOption>;
  earlier: string[];
  /** The command line that needs nothing remembered. */
  command: string;
  /** The options that were not given, as they would be typed. */
  recalled: string;
  warnings: string[];
  toRemember: RememberedOptions;
}

export async function classOptions(given: GivenOptions): Promise<ClassOptions> {
  const { out } = given;
  const last = recallOptions(out);
  const warnings: string[] = [];
  const named = given.assignment ?? recallAssignment(out, last);
  const assignment = loadAssignment(named);
  const files: Partial<Record<FileOption, KeptFile>> = {};
  for (const name of FILE_OPTIONS) {
    const path = given[name];
    if (path) files[name] = await readOption(name, path);
    else if (path !== false && last) files[name] = await recallFile(out, last, name, warnings);
  }
  const { gradebook, roster, policy } = files;
  if (given.scale && !gradebook) throw new GradewrightError('--scale needs --gradebook.');
  const column = (gradebook && (given.column ?? last?.column)) || undefined;
  const scale = gradebook && (given.scale ?? last?.scale);
  const earlier = given.earlier?.flatMap((path) => path || []) ?? (last ? recallEarlier(out, last, warnings) : []);
  const missing = given.earlier || !last ? [] : last.earlier.filter((each) => !whereabouts(out, last, each).paths[0]);

  const words = {
    assignment: ['-a', named],
    gradebook: gradebook ? ['--gradebook', gradebook.path] : [],
    column: column ? ['--column', column] : [],
    policy: policy ? ['--policy', policy.path] : [],
    roster: roster ? ['--roster', roster.path] : [],
    earlier: earlier.flatMap((path) => ['--earlier', path]),
    scale: scale ? ['--scale'] : [],
  };
  const { assignment: first, ...rest } = words;
  const flags = [...(given.showHidden ? ['--show-hidden'] : []), ...(given.sandbox ? [] : ['--no-sandbox'])];
  const kept = (file?: KeptFile): RememberedOptions[FileOption] =>
    file && { ...placeFor(out, file.path), content: file.content };
  return {
    assignment,
    files: { gradebook: gradebook && { ...gradebook, column, scale }, roster, policy },
    earlier,
    command: commandLine(['class', given.export, ...first, '--out', out, ...Object.values(rest).flat(), ...flags]),
    recalled: quotedWords(
      Object.entries(words).flatMap(([name, each]) => (given[name as keyof typeof words] === undefined ? each : [])),
    ),
    warnings,
    toRemember: {
      format: 1,
      folder: resolve(out),
      export: placeFor(out, given.export),
      assignment: { ...placeFor(out, assignment.file), named },
      ...{ column, scale, earlier: [...earlier.map((path) => placeFor(out, path)), ...missing] },
      ...{ gradebook: kept(gradebook), roster: kept(roster), policy: kept(policy) },
    },
  };
}

/** The desk works from the folder's copies, so that it agrees with the last run. This names those that are out of date. */
export async function editedSinceGraded(out: string, record: ClassRecord): Promise<string[]> {
  const last = recallOptions(out);
  const edited: string[] = [];
  for (const name of FILE_OPTIONS) {
    const [path] = last?.[name] ? whereabouts(out, last, last[name]).paths : [];
    const now = path && (await readOption(name, path).catch(() => undefined));
    if (now && now.content !== record[name]?.content) edited.push(shown(path));
  }
  return edited;
}

async function readOption(name: FileOption, path: string): Promise<KeptFile> {
  return keptFile(path, name === 'policy' ? readBytes(path) : await readAsCsv(path));
}

function shown(path: string): string {
  const near = relative('.', path) || '.';
  return near.length < path.length ? near : path;
}

function recallAssignment(out: string, last: RememberedOptions | undefined): string {
  if (!last)
    throw new GradewrightError(`Name the assignment with -a. ${out} is not a graded folder that remembers one.`);
  const { named, path } = last.assignment;
  if (builtInNames().includes(named)) return named;
  const { paths, isCertain } = whereabouts(out, last, last.assignment);
  const versions = new Set(paths.map((each) => (statSync(each).isFile() ? readFileSync(each, 'utf8') : each)));
  if (paths[0] && (isCertain || versions.size === 1)) return shown(paths[0]);
  const cause = paths.length > 0 ? `which may now be ${paths.map(shown).join(' or ')}` : 'which is no longer there';
  throw new GradewrightError(`${out} was graded to ${shown(path)}, ${cause}. Name the assignment with -a.`);
}

/** An edit to the file counts. A file that has gone is stood in for by its copy. */
async function recallFile(
  out: string,
  last: RememberedOptions,
  name: FileOption,
  warnings: string[],
): Promise<KeptFile | undefined> {
  const place = last[name];
  if (!place) return undefined;
  const remedy = `Give --${name} FILE, or --no-${name} to grade without one.`;
  const { paths, isCertain } = whereabouts(out, last, place);
  const found = await Promise.all(paths.slice(0, isCertain ? 1 : 2).map((path) => readOption(name, shown(path))));
  const changed = found.find(({ content }) => content !== place.content);
  if (changed && !isCertain)
    throw new GradewrightError(
      `${out} was graded with a ${name}, and has moved since. ${changed.path} is not known to be that ${name}. ${remedy}`,
    );
  if (changed && place.content !== undefined)
    warnings.push(`${changed.path} has changed since the last run, and this run used it as it is now.`);
  if (found[0]) return found[0];
  const path = shown(place.path);
  if (place.content === undefined)
    throw new GradewrightError(`${out} was graded with --${name} ${path}, which is no longer there. ${remedy}`);
  warnings.push(`${path} is no longer there, so this run used the copy that ${out} keeps. ${remedy}`);
  return { path, content: place.content };
}

/** No grade depends on an earlier term, so one that has gone is only reported. */
function recallEarlier(out: string, last: RememberedOptions, warnings: string[]): string[] {
  return last.earlier.flatMap((place) => {
    const [path] = whereabouts(out, last, place).paths;
    if (!path)
      warnings.push(
        `${shown(place.path)} is no longer there, so nobody was compared with it. Give --earlier PATH, or --no-earlier.`,
      );
    return path ? shown(path) : [];
  });
}

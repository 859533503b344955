import { folderOf, hasExtension, stemOf } from '../core/paths.ts';
import { sourceLine } from '../core/result.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import type { ProcessRecipe } from '../session/process-session.ts';
import type { RunRequest } from '../session/session.ts';
import { chooseEntryFile } from './choose-entry.ts';
import { dataFiles } from './data-files.ts';
import type { Program, ProgramSpec } from './program.ts';
import { outsideStrings, repairSource } from './repair.ts';

/** Imported by the name of its folder. */
const PACKAGE_FILE = /(^|\/)(__init__|index)\.\w+$/;

/** What Python and Node submissions have in common. */
export interface ScriptFiles
  extends Pick<Program, 'notes' | 'deviations' | 'sources'>,
    Pick<ProcessRecipe, 'data' | 'locate'> {
  /** The file to start, among `sources`. */
  entry: string;
}

/** Takes the entry point and the sources that it leads to. The folder that holds them all becomes the working folder. */
export function readScript(submission: Submission, spec: ProgramSpec, extensions: string[]): ScriptFiles {
  const { file, notes, deviations } = chooseEntryFile(submission, spec.entry, extensions);
  const isNear = ({ path }: SubmittedFile): boolean => path.startsWith(folderOf(file.path));
  const others = submission.files.filter((other) => other !== file && hasExtension(other.path, extensions));
  // A file that nothing mentions is not part of the program, and cannot break it.
  const texts = new Map<SubmittedFile, string>();
  const chosen = new Set([file, ...others.filter((other) => isNear(other) && PACKAGE_FILE.test(other.path))]);
  for (const source of chosen) {
    const repaired = repairSource(source, outsideStrings);
    texts.set(source, repaired.text);
    notes.push(...repaired.notes);
    const mentioned = others.filter(({ path }) => repaired.text.includes(stemOf(path)));
    const isShadowed = (other: SubmittedFile): boolean =>
      [file, ...mentioned].some((near) => isNear(near) && stemOf(near.path) === stemOf(other.path));
    for (const other of mentioned) if (isNear(other) || !isShadowed(other)) chosen.add(other);
  }

  let folder = folderOf(file.path);
  while (![...chosen].every(({ path }) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  const sources = new Map([...texts].map(([{ path }, text]) => [path.slice(folder.length), text]));
  const files = submission.files
    .filter(({ path }) => path.startsWith(folder))
    .map(({ path, bytes }) => ({ path: path.slice(folder.length), bytes }));
  return {
    entry: file.path.slice(folder.length),
    notes,
    deviations,
    sources,
    data: dataFiles({ ...submission, files }),
    locate: (name, line) => {
      const path = [...sources.keys()].find((known) => stemOf(known) === stemOf(name.replaceAll('\\', '/')));
      return path === undefined ? undefined : sourceLine(sources, path, line);
    },
  };
}

/** What a driver needs to know about one run. */
export function driverRequest(
  entry: string,
  { call, seed, steerable = false, steering }: RunRequest,
): Record<string, unknown> {
  const method = call && {
    names: [call.method.name, ...call.method.aliases],
    params: call.method.params,
    args: call.args,
  };
  return { entry, seed, steerable, steering, call: method };
}

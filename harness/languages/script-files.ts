import { baseName, folderOf, hasExtension, stemOf } from '../core/paths.ts';
import { sourceLine } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import type { ProcessRecipe } from '../session/process-session.ts';
import type { RunRequest } from '../session/session.ts';
import { chooseEntryFile } from './choose-entry.ts';
import { dataFiles } from './data-files.ts';
import type { Program, ProgramSpec } from './program.ts';
import { outsideStrings, repairSource } from './repair.ts';

/** What Python and Node submissions have in common. */
export interface ScriptFiles
  extends Pick<Program, 'notes' | 'deviations' | 'sources'>,
    Pick<ProcessRecipe, 'data' | 'locate'> {
  /** The file to start, among `sources`. */
  entry: string;
}

/** Takes the sources in the entry point's folder and below it. That folder becomes the working folder. */
export function readScript(submission: Submission, spec: ProgramSpec, extensions: string[]): ScriptFiles {
  const { file, notes, deviations } = chooseEntryFile(submission, spec.entry, extensions);
  const folder = folderOf(file.path);
  const files = submission.files
    .filter(({ path }) => path.startsWith(folder))
    .map(({ path, bytes }) => ({ path: path.slice(folder.length), bytes }));
  const entry = baseName(file.path);
  const entryFirst = files.toSorted((a, b) => Number(b.path === entry) - Number(a.path === entry));
  const sources = new Map<string, string>();
  for (const source of entryFirst.filter(({ path }) => hasExtension(path, extensions))) {
    // A file that nothing mentions is not part of the program, and cannot break it.
    const stem = stemOf(source.path);
    const isMentioned =
      files.some((other) => other !== source && Buffer.from(other.bytes).includes(stem)) ||
      sources.get(entry)?.includes(stem);
    if (source.path !== entry && !isMentioned && !/^(__init__|index)$/.test(stem)) continue;
    const repaired = repairSource(source, outsideStrings);
    sources.set(source.path, repaired.text);
    notes.push(...repaired.notes);
  }
  return {
    entry,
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

import { isNotebook, NOTEBOOK_EXTENSION } from '../core/cells.ts';
import { decodeLines } from '../core/decode.ts';
import { notebookCellsOf, withCellsAsScript, withScriptAsCells } from '../core/notebook.ts';
import { baseName, folderOf, hasExtension, stemOf } from '../core/paths.ts';
import { sourceLine } from '../core/result.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import type { ProcessRecipe } from '../session/process-session.ts';
import { withSecondTry } from '../session/replay.ts';
import type { RunRequest, Session, Turn } from '../session/session.ts';
import { isWholeProgram, printsMuch } from '../session/session.ts';
import { QUOTES_LEXIS } from '../syntax/lexer.ts';
import { chooseEntryFile, isNamed, isPutAside } from './choose-entry.ts';
import { dataFiles } from './data-files.ts';
import type { Testing } from './language.ts';
import { NoProgram, type Program, type ProgramSpec } from './program.ts';
import { type Repaired, repairSource } from './repair.ts';

/** Imported by the name of its folder. */
const PACKAGE_FILE = /(^|\/)(__init__|index)\.\w+$/;
const IMPORT = /^[ \t]*(from \S+ import \([^)]*|(import|from) .*)|\b(require|import|from)[ (]*['"`].*/gm;

/** What Python and Node submissions have in common. */
export interface ScriptFiles
  extends Pick<Program, 'notes' | 'deviations' | 'sources' | 'unused'>,
    Pick<ProcessRecipe, 'data' | 'locate'> {
  /** The file to start, among `sources`. */
  entry: string;
  /** The bytes of those sources that are best left as they were saved. */
  asSaved: Map<string, Uint8Array>;
  /** The submission's one other file that imports the entry point, if it has one. */
  launcher?: string;
}

/** Takes the entry point and the sources that it leads to. The folder that holds them all becomes the working folder. */
export function readScript(handedIn: Submission, spec: ProgramSpec, extensions: string[]): ScriptFiles {
  const { submission, note } = withoutExportedNotebooks(handedIn, extensions);
  const { file, notes, deviations } = chooseEntryFile(submission, spec, extensions);
  if (isNotebook(file.path) && !notebookCellsOf(file) && /^\s*[{<]/.test(decodeLines(file.bytes)))
    throw new NoProgram(`${file.path} is damaged, and cannot be read as a notebook. Save it again, and hand that in.`);
  const isNear = ({ path }: SubmittedFile): boolean => path.startsWith(folderOf(file.path));
  const others = submission.files.filter((other) => other !== file && hasExtension(other.path, extensions));
  // A file that nothing mentions is not part of the program, and cannot break it.
  const texts = new Map<SubmittedFile, Repaired>();
  const isImported = ({ path }: SubmittedFile): boolean =>
    spec.instructorCode.match(/[\w-]+/g)?.includes(stemOf(path)) === true &&
    !isPutAside(path) &&
    stemOf(path) !== stemOf(file.path);
  const chosen = new Set([
    file,
    ...others.filter((other) => (isNear(other) && PACKAGE_FILE.test(other.path)) || isImported(other)),
  ]);
  for (const source of chosen) {
    const repaired = repairSource(withCellsAsScript(source), QUOTES_LEXIS);
    texts.set(source, repaired);
    notes.push(...repaired.notes);
    const mentioned = others.filter(
      ({ path }) => !isNotebook(path) && repaired.text.toLowerCase().includes(stemOf(path).toLowerCase()),
    );
    const isShadowed = (other: SubmittedFile): boolean =>
      [file, ...mentioned].some((near) => isNear(near) && stemOf(near.path) === stemOf(other.path));
    for (const other of mentioned) if (isNear(other) || !isShadowed(other)) chosen.add(other);
  }

  let folder = folderOf(file.path);
  while (![...chosen].every(({ path }) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  const sources = new Map([...texts].map(([{ path }, { text }]) => [path.slice(folder.length), text]));
  const files = submission.files
    .filter(({ path }) => path.startsWith(folder))
    .map((each) => ({ ...each, path: each.path.slice(folder.length) }));
  // Tests may open a notebook themselves, under the name that the assignment gives it.
  const notebook = { ...withScriptAsCells(file), path: stemOf(spec.entry) + NOTEBOOK_EXTENSION };
  const own = [
    ...(isNotebook(file.path) ? [notebook] : []),
    ...files.filter(({ path }) => !hasExtension(path, extensions)),
  ];
  const { data, notes: dataNotes } = dataFiles(
    { ...submission, files: own },
    [...sources.values(), spec.instructorCode].join('\n'),
    spec.limits,
  );
  return {
    entry: file.path.slice(folder.length),
    launcher: launcherOf(
      file,
      others.filter((other) => !chosen.has(other)),
    ),
    notes: [...notes, ...(note ? [note] : []), ...dataNotes],
    deviations,
    sources,
    asSaved: new Map(
      [...texts].flatMap(([{ path, bytes }, { isAsSaved }]) => (isAsSaved ? [[path.slice(folder.length), bytes]] : [])),
    ),
    unused: notImported(sources, spec.instructorCode),
    data,
    locate: (name, line) => {
      const path = [...sources.keys()].find((known) => stemOf(known) === stemOf(name.replaceAll('\\', '/')));
      return path === undefined ? undefined : sourceLine(sources, path, line);
    },
  };
}

/** A script beside a notebook of its name is what an import finds, so it is the one that counts, unless it has no code. */
function withoutExportedNotebooks(
  submission: Submission,
  extensions: string[],
): { submission: Submission; note?: string } {
  const { files, entry } = submission;
  const pairs = files
    .filter(({ path }) => isNotebook(path) && hasExtension(path, extensions))
    .flatMap((notebook) => {
      const script = files.find(
        ({ path }) => hasExtension(path, extensions) && !isNotebook(path) && stemOf(path) === stemOf(notebook.path),
      );
      if (!script) return [];
      const isBlank = !/^\s*[^\s#]/m.test(decodeLines(script.bytes));
      const takesNotebook = notebook.path === entry || (script.path !== entry && isBlank);
      return takesNotebook
        ? { left: script }
        : { left: notebook, note: `${script.path} was graded, and not ${notebook.path}.` };
    });
  return {
    submission: { ...submission, files: files.filter((file) => !pairs.some(({ left }) => left === file)) },
    note: pairs.find(({ note }) => note)?.note,
  };
}

/** A file is taken along at any mention of its name. Only an import makes it the student's answer. */
function notImported(sources: Map<string, string>, instructorCode: string): string[] {
  const [entry = '', ...others] = sources.keys();
  const used = new Set([entry]);
  for (const path of used) {
    const lines = `${sources.get(path)}\n${instructorCode}`.match(IMPORT) ?? [];
    const words = new Set(
      lines
        .join(' ')
        .toLowerCase()
        .match(/[\p{L}\p{N}_-]+/gu),
    );
    const nameOf = (other: string): string => stemOf(PACKAGE_FILE.test(other) ? folderOf(other).slice(0, -1) : other);
    for (const other of others) if (words.has(nameOf(other).toLowerCase())) used.add(other);
  }
  return others.filter((path) => !used.has(path));
}

function launcherOf(entry: SubmittedFile, others: SubmittedFile[]): string | undefined {
  const name = stemOf(entry.path).replace(/\W/g, '.');
  const imports = new RegExp(`\\b(import|from|require)\\b.*\\b${name}\\b`);
  const users = others.filter(
    ({ path, bytes }) =>
      !/test|spec/i.test(baseName(path)) && !isNotebook(path) && !isPutAside(path) && imports.test(decodeLines(bytes)),
  );
  return (users.length === 1 ? users[0] : users.find(({ path }) => isNamed(path, 'main')))?.path;
}

/** Where the assignment's file only defines things and another file starts them, that other file is the program. */
export async function withLauncher(
  submission: Submission,
  prepare: (submission: Submission) => Promise<Program & Pick<ScriptFiles, 'launcher' | 'data'>>,
): Promise<Program> {
  const program = await prepare(submission);
  const { launcher } = program;
  if (!launcher) return program;
  let launched: Promise<Program> | undefined;
  const startLauncher = async (request: RunRequest): Promise<Session> => {
    program.notes.push(`${launcher} was run as the program, as the file that it imports does nothing by itself.`);
    launched ??= prepare({ ...submission, entry: launcher });
    return (await launched).start(request);
  };
  return {
    ...program,
    start: async (request) => {
      const session = await program.start(request);
      let turns = 0;
      const didNothing = ({ output, ending }: Turn): boolean =>
        turns++ === 0 && output === '' && ending?.kind === 'finished' && isWholeProgram(request);
      const wroteNothing = (): boolean =>
        Object.keys(session.files()).every((name) => name in { ...request.files, ...program.data });
      return withSecondTry(
        session,
        (turn) => didNothing(turn) && wroteNothing(),
        () => startLauncher(request),
      );
    },
    // The other file has the same ways to be run, in the same order.
    retrials: program.retrials?.map((retrial, at) => ({
      ...retrial,
      prepare: async () => ((await launched)?.retrials?.[at] ?? retrial).prepare(),
    })),
  };
}

/** What a driver needs to know about one run. */
export function driverRequest(entry: string, request: RunRequest): Record<string, unknown> {
  const { seed, secondsAhead, steerable = false, steering, example, tests } = request;
  const batch = { isBatch: request.input !== undefined, printsMuch: printsMuch(request) };
  const chance = { seed, secondsAhead, steerable, steering };
  return { entry, ...chance, ...batch, example, tests: tests && { main: tests.main } };
}

/** The names of the tests to run may be too many for the environment, so they go in a file that the host removes. */
export function testListFile({ tests }: RunRequest): FileContents {
  return tests ? { '.gradewright-tests': JSON.stringify(tests.only ?? null) } : {};
}

/** A student's own tests and their settings are no part of the program, and could stand in for the instructor's. */
export function withoutOwnTests(
  submission: Submission,
  spec: ProgramSpec,
  { isTestFile, isSupport }: Testing,
): Submission {
  const isDropped = ({ path, bytes, isProvided }: SubmittedFile): boolean =>
    !isProvided &&
    !isNamed(path, spec.entry) &&
    (isSupport?.(path) === true || isTestFile(path, decodeLines(bytes.subarray(0, 2 ** 16))));
  return spec.instructorCode.trim() === '' && spec.suites.length === 0
    ? submission
    : { ...submission, files: submission.files.filter((file) => !isDropped(file)) };
}

/** A test may start or import the program by the assignment's name for it, so a misnamed file gets a copy of that name. */
export function copyUnderName<Content>(
  code: Record<string, Content>,
  entry: string,
  name: string,
): Record<string, Content> {
  const stem = stemOf(name);
  if (!/^[\w-]+$/.test(stem) || Object.keys(code).some((path) => stemOf(path) === stem)) return {};
  return { [folderOf(entry) + stem + baseName(entry).slice(stemOf(entry).length)]: code[entry] as Content };
}

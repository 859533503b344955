import type { Assignment } from '../assignment/load.ts';
import { programSpecs } from '../assignment/programs.ts';
import { GradewrightError } from '../core/errors.ts';
import { sourceTextOf } from '../core/notebook.ts';
import { baseName } from '../core/paths.ts';
import type { Submission } from '../core/submission.ts';
import { doesNotCompile } from '../languages/compile-errors.ts';
import type { Language } from '../languages/language.ts';
import { NoProgram, type Program, type ProgramSpec } from '../languages/program.ts';
import type { Runner } from '../languages/runner.ts';
import { shareOfTime } from '../session/timeout-budget.ts';
import { Code } from '../syntax/code.ts';
import type { SourceText } from '../syntax/node.ts';
import { type Clues, cluesIn } from './clues.ts';

/** An input that takes the solution longer than this share of the limit leaves a student too little room. */
const TIME_SHARE = 1 / 8;

export interface Exploring {
  assignment: Assignment;
  runner: Runner;
  jobs: number;
  /** Says what is being done now. */
  tell(stage: string): void;
  /** Called with the number of programs about to be tried. What it returns is called after each. */
  progress(total: number): () => void;
}

/** One program of the instructor's solution, ready to be asked, and to be built again with changes. */
export interface Solution {
  language: Language;
  spec: ProgramSpec;
  program: Program;
  /** Its own source files, the entry point first. */
  files: SourceText[];
  code?: Code;
  clues: Clues;
  /** The caller closes it. Nothing, where it does not compile. */
  changed(files: SourceText[]): Promise<Program | undefined>;
}

export async function openSolution(
  { assignment, runner }: Exploring,
  { submission, language }: { submission: Submission; language: Language },
  entry: string,
): Promise<Solution> {
  const usual = programSpecs(assignment).get(entry) ?? { ...assignment.spec, entry };
  // As a library, it builds whether or not it has a main.
  const spec = { ...usual, isLibrary: true, limits: shareOfTime(usual.limits, TIME_SHARE) };
  const prepare = (work: Submission): Promise<Program> => runner.prepare(language, work, spec, false);
  const program = await prepare(submission).catch((error: unknown) => {
    throw error instanceof NoProgram ? new GradewrightError(`The reference: ${error.message}`) : error;
  });
  if (program.compileErrors.length > 0) {
    await program.close();
    throw new GradewrightError(`${submission.name}: ${doesNotCompile(program.compileErrors).message}`);
  }
  const provided = spec.provided.map(({ path }) => baseName(path));
  const files = [...program.sources.keys()]
    .filter((path) => !provided.includes(baseName(path)) && !program.unused?.includes(path))
    .flatMap((path) => submission.files.filter((file) => file.path === path))
    .map((file) => ({ path: file.path, text: sourceTextOf(file) }));
  const code = language.grammar && (await Code.read(language.grammar, files));
  const changed: Solution['changed'] = async (others) => {
    const made = await prepare(withSources(submission, others)).catch((error: unknown) => {
      if (!(error instanceof NoProgram)) throw error;
    });
    if (made?.compileErrors.length === 0) return made;
    await made?.close();
    return undefined;
  };
  return {
    language,
    spec,
    program,
    files,
    code,
    clues: cluesIn(code, files.map(({ text }) => text).join('\n')),
    changed,
  };
}

export function withSources(submission: Submission, sources: SourceText[]): Submission {
  const files = submission.files.map((file) => {
    const text = sources.find(({ path }) => path === file.path)?.text;
    return text === undefined ? file : { ...file, bytes: Buffer.from(text) };
  });
  return { ...submission, files };
}

import { isNotebook, NOTEBOOK_EXTENSION } from '../../core/cells.ts';
import { decodeLines } from '../../core/decode.ts';
import { readText } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import { folderOf } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import type { Session } from '../../session/session.ts';
import type { Testing } from '../language.ts';
import { missingModule } from './traceback.ts';

const RUNNER = 'gradewright_notebook';

interface OtterTest {
  points?: number | null;
  suites?: { setup?: string; cases?: { code?: string; hidden?: boolean }[] }[];
}

/** The name under which a source is run and imported. */
export function scriptName(path: string): string {
  return isNotebook(path) ? `${path.slice(0, -NOTEBOOK_EXTENSION.length)}.py` : path;
}

/** A module that runs a notebook's cells as its own top level, with the code that does so. */
export function notebookModule(path: string, cells: string, seconds: number): Record<string, string> {
  const args = [path, cells, seconds].map((each) => JSON.stringify(each)).join(', ');
  return {
    [scriptName(path)]: `__import__("${RUNNER}").run(globals(), ${args})\n`,
    [`${folderOf(path)}${RUNNER}.py`]: readText(runtimeFile(`python/${RUNNER}.py`)),
  };
}

/** A cell that fails may cost nothing, and its author should still hear of it. Its message could quote a hidden input. */
export function notingFailedCells(session: Session, notes: string[]): Session {
  return {
    ...session,
    next: async () => {
      const turn = await session.next();
      for (const { cause } of turn.failedCells ?? []) {
        if (cause.kind !== 'crash' || !cause.source?.cell) continue;
        const { file, cell } = cause.source;
        const missing = missingModule(cause);
        const note = missing
          ? `Cell ${cell.number} of ${file} imports ${missing}, which is not installed here. The rest was still run.`
          : `Cell ${cell.number} of ${file} fails on its line ${cell.line}, with ${cause.error}. The cells after it were still run.`;
        if (!notes.includes(note)) notes.push(note);
      }
      return turn;
    },
  };
}

/** The doctests that Otter keeps in a notebook's metadata, as a file for each question. A case is one test. */
export function otterTests({ path, bytes }: SubmittedFile): ReturnType<NonNullable<Testing['testsCarriedBy']>> {
  if (!isNotebook(path)) return [];
  try {
    const tests: Record<string, OtterTest> = JSON.parse(decodeLines(bytes)).metadata.otter.tests;
    return Object.entries(tests).flatMap(([name, { points, suites = [] }]) => {
      const cases = suites.flatMap(({ setup = '', cases = [] }) =>
        cases.map(({ code = '', hidden = false }) => ({ code: `${setup}\n${code}`, hidden })),
      );
      return [false, true].flatMap((isHidden) => {
        const own = cases.filter(({ hidden }) => hidden === isHidden);
        if (own.length === 0) return [];
        const text = own.map(({ code }, at) => `def case_${at + 1}():\n    """\n${docstringOf(code)}\n    """\n`);
        const share = ((typeof points === 'number' ? points : 1) * own.length) / cases.length;
        return { name: `${name}${isHidden ? '_hidden' : ''}.py`, text: text.join('\n\n'), points: share, isHidden };
      });
    });
  } catch {
    // Most notebooks have no such tests.
    return [];
  }
}

function docstringOf(code: string): string {
  return code
    .trim()
    .replace(/\\|"(?="")/g, '\\$&')
    .replace(/^(?=.)/gm, '    ');
}

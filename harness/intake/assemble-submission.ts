import { reasonOf } from '../core/errors.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import { kindOf } from './file-kinds.ts';
import { type Gathered, gatherFiles } from './gather-files.ts';
import { compareText, type Item } from './item.ts';
import { Allowance } from './limits.ts';

/** Never throws: whatever stops the reading becomes the submission's `problem`. */
export async function assembleSubmission(
  name: string,
  list: () => Promise<Item[]>,
  zipDepth: number = 0,
): Promise<Submission> {
  try {
    const gathered = await gatherFiles(await list(), { prefix: '', zipDepth, allowance: new Allowance() });
    const files = withoutWrappers(gathered.files).sort((left, right) => compareText(left.path, right.path));
    const problem = problemOf(gathered);
    const notes = [...gathered.notes, ...gathered.unopened.filter((sentence) => sentence !== problem)];
    return problem === undefined ? { name, files, notes } : { name, files, notes, problem };
  } catch (error) {
    return unreadableSubmission(name, error);
  }
}

export function unreadableSubmission(name: string, error: unknown): Submission {
  return { name, files: [], notes: [], problem: `${name} cannot be read: ${reasonOf(error)}.` };
}

/** Only where no source was found: beside a program, a document is just its report or flow chart. */
function problemOf({ files, unopened, classFile }: Gathered): string | undefined {
  const paths = files.filter((file) => file.bytes.length > 0).map((file) => file.path);
  if (paths.some((path) => kindOf(path) === 'source')) return undefined;
  if (unopened.length > 0) return unopened[0];
  const compiled = classFile ?? paths.find((path) => kindOf(path) === 'jar');
  if (compiled) return `${compiled} is compiled code, and no source came with it. Send the .java files.`;
  const document = paths.find((path) => kindOf(path) === 'document');
  // A file of no known kind may be the program under a wrong name.
  if (document === undefined || paths.some((path) => kindOf(path) === 'other')) return undefined;
  return `${document} is a word-processor document, not source code. Send the program's own file, as plain text.`;
}

function withoutWrappers(files: SubmittedFile[]): SubmittedFile[] {
  const first = files[0]?.path ?? '';
  const wrapper = first.slice(0, first.indexOf('/') + 1);
  if (wrapper === '' || !files.every((file) => file.path.startsWith(wrapper))) return files;
  return withoutWrappers(files.map((file) => ({ ...file, path: file.path.slice(wrapper.length) })));
}

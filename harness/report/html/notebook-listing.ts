import stripAnsi from 'strip-ansi';
import { joinedText, notebookCellsOf } from '../../core/notebook.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { displayableExtension } from './attachments.ts';
import type { ListedCell } from './page-data.ts';

const MAX_CELLS = 1000;
const MAX_OUTPUTS = 20;
const MAX_TEXT_LENGTH = 4000;
/** For the prose and the outputs of one notebook. */
const MAX_LENGTH = 1_500_000;

/** Only plain text and pictures are taken. A notebook's HTML and scripts never reach the page. */
export function listedCells(file: SubmittedFile): ListedCell[] | undefined {
  let room = MAX_LENGTH;
  const fits = (text: string): boolean => {
    if (text.length > room) return false;
    room -= text.length;
    return true;
  };
  const clipped = (text: string): string => {
    const start = text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
    return fits(start) ? start : '…';
  };
  const shown = (output: Record<string, unknown>): { text: string } | { picture: string } => {
    const data = (output.data ?? {}) as Record<string, unknown>;
    const bytes = Buffer.from(joinedText(data['image/png'] ?? data['image/jpeg']), 'base64');
    const kind = displayableExtension(bytes);
    const picture = `data:image/${kind === 'jpg' ? 'jpeg' : kind};base64,${bytes.toString('base64')}`;
    if (kind && kind !== 'pdf' && fits(picture)) return { picture };
    const error = output.ename ? `${joinedText(output.ename)}: ${joinedText(output.evalue)}` : '';
    return { text: clipped(stripAnsi(joinedText(output.text ?? data['text/plain']) || error).trimEnd()) };
  };
  return notebookCellsOf(file)
    ?.slice(0, MAX_CELLS)
    .map(({ isCode, text, outputs }) =>
      isCode ? { outputs: outputs.slice(0, MAX_OUTPUTS).map(shown) } : { prose: clipped(text) },
    );
}

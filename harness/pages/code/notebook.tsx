import type { VNode } from 'preact';
import { CELL_MARK } from '../../core/cells.ts';
import type { ListedCell } from '../../report/html/page-data.ts';

interface Props {
  cells: ListedCell[];
  lines: string[];
  /** A line of code, with the comments under it. */
  rowAt(index: number): VNode[];
}

/** The cells in their order: prose, and code with what it showed. */
export function NotebookCells({ cells, lines, rowAt }: Props): VNode {
  const marks = lines.flatMap((text, at) => (CELL_MARK.test(text) ? [at] : []));
  let count = 0;
  const views = cells.map((cell) => {
    if ('prose' in cell) return <Prose text={cell.prose} />;
    const [mark, next = lines.length] = [marks[count], marks[++count]];
    if (mark === undefined) return null;
    return (
      <div class="cell">
        <p class="muted">Cell {count}</p>
        {lines.slice(mark + 1, next).flatMap((_, at) => rowAt(mark + 1 + at))}
        {cell.outputs.length > 0 && (
          <div class="cell-output">
            <p class="muted">Saved output</p>
            {cell.outputs.map((output) =>
              'picture' in output ? (
                <img src={output.picture} alt={`What cell ${count} drew`} />
              ) : (
                <pre>{output.text}</pre>
              ),
            )}
          </div>
        )}
      </div>
    );
  });
  return <>{views}</>;
}

/** Markdown stays text. Only its headings stand out. */
function Prose({ text }: { text: string }): VNode {
  const parts = text.split(/^#{1,6} +(.*)$/m);
  return <div class="cell-prose">{parts.map((part, at) => (at % 2 === 1 ? <strong>{part}</strong> : part))}</div>;
}

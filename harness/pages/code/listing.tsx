import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { cellPlaces } from '../../core/cells.ts';
import { plural } from '../../core/printable.ts';
import { groupBy } from '../../core/remember.ts';
import { entryKey, isLineComment } from '../../marks/entries.ts';
import { fileNamed, lineCode, type PlacedComment, placeIn } from '../../marks/line-comments.ts';
import type { ListedFile, WorkData } from '../../report/html/page-data.ts';
import { useStore } from '../hooks/context.ts';
import { useSteady } from '../hooks/steady.ts';
import { Fold } from '../parts/controls.tsx';
import { LineNote, type LinePlace, NoteEditor, newNoteKey, placesOfDrafts } from './line-note.tsx';
import { NotebookCells } from './notebook.tsx';

const MOVES: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function linesOf({ text }: ListedFile): string[] {
  return text.replace(/\n$/, '').split('\n');
}

/** The student's files, with the comments on their lines. A comment and a draft both follow their line into new work. */
export function SourceFiles({ work }: { work: WorkData }): VNode {
  const store = useStore();
  const { ledger, ownWork } = store;
  const { files, omitted, moreOmitted } = work.listing;
  const student = work.student.id;
  const own = ledger.all.filter(isLineComment).filter((comment) => comment.student === student && comment.text !== '');
  // The marker's own withdrawal may close the gap.
  const notes = useSteady(own, entryKey, (comment) => ownWork.hasMade(comment)).filter(
    ({ key, item, isGone }) => !isGone || !ownWork.hasMade(ledger.get(key) ?? item),
  );
  const [begun, setBegun] = useState(() =>
    placesOfDrafts(store.drafts.value.keys).filter((place) => place.student === student),
  );
  const [chosen, setChosen] = useState('');
  const begin = async (file: string, line: number, code: string): Promise<void> => {
    if (!(await store.hasName())) return;
    const place = { student, file, line, code };
    setBegun((before) => (before.map(newNoteKey).includes(newNoteKey(place)) ? before : [...before, place]));
    setChosen(newNoteKey(place));
  };
  const nowAt = (place: LinePlace): PlacedComment | undefined => {
    const file = fileNamed(place.file, files);
    return placeIn(file && { path: file.path, lines: linesOf(file) }, place);
  };
  const editors = begun.map((place) => {
    const [key, at] = [newNoteKey(place), nowAt(place)];
    const close = (): void => setBegun((before) => before.filter((other) => other !== place));
    return {
      at,
      view: (
        <NoteEditor key={key} draftKey={key} place={{ ...place, ...at }} takesFocus={chosen === key} onClose={close} />
      ),
    };
  });
  const written = notes
    .map((row) => ({ row, at: nowAt(row.item) }))
    .map(({ row, at }) => ({ at, view: <LineNote key={row.key} row={row} isAstray={!at} /> }));
  const byPlace = groupBy([...written, ...editors], ({ at }) => (at ? `${at.line} ${at.file}` : ''));
  const viewsAt = (place: string): VNode[] => byPlace.get(place)?.map(({ view }) => view) ?? [];
  return (
    <>
      <h2>
        Source <small class="muted">Choose a line's number to comment on it.</small>
      </h2>
      {byPlace.has('') && (
        <div class="callout review">
          <p>
            These comments are on lines that are not shown here. The student gets only those whose line is still in
            their work.
          </p>
          {viewsAt('')}
        </div>
      )}
      {files.map((file) => (
        <FileListing key={file.path} file={file} under={(line) => viewsAt(`${line} ${file.path}`)} onChoose={begin} />
      ))}
      {files.length + omitted.length === 0 && <p class="muted">No files could be read.</p>}
      {omitted.length > 0 && (
        <p class="muted names">
          Not shown here:{' '}
          {omitted.map((path) => (
            <code key={path}>{path}</code>
          ))}
          {moreOmitted > 0 && ` and ${moreOmitted} more`}
        </p>
      )}
    </>
  );
}

interface FileProps {
  file: ListedFile;
  under(line: number): VNode[];
  onChoose(file: string, line: number, code: string): void;
}

function FileListing({ file, under, onChoose }: FileProps): VNode {
  const lines = useMemo(() => linesOf(file), [file]);
  const places = useMemo(() => (file.cells ? cellPlaces(lines) : []), [file]);
  // Made once, so that a mark does not cost a comparison of every line.
  const rows = useMemo(
    () =>
      lines.map((text, at) => (
        <div class="line" key={at}>
          <button
            type="button"
            aria-label={
              places[at]
                ? `Comment on line ${places[at].line} of cell ${places[at].number}`
                : `Comment on line ${at + 1}`
            }
            tabIndex={at === (file.cells ? 1 : 0) ? 0 : -1}
            onClick={() => onChoose(file.path, at + 1, lineCode(text))}
            onKeyDown={moveByArrows}
          >
            {places[at]?.line ?? at + 1}
          </button>
          <code>{text}</code>
        </div>
      )),
    [file],
  );
  const rowAt = (at: number): VNode[] => [rows[at] as VNode, ...under(at + 1)];
  const withNotes = rows.flatMap((_, at) => rowAt(at));
  const summary = (
    <>
      <code>{file.path}</code>
      <span class="muted">
        {file.isCut && 'cut short after '}
        {file.cells ? plural(places.at(-1)?.number ?? 0, 'code cell') : plural(rows.length, 'line')}
      </span>
    </>
  );
  return (
    <Fold class="card file" summary={summary} startsOpen={file.isSource || withNotes.length > rows.length}>
      <div class="source">
        {file.cells ? <NotebookCells cells={file.cells} lines={lines} rowAt={rowAt} /> : withNotes}
      </div>
    </Fold>
  );
}

/** Tab stops at a file once, and the arrows go from line to line. */
function moveByArrows(event: KeyboardEvent): void {
  const [button, step] = [event.currentTarget as HTMLElement, MOVES[event.key]];
  if (!step) return;
  event.preventDefault();
  const numbers = [...(button.closest('.source')?.querySelectorAll<HTMLElement>('.line > button') ?? [])];
  numbers[numbers.indexOf(button) + step]?.focus();
}

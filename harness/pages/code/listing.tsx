import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { plural } from '../../core/printable.ts';
import { groupBy } from '../../core/remember.ts';
import { entryKey, isLineComment } from '../../marks/entries.ts';
import { fileNamed, lineCode, placeIn } from '../../marks/line-comments.ts';
import type { LineComment } from '../../marks/mark.ts';
import type { ListedFile, WorkData } from '../../report/html/page-data.ts';
import { useStore } from '../hooks/context.ts';
import { type SteadyRow, useSteady } from '../hooks/steady.ts';
import { Fold } from '../parts/controls.tsx';
import { LineNote, type LinePlace, NoteEditor, newNoteKey } from './line-note.tsx';

const MOVES: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function linesOf({ text }: ListedFile): string[] {
  return text.replace(/\n$/, '').split('\n');
}

/** The student's files, with the comments on their lines. */
export function SourceFiles({ work }: { work: WorkData }): VNode {
  const { ledger, ownWork } = useStore();
  const { files, omitted, moreOmitted } = work.listing;
  const own = ledger.all
    .filter(isLineComment)
    .filter(({ student, text }) => student === work.student.id && text !== '');
  // The marker's own withdrawal may close the gap.
  const notes = useSteady(own, entryKey, (comment) => ownWork.hasMade(comment)).filter(
    ({ key, item, isGone }) => !isGone || !ownWork.hasMade(ledger.get(key) ?? item),
  );
  const byPlace = groupBy(notes, ({ item }) => {
    const file = fileNamed(item.file, files);
    const placed = placeIn(file && { path: file.path, lines: linesOf(file) }, item);
    return placed ? `${placed.line} ${placed.file}` : '';
  });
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
          {byPlace.get('')?.map((row) => (
            <LineNote key={row.key} row={row} isAstray />
          ))}
        </div>
      )}
      {files.map((file) => (
        <FileListing
          key={file.path}
          student={work.student.id}
          file={file}
          notesOn={(line) => byPlace.get(`${line} ${file.path}`)}
        />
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
  student: string;
  file: ListedFile;
  notesOn(line: number): SteadyRow<LineComment>[] | undefined;
}

function FileListing({ student, file, notesOn }: FileProps): VNode {
  const store = useStore();
  const lines = useMemo(() => linesOf(file), [file]);
  const placeOf = (line: number): LinePlace => ({
    student,
    file: file.path,
    line,
    code: lineCode(lines[line - 1] ?? ''),
  });
  const [opened, setOpened] = useState(() =>
    lines.map((_, at) => at + 1).filter((line) => store.drafts.value.has(newNoteKey(placeOf(line)))),
  );
  const [chosen, setChosen] = useState(0);
  const open = async (line: number): Promise<void> => {
    if (!(await store.hasName())) return;
    setOpened((before) => [...before, line]);
    setChosen(line);
  };
  const close = (line: number): void => setOpened((before) => before.filter((other) => other !== line));
  // Made once, so that a mark does not cost a comparison of every line.
  const rows = useMemo(
    () =>
      lines.map((text, at) => (
        <div class="line" key={at}>
          <button
            type="button"
            aria-label={`Comment on line ${at + 1}`}
            tabIndex={at === 0 ? 0 : -1}
            onClick={() => open(at + 1)}
            onKeyDown={moveByArrows}
          >
            {at + 1}
          </button>
          <code>{text}</code>
        </div>
      )),
    [lines],
  );
  const hasNotes = lines.some((_, at) => notesOn(at + 1)) || opened.length > 0;
  const summary = (
    <>
      <code>{file.path}</code>
      <span class="muted">
        {file.isCut && 'cut short after '}
        {plural(lines.length, 'line')}
      </span>
    </>
  );
  return (
    <Fold class="card file" summary={summary} startsOpen={file.isSource || hasNotes}>
      <div class="source">
        {rows.flatMap((row, at) => [
          row,
          ...(notesOn(at + 1) ?? []).map((note) => <LineNote key={note.key} row={note} />),
          ...(opened.includes(at + 1)
            ? [
                <NoteEditor
                  key={`new ${at}`}
                  place={placeOf(at + 1)}
                  takesFocus={chosen === at + 1}
                  onClose={() => close(at + 1)}
                />,
              ]
            : []),
        ])}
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

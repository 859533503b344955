import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { entryKey, lineCommentId } from '../../marks/entries.ts';
import type { LineComment } from '../../marks/mark.ts';
import { useStore } from '../hooks/context.ts';
import { useDraft } from '../hooks/draft.ts';
import { submitOnEnter } from '../hooks/keys.ts';
import type { SteadyRow } from '../hooks/steady.ts';
import { Button, ConfirmForm, Submit } from '../parts/controls.tsx';
import { newId } from '../store/browser-storage.ts';

export type LinePlace = Pick<LineComment, 'student' | 'file' | 'line' | 'code'>;

const NEW_NOTE = 'new line ';

export function newNoteKey({ student, file, line, code }: LinePlace): string {
  return NEW_NOTE + JSON.stringify({ student, file, line, code });
}

/** Where the drafts among these keys were begun. */
export function placesOfDrafts(keys: string[]): LinePlace[] {
  return keys.filter((key) => key.startsWith(NEW_NOTE)).map((key) => JSON.parse(key.slice(NEW_NOTE.length)));
}

/** It keeps its key, whoever signs it next. */
function reworded(comment: LineComment, text: string): LineComment {
  return { ...comment, id: lineCommentId(comment), text };
}

export function LineNote({
  row: { key, item, isGone },
  isAstray,
}: {
  row: SteadyRow<LineComment>;
  isAstray?: boolean;
}): VNode {
  const store = useStore();
  const [editing, setEditing] = useState<'resumed' | 'chosen' | undefined>(
    store.drafts.value.has(key) ? 'resumed' : undefined,
  );
  if (editing)
    return (
      <NoteEditor
        draftKey={key}
        place={item}
        comment={item}
        takesFocus={editing === 'chosen'}
        onClose={() => setEditing(undefined)}
      />
    );
  return (
    <div class={isGone ? 'note gone' : 'note'}>
      <p class="message">
        {isAstray && (
          <code>
            {item.file}:{item.line}{' '}
          </code>
        )}
        {item.text}
      </p>
      <p class="muted">
        {item.by}{' '}
        <Button class="link" label="Edit this comment" isOff={isGone} onPress={() => setEditing('chosen')}>
          Edit
        </Button>{' '}
        <Button
          class="link"
          label="Delete this comment"
          isOff={isGone}
          onPress={() => store.confirm([reworded(item, '')], { [key]: item.at })}
        >
          Delete
        </Button>
        {store.ledger.isUnsent(key) && (store.link.failure.value ? ' Not saved yet.' : ' Saving…')}
      </p>
    </div>
  );
}

interface EditorProps {
  draftKey: string;
  place: LinePlace;
  /** The one that is being changed. */
  comment?: LineComment;
  takesFocus: boolean;
  onClose(): void;
}

export function NoteEditor({ draftKey, place, comment, takesFocus, onClose }: EditorProps): VNode {
  const store = useStore();
  const [draft, setDraft] = useDraft<{ text: string; over?: string }>(draftKey);
  const [opened] = useState({ text: comment?.text ?? '', over: comment?.at });
  const { text, over } = draft ?? opened;
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) field.current?.focus();
  }, [takesFocus]);
  const close = (): void => {
    setDraft(undefined);
    onClose();
  };
  const keep = async (): Promise<void> => {
    if (text.trim() === '') return field.current?.focus();
    const entry = comment ? reworded(comment, text.trim()) : { ...place, id: newId(), text: text.trim() };
    if ((await store.confirm([entry], comment ? { [entryKey(comment)]: over } : {})) !== 'cancelled') close();
  };
  return (
    <ConfirmForm class="note" onConfirm={keep}>
      <label>
        Comment on line {place.line}, for the student
        <textarea
          ref={field}
          rows={2}
          value={text}
          onInput={({ currentTarget }) => setDraft({ text: currentTarget.value, over })}
          onKeyDown={submitOnEnter}
        />
      </label>
      <p class="actions">
        <Submit>Keep comment</Submit>
        <Button onPress={close}>Cancel</Button>
      </p>
    </ConfirmForm>
  );
}

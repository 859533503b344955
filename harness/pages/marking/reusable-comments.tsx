import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { reusableKey } from '../../marks/entries.ts';
import type { ReusableComment } from '../../marks/mark.ts';
import { useStore } from '../hooks/context.ts';
import { useDraft } from '../hooks/draft.ts';
import { useSteady } from '../hooks/steady.ts';
import { Button, ConfirmForm, deductionIn, Submit } from '../parts/controls.tsx';
import { newId } from '../store/browser-storage.ts';
import { catchTyping, focusScore } from './score-focus.ts';
import type { Marking } from './use-marking.ts';

interface CommentDraft {
  text: string;
  deduction: string;
  isForAll: boolean;
  over?: string;
}

/** The reusable comments of a form: a box to tick for each, and a way to write, change or delete one. */
export function ReusableComments({
  marking,
  scoreBox,
}: {
  marking: Marking;
  scoreBox: RefObject<HTMLInputElement | null>;
}): VNode {
  const store = useStore();
  const { ledger, ownWork } = store;
  const {
    draft,
    targets: [{ check }],
  } = marking;
  const offered = ledger.comments.filter(
    (comment) =>
      comment.text !== '' &&
      (draft.uses.includes(comment.id) || (!comment.retired && (comment.check ?? check) === check)),
  );
  const rows = useSteady(
    offered,
    ({ id }) => id,
    (comment) => ownWork.hasMade(comment) || draft.uses.includes(comment.id),
  ).filter(({ item, isGone }) => !isGone || !ownWork.hasMade(ledger.get(reusableKey(item.id)) ?? item));
  const draftKeyOf = (comment?: ReusableComment): string =>
    comment ? reusableKey(comment.id) : `new comment ${check}`;
  const [editing, setEditing] = useState(() =>
    [undefined, ...offered]
      .map((comment) => ({ comment, isChosen: false }))
      .find(({ comment }) => store.drafts.value.has(draftKeyOf(comment))),
  );
  const close = (made?: Pick<ReusableComment, 'id' | 'deduction'>): void => {
    if (made) marking.toggle(made, true);
    setEditing(undefined);
    focusScore(scoreBox);
  };
  return (
    <fieldset class="reusable" aria-label="Reusable comments" onKeyDown={(event) => catchTyping(event, scoreBox)}>
      <ul>
        {rows.map(({ key, item, isGone }) => (
          <li key={key} class={isGone ? 'gone' : undefined}>
            <label title={item.by && `By ${item.by}`}>
              <input
                type="checkbox"
                checked={draft.uses.includes(item.id)}
                disabled={isGone}
                onChange={({ currentTarget }) => marking.toggle(item, currentTarget.checked)}
                onClick={({ detail }) => detail > 0 && focusScore(scoreBox)}
              />
              {item.deduction > 0 ? `${item.text} (−${item.deduction})` : item.text}
            </label>
            <Button class="link" isOff={isGone} onPress={() => setEditing({ comment: item, isChosen: true })}>
              Edit
            </Button>
          </li>
        ))}
      </ul>
      {editing ? (
        <CommentEditor
          key={draftKeyOf(editing.comment)}
          draftKey={draftKeyOf(editing.comment)}
          check={check}
          {...editing}
          onClose={close}
        />
      ) : (
        <Button class="link" onPress={() => setEditing({ comment: undefined, isChosen: true })}>
          New reusable comment
        </Button>
      )}
    </fieldset>
  );
}

interface EditorProps {
  draftKey: string;
  check: string;
  comment: ReusableComment | undefined;
  /** False where it opens by itself, for a draft. */
  isChosen: boolean;
  /** It is given a comment that is new. */
  onClose(made?: Pick<ReusableComment, 'id' | 'deduction'>): void;
}

function CommentEditor({ draftKey, check, comment, isChosen, onClose }: EditorProps): VNode {
  const store = useStore();
  const [typed, setDraft] = useDraft<CommentDraft>(draftKey);
  const draft = typed ?? {
    text: comment?.text ?? '',
    deduction: String(comment?.deduction ?? ''),
    isForAll: comment !== undefined && !comment.check,
    over: comment?.at,
  };
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (isChosen) field.current?.focus();
  }, [isChosen]);
  const deduction = deductionIn(draft.deduction);
  const close = (made?: Pick<ReusableComment, 'id' | 'deduction'>): void => {
    setDraft(undefined);
    onClose(made);
  };
  const save = async (entry: Omit<ReusableComment, 'at' | 'by'>): Promise<void> => {
    const choice = await store.confirm([entry], { [reusableKey(entry.id)]: draft.over });
    if (choice !== 'cancelled') close(comment ? undefined : entry);
  };
  const keep = (): unknown =>
    draft.text.trim() === '' || deduction === undefined
      ? field.current?.focus()
      : save({
          id: comment?.id ?? newId(),
          text: draft.text.trim(),
          deduction,
          check: draft.isForAll ? undefined : check,
        });
  const retire = ({ id, text, deduction: points, check: own }: ReusableComment): unknown =>
    save({ id, text, deduction: points, check: own, retired: true });
  return (
    <ConfirmForm class="comment-editor" onConfirm={keep} onKeyDown={(event) => event.stopPropagation()}>
      <label>
        Reusable comment{' '}
        <input
          ref={field}
          name="text"
          value={draft.text}
          onInput={({ currentTarget }) => setDraft({ ...draft, text: currentTarget.value })}
        />
      </label>
      <label>
        Points off{' '}
        <input
          name="deduction"
          inputMode="decimal"
          value={draft.deduction}
          aria-invalid={deduction === undefined}
          onInput={({ currentTarget }) => setDraft({ ...draft, deduction: currentTarget.value })}
        />
      </label>
      <label class="tick">
        <input
          type="checkbox"
          checked={draft.isForAll}
          onChange={({ currentTarget }) => setDraft({ ...draft, isForAll: currentTarget.checked })}
        />{' '}
        Offer it for every check
      </label>
      <p class="actions">
        <Submit>Keep comment</Submit>
        <Button onPress={() => close()}>Cancel</Button>
        {comment && (
          <Button title="The marks that use it keep it" onPress={() => retire(comment)}>
            Delete
          </Button>
        )}
      </p>
    </ConfirmForm>
  );
}

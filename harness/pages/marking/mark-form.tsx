import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useStore } from '../hooks/context.ts';
import { submitOnEnter } from '../hooks/keys.ts';
import { Button, ConfirmForm, Submit } from '../parts/controls.tsx';
import { PERCENT, scoreIn } from './mark-draft.ts';
import { MarkState, StaleNote } from './mark-state.tsx';
import { ReusableComments } from './reusable-comments.tsx';
import { catchTyping, focusScore } from './score-focus.ts';
import type { Marking } from './use-marking.ts';

interface MarkFormProps {
  marking: Marking;
  scoreBox: RefObject<HTMLInputElement | null>;
  /** Why no mark can be given here just now. */
  obstacle?: string;
  onGiven?(): void;
  /** For the arrow keys. */
  onStep?(step: number): void;
  /** More buttons. */
  children?: ComponentChildren;
}

export function MarkForm({ marking, scoreBox, obstacle, onGiven, onStep, children }: MarkFormProps): VNode {
  const { ledger } = useStore();
  const { draft, range, targets, edit } = marking;
  const commentBox = useRef<HTMLTextAreaElement>(null);
  // An F or a Z may turn out to start a word, so it is kept out of the draft.
  const [letter, setLetter] = useState('');
  const [handedOver, setHandedOver] = useState(0);
  const toComment = (): void => {
    commentBox.current?.focus({ preventScroll: true });
    commentBox.current?.setSelectionRange(draft.comment.length, draft.comment.length);
  };
  useLayoutEffect(() => {
    if (handedOver > 0) toComment();
  }, [handedOver]);

  const writeOn = (words: string): void => {
    const start = (letter + words).trimStart();
    setLetter('');
    if (start !== '') edit({ comment: draft.comment + (/\S$/.test(draft.comment) ? ' ' : '') + start });
    setHandedOver(handedOver + 1);
  };
  const typeScore = (event: InputEvent): void => {
    const { value } = event.currentTarget as HTMLInputElement;
    const typed = event.data ?? '';
    if (/^[fz]$/i.test(value) && letter === '') setLetter(value);
    else if (typed !== '' && (letter !== '' || /[^\d.,-]/.test(typed))) writeOn(typed);
    else if (letter !== '') setLetter('');
    else edit({ score: value });
  };
  const keepLetter = (): void => {
    if (letter === '') return;
    edit({ score: letter.toUpperCase() });
    setLetter('');
  };
  const onScoreKey = (event: KeyboardEvent): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step && onStep) {
      event.preventDefault();
      keepLetter();
      onStep(step);
    } else if (event.key === 'Dead' || event.key === 'Process') writeOn('');
    else if (event.key === 'Tab') keepLetter();
  };
  const give = async (score: string | undefined = letter || undefined): Promise<void> => {
    if (obstacle) return;
    const choice = await marking.confirm({ score });
    if (choice && choice !== 'cancelled') setLetter('');
    focusScore(scoreBox);
    if (choice === 'given') onGiven?.();
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') focusScore(scoreBox);
    else catchTyping(event, scoreBox);
  };
  const score = letter || draft.score;
  const isWrong = marking.isInvalid || (!/^-?$/.test(score) && scoreIn(score, range) === undefined);
  const bounds = range.min < 0 ? `from ${range.min} to ${range.max}` : `out of ${range.max}`;
  const hasMark = targets.some((target) => (ledger.markOf(target)?.score ?? null) !== null);
  return (
    <div class="mark-form">
      <StaleNote marking={marking} />
      <ConfirmForm onConfirm={() => give()} onKeyDown={onKey}>
        <label class="score">
          Score
          <span>
            <input
              ref={scoreBox}
              name="score"
              inputMode="decimal"
              size={5}
              value={score}
              aria-invalid={isWrong}
              onInput={typeScore}
              onKeyDown={onScoreKey}
              onFocusOut={({ relatedTarget }) => relatedTarget && keepLetter()}
            />{' '}
            <span class="muted">{range === PERCENT ? "% of each check's points" : bounds}</span>
          </span>
        </label>
        <label>
          Comment for the student
          <textarea
            ref={commentBox}
            name="comment"
            rows={2}
            value={draft.comment}
            onInput={({ currentTarget }) => edit({ comment: currentTarget.value })}
            onKeyDown={submitOnEnter}
          />
        </label>
        <div class="actions">
          <Submit>Give mark</Submit>
          <Button name="full" label="Full marks" onPress={() => give('f')}>
            Full
          </Button>
          <Button name="zero" onPress={() => give('z')}>
            Zero
          </Button>
          <Button name="withdraw" isOff={!hasMark} onPress={marking.withdraw}>
            Withdraw
          </Button>
          {children}
        </div>
      </ConfirmForm>
      <MarkState marking={marking} score={score} isWrong={isWrong} obstacle={obstacle} />
      {range !== PERCENT && <ReusableComments marking={marking} scoreBox={scoreBox} />}
    </div>
  );
}

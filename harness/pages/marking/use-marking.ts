import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { roundPoints } from '../../core/result.ts';
import { isMark, reusableKey } from '../../marks/entries.ts';
import {
  LATE_CHECK,
  type Mark,
  markKey,
  type ReusableComment,
  type ScoreRange,
  WHOLE_SUBMISSION,
} from '../../marks/mark.ts';
import type { MarkTarget } from '../../marks/standing.ts';
import { useStore } from '../hooks/context.ts';
import { useDraft } from '../hooks/draft.ts';
import type { MarkerChoice } from '../store/store.ts';
import {
  type MarkDraft,
  markFor,
  PERCENT,
  rangeOfTargets,
  scoreIn,
  startingDraft,
  type Targets,
} from './mark-draft.ts';

const RESTORED = new WeakSet<Mark>();

export interface Marking {
  targets: Targets;
  range: ScoreRange;
  /** What the fields hold. */
  draft: MarkDraft;
  isEdited: boolean;
  /** The mark that the form started from. Another marker's later one never takes its place unasked. */
  shown: Mark | undefined;
  /** Set where a total would keep this mark from counting. */
  total: Mark | undefined;
  /** Set from a confirmation with no valid score until the next change. */
  isInvalid: boolean;
  edit(change: Partial<MarkDraft>): void;
  toggle(comment: Pick<ReusableComment, 'id' | 'deduction'>, isOn: boolean): void;
  /** `others` get the same mark. With no choice, the form's contents could not be given. */
  confirm(options?: { score?: string; others?: MarkTarget[] }): Promise<MarkerChoice | undefined>;
  withdraw(): Promise<void>;
  discard(): void;
}

/** The state of a form that marks one target or many. */
export function useMarking(draftKey: string, targets: Targets): Marking {
  const store = useStore();
  const { ledger, ownWork } = store;
  const [target] = targets;
  const isOne = targets.length === 1;
  const range = rangeOfTargets(targets);
  const [typed, setTyped] = useDraft<MarkDraft>(draftKey);
  const [isInvalid, setInvalid] = useState(false);
  const current = isOne ? ledger.markOf(target) : undefined;
  const start = (mark: Mark | undefined): { shown?: Mark; draft: MarkDraft } => ({
    shown: mark,
    draft: isOne ? startingDraft(target, mark, ledger) : { score: '', comment: '', uses: [], seen: {} },
  });
  const opened = useRef(start(current));
  // The form follows what this tab does, and goes back from a mark of its own that was refused.
  const isOwn = (mark: Mark | undefined): boolean => mark !== undefined && ownWork.hasMade(mark);
  const wasRefused = store.outbox.refused.some(({ entries }) =>
    entries.some(({ at }) => at === opened.current.shown?.at),
  );
  if (current?.at !== opened.current.shown?.at && (isOwn(current) || wasRefused)) opened.current = start(current);
  const draft = typed ?? opened.current.draft;
  const totalOver = (each: MarkTarget): Mark | undefined =>
    each.check === WHOLE_SUBMISSION || each.check === LATE_CHECK ? undefined : ledger.totalOf(each);
  const total = isOne ? totalOver(target) : undefined;

  // What was written with a mark comes back as a draft when that mark is undone.
  const undone = store.undone.value;
  useLayoutEffect(() => {
    const [mark, other] = undone?.entries ?? [];
    if (!mark || other || !isMark(mark) || markKey(mark) !== draftKey || mark.comment === '' || RESTORED.has(mark))
      return;
    RESTORED.add(mark);
    if (!typed) setTyped({ ...startingDraft(target, mark, ledger), seen: { [draftKey]: current?.at } });
  }, [undone]);

  const edit = (change: Partial<MarkDraft>): void => {
    setInvalid(false);
    setTyped({ ...draft, ...change });
  };
  const discard = (): void => {
    opened.current = start(isOne ? ledger.markOf(target) : undefined);
    setInvalid(false);
    setTyped(undefined);
  };
  const toggle: Marking['toggle'] = ({ id, deduction }, isOn) =>
    edit({
      // With no score yet, a deduction comes off full marks.
      score: isOn && deduction > 0 && draft.score.trim() === '' ? String(range.max) : draft.score,
      uses: [...draft.uses.filter((other) => other !== id), ...(isOn ? [id] : [])],
      seen: { ...draft.seen, [reusableKey(id)]: ledger.get(reusableKey(id))?.at },
    });
  const confirm: Marking['confirm'] = async ({ score: text = draft.score, others = [] } = {}) => {
    const score = scoreIn(text, range);
    setInvalid(score === undefined);
    if (score === undefined || total) return undefined;
    // Full marks leave only the deductions that have just been ticked.
    const isLifted = (id: string): boolean =>
      /^f$/i.test(text) &&
      opened.current.draft.uses.includes(id) &&
      ledger.comments.some((each) => each.id === id && each.deduction > 0);
    const given = { comment: draft.comment.trim(), uses: draft.uses.filter((id) => !isLifted(id)) };
    const marks = [...targets, ...others]
      .filter((each) => !totalOver(each))
      .map((each) =>
        markFor(each, { ...given, score: range === PERCENT ? roundPoints((score * each.max) / PERCENT.max) : score }),
      );
    const choice = await store.confirm(marks, draft.seen);
    if (choice !== 'cancelled') discard();
    return choice;
  };
  const withdraw = async (): Promise<void> => {
    const marked = targets.filter((each) => (ledger.markOf(each)?.score ?? null) !== null);
    const seen = { [markKey(target)]: opened.current.shown?.at };
    await store.confirm(
      marked.map((each) => markFor(each, { score: null, comment: '' })),
      seen,
    );
  };
  return {
    targets,
    range,
    draft,
    isEdited: typed !== undefined,
    shown: opened.current.shown,
    total,
    isInvalid,
    edit,
    toggle,
    confirm,
    withdraw,
    discard,
  };
}

/** What a form says of its mark. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../../core/printable.ts';
import { entryKey, isWithdrawal, reusableKey } from '../../marks/entries.ts';
import { markKey, withComments } from '../../marks/mark.ts';
import { changeSince, pointsOf } from '../../marks/standing.ts';
import { useStore } from '../hooks/context.ts';
import { Button, Scroller } from '../parts/controls.tsx';
import type { Store } from '../store/store.ts';
import { authorInWords, decisionInWords, entriesInWords } from '../store/words.ts';
import { decidedScore, scoreIn } from './mark-draft.ts';
import type { Marking } from './use-marking.ts';

const CHANGED = { submission: 'The submission', points: 'The points', verdict: "The grader's verdict" };

type Sentence = [tone: 'short' | 'waiting' | 'given' | 'muted', text: string | false | undefined];

/** Why the mark that the form opened with no longer counts. It stays once that is settled, so that the form does not move. */
export function StaleNote({ marking: { shown, targets } }: { marking: Marking }): VNode | null {
  const { comments } = useStore().ledger;
  const [[target], [mark]] = [targets, useState(shown)];
  const change = mark && changeSince(mark, target, comments);
  if (!change) return null;
  const { outOf = target.max } = mark;
  const got = `${pointsOf(mark, target, comments)}${outOf === target.max ? '' : ` out of ${outOf}`}`;
  const said = mark.comment && `, with “${mark.comment}”`;
  const decided = decidedScore(target);
  const confirm = outOf === target.max ? 'Enter confirms that mark.' : `Give a score out of ${target.max}.`;
  return (
    <p class={mark === shown ? 'callout review stale' : 'callout stale gone'}>
      {CHANGED[change]} changed after it got {got}
      {mark.by && ` from ${mark.by}`}
      {said}. {decided === undefined ? confirm : `The grader now gives ${decided}.`}
    </p>
  );
}

interface StateProps {
  marking: Marking;
  score: string;
  isWrong: boolean;
  obstacle?: string;
}

/** Its height is fixed, so that news moves nothing. */
export function MarkState(props: StateProps): VNode {
  const store = useStore();
  const [refused] = store.outbox.refused;
  return (
    <Scroller class="state" label="The state of the mark">
      <p role="status">
        {[...troubles(store, props), ...standing(store, props)].map(
          ([tone, text]) => text && <span class={tone}>{text} </span>,
        )}
        {props.marking.isEdited && (
          <Button class="link" onPress={props.marking.discard}>
            Discard the draft
          </Button>
        )}{' '}
        {refused && !refused.refusal?.why && (
          <Button class="link" onPress={() => store.reconsider(refused)}>
            Choose…
          </Button>
        )}
      </p>
    </Scroller>
  );
}

function troubles(store: Store, { marking: { range, total }, isWrong, obstacle }: StateProps): Sentence[] {
  const { outbox, link } = store;
  const unsent = link.failure.value ? outbox.waiting.flatMap(({ entries }) => entries).length : 0;
  const [refused] = outbox.refused;
  return [
    ['short', isWrong && `Type a score from ${range.min} to ${range.max}.`],
    ['short', obstacle],
    [
      'short',
      total &&
        `${authorInWords(store, total)} gave the whole submission ${decisionInWords(store, total)}, so no mark counts here.`,
    ],
    ['short', unsent > 0 && `Not saved yet: ${plural(unsent, 'mark')} will be sent when the desk is back.`],
    [
      'short',
      refused &&
        `Not saved: ${entriesInWords(store, refused.entries)}. ${refused.refusal?.why ?? 'It was changed elsewhere first.'}`,
    ],
  ];
}

function standing(store: Store, { marking, score: typed }: StateProps): Sentence[] {
  const { ledger, link, ownWork, marker } = store;
  const { targets, draft, range, isEdited, total } = marking;
  const [target] = targets;
  if (total) return [];
  const score = scoreIn(typed, range);
  const final = score !== undefined && withComments({ ...draft, score }, ledger.comments, range).score;
  const isTyped = isEdited || typed !== draft.score;
  const enter: Sentence = ['muted', isTyped && (final === false ? 'A draft.' : `A draft: Enter gives ${final}.`)];
  if (targets.some((each) => ledger.isUnsent(markKey(each))))
    return [['muted', !link.failure.value && 'Saving…'], enter];
  if (targets.length > 1) {
    const marked = targets.filter((each) => ledger.scoreOf(each) !== undefined).length;
    const students = plural(new Set(targets.map(({ student }) => student)).size, 'student');
    return [marked === targets.length ? ['given', `Marked ${students}.`] : ['muted', `This marks ${students}.`], enter];
  }
  const mark = ledger.markOf(target);
  const points = ledger.scoreOf(target);
  const reworded = draft.uses
    .flatMap((id) => ledger.get(reusableKey(id)) ?? [])
    .find((each) => each.at !== draft.seen[entryKey(each)] && !ownWork.hasMade(each));
  const news: Sentence = ['waiting', reworded && `${authorInWords(store, reworded)} has changed a ticked comment.`];
  if (mark && mark.at !== draft.seen[markKey(target)] && !ownWork.hasMade(mark))
    return [
      [
        'waiting',
        `${authorInWords(store, mark)} has ${isWithdrawal(mark) ? 'withdrawn the mark' : `given this ${decisionInWords(store, mark)}`}.`,
      ],
      news,
      enter,
    ];
  if (points !== undefined)
    return [
      ['given', `Marked ${points} / ${target.max}${mark?.by && mark.by !== marker.value ? ` by ${mark.by}` : ''}.`],
      news,
      enter,
    ];
  const decided = decidedScore(target);
  const grader =
    decided === undefined
      ? target.suggested !== undefined && `The grader suggests ${target.suggested}.`
      : `The grader gives ${decided}.`;
  return [['muted', 'Not marked.'], ['muted', grader], news, enter];
}

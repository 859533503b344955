import { quoted } from '../../core/answers.ts';
import { type Clues, signedNumbersIn } from '../clues.ts';
import { kindOfAnswer, messagesIn } from '../search/answers.ts';
import type { Attempt } from '../surface.ts';
import { MORE } from '../values/form.ts';
import { type Aim, aim, WEIGHT } from './aim.ts';

/** In a program with state, what matters is which step follows which, and how often one is taken. */
export function stepAims(attempt: Attempt, clues: Clues): Aim[] {
  const { picks, outcome } = attempt;
  const steps = outcome.replies.flatMap((reply, line) => {
    const [first] = messagesIn(reply, attempt, clues);
    const key = picks.findLast(
      (pick) => pick.line <= line && pick.slot.kind === 'choice' && pick.value !== MORE,
    )?.value;
    const goesOn =
      !outcome.steps &&
      line + 1 < outcome.replies.length &&
      !picks.some((pick) => pick.line === line + 1 && pick.slot.kind === 'choice' && pick.slot.gate);
    return first && !goesOn
      ? [{ id: `${key} ${kindOfAnswer([reply], attempt, clues)}`, shown: quoted(first.line), line }]
      : [];
  });
  const seen = (line: number): number[] => outcome.replies.slice(0, line).flatMap(signedNumbersIn);
  return steps.flatMap(({ id, shown, line }, at) => {
    const earlier = steps.slice(0, at);
    const [last, before] = earlier.toReversed();
    const times = earlier.filter((step) => step.id === id).length + 1;
    const typed = picks.filter(
      (pick) => pick.line <= line && pick.line > (last?.line ?? -1) && pick.slot.kind !== 'choice',
    );
    const isKnown = typed.some(
      ({ value }) =>
        picks.some((pick) => pick.line <= (last?.line ?? -1) && pick.slot.kind !== 'choice' && pick.value === value) ||
        seen(line).includes(Number(value)),
    );
    return [
      aim(WEIGHT.pattern, last ? `${shown} after ${last.shown}` : `${shown} at the start`, `${last?.id} > ${id}`),
      aim(
        WEIGHT.pattern,
        times > 1 ? `${shown} after ${times - 1} like it` : `prints ${shown}`,
        `${Math.min(times, 4)} times ${id}`,
      ),
      aim(WEIGHT.mixture, `${shown} for a value that has ${isKnown ? '' : 'not '}come up before`, `${isKnown} ${id}`),
      ...earlier.map((step) => aim(WEIGHT.mixture, `${shown} some time after ${step.shown}`, `${step.id} >> ${id}`)),
      ...(last && before
        ? [aim(WEIGHT.detail / 2, `${shown} after ${last.shown}`, `${before.id} > ${last.id} > ${id}`)]
        : []),
    ];
  });
}

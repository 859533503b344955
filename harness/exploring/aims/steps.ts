/** In a program with state, what matters is which step follows which, and how often one is taken. */
import { quoted } from '../../core/answers.ts';
import { type Clues, signedNumbersIn } from '../clues.ts';
import { kindOfAnswer, messagesIn } from '../search/answers.ts';
import type { TriedInput } from '../surface.ts';
import { isMenuGate, MORE, type Picked } from '../values/form.ts';
import { type Aim, aim, WEIGHT } from './aim.ts';

/** One round of a menu, or one line of an example. */
export interface Step {
  /** Steps with the same option and the same messages are of one kind. */
  kind: string;
  picks: Picked[];
  reply: string;
  shown: string;
}

/** The kinds of step that leave the program's state as it was, and those among them that show it. */
export interface Inertia {
  inert: Set<string>;
  showing: Set<string>;
}

export function stepsOf(attempt: TriedInput, clues: Clues): Step[] {
  const { picks, outcome } = attempt;
  const gate = picks.find(({ slot }) => isMenuGate(slot))?.slot;
  const starts = gate
    ? picks.filter(({ slot }) => slot === gate).map(({ line }) => line)
    : outcome.replies.map((_, line) => line);
  const menu = outcome.conversation?.[0]?.output ?? '';
  return starts.map((start, at) => {
    const end = starts[at + 1] ?? outcome.replies.length;
    const own = picks.filter(({ line }) => line >= start && line < end);
    const reply = outcome.replies[end - 1] ?? '';
    const keys = own.flatMap(({ slot, value }) =>
      slot.kind === 'choice' && value !== MORE
        ? slot.strays.get(value) === 'unlisted'
          ? 'unlisted'
          : value.toLowerCase()
        : [],
    );
    const message = messagesIn(reply, attempt, clues).find(({ line }) => !menu.includes(line))?.line;
    return {
      kind: `${gate ? keys : start} ${kindOfAnswer([reply], attempt, clues)}`,
      picks: own,
      reply,
      shown: message ? quoted(message) : `the step ${quoted(attempt.lines[start] ?? '')}`,
    };
  });
}

export function stepAims(attempt: TriedInput, clues: Clues, { inert, showing }: Inertia): Aim[] {
  const steps = stepsOf(attempt, clues);
  const valuesOf = ({ picks }: Step): string[] =>
    picks.filter(({ slot }) => slot.kind !== 'choice').map(({ value }) => value);
  return steps.flatMap((step, at) => {
    const { kind, shown } = step;
    const [earlier, later] = [steps.slice(0, at), steps.slice(at + 1)];
    const active = earlier.filter((each) => !inert.has(each.kind));
    const isActive = !inert.has(kind) && later.length > 0;
    // What a step has done wrong may come out only when the state is next shown.
    const share = !isActive ? 0.5 : showing.size === 0 || later.some((each) => showing.has(each.kind)) ? 1 : 0.3;
    const [last, before, first] = active.toReversed();
    const touches = (other?: Step): boolean =>
      other !== undefined &&
      valuesOf(step).some(
        (value) => valuesOf(other).includes(value) || other.reply.split(/[^\w.]+|\.\B/).includes(value),
      );
    const times = earlier.filter((each) => each.kind === kind).length + 1;
    const lastTimes = active.filter((each) => each.kind === last?.kind).length;
    const after = last ? `${shown} after ${last.shown}` : `${shown} at the start`;
    const isKnown = earlier.some(
      (each) => touches(each) || signedNumbersIn(each.reply).some((number) => valuesOf(step).includes(String(number))),
    );
    const chains = [[last], [before, last], [first, before, last]].map(
      (chain) => `${chain.map((each) => `${each?.kind} ${touches(each)}`)} > ${kind}`,
    );
    const weights = isActive ? [WEIGHT.answer, WEIGHT.pattern, WEIGHT.mixture] : [WEIGHT.pattern, WEIGHT.detail];
    return [
      ...weights.map((weight, length) => aim(share * weight, after, `${share} ${chains[length]}`)),
      aim(
        isActive || times === 1 ? WEIGHT.pattern : WEIGHT.detail,
        times > 1 ? `${shown} after ${times - 1} like it` : `has ${shown}`,
        `${Math.min(times, 4)} times ${kind}`,
      ),
      aim(WEIGHT.mixture, `${shown} for a value that has ${isKnown ? '' : 'not '}come up before`, `${isKnown} ${kind}`),
      // A limit on how many there may be is met here.
      ...(lastTimes > 2 && clues.numbers.includes(lastTimes)
        ? [
            aim(
              WEIGHT.answer,
              `${shown} after ${lastTimes} like ${last?.shown}`,
              `${lastTimes} ${last?.kind} > ${kind}`,
            ),
          ]
        : []),
      // A step that should change nothing may, in a student's program.
      ...earlier
        .filter(() => isActive)
        .map((each) => aim(WEIGHT.mixture, `${shown} some time after ${each.shown}`, `${each.kind} >> ${kind}`)),
    ];
  });
}

/** Behaviour shows which answer a place follows. Only its words can show that it says so. */

import { type AnswerPlaces, type Found, MAX_WEIGHED } from './answer-places.ts';
import { A_WRONG_ANSWER, type Objection, quoteLines, SOMETHING_ELSE } from './asker.ts';
import { statementOf } from './key.ts';
import { labelsOf } from './labels.ts';
import { isLabelled } from './places.ts';
import { isConstant } from './run-text.ts';
import { overlap, pairingOf, sensesOf } from './words.ts';

type Labelled = Found & { words: string[]; wanted: string[] };

export function judgeLabels(answerPlaces: AnswerPlaces, run: number, found: Found[]): Objection[] {
  const weighed = found.slice(0, MAX_WEIGHED);
  const labels = labelsOf(weighed.map(({ first }) => first));
  const open = weighed
    .filter(({ first }) => !answerPlaces.told(first))
    .map((each) => ({ ...each, words: labels.get(each.first)?.words ?? [], wanted: each.quantity.label.words }));
  return open.flatMap((one, index) => {
    const { first, quantity, words, wanted } = one;
    // As in "6 is the smallest", where the median is asked for.
    const [ours, theirs] = [sensesOf(words), sensesOf(wanted)];
    const isOtherSense = ours.length > 0 && theirs.length > 0 && !ours.some((sense) => theirs.includes(sense));
    if (found.length === 1 && isOtherSense) return answerPlaces.ask(first, A_WRONG_ANSWER);
    // "You typed 5" is right by chance where the answer is 5.
    const isLucky = first.place.role !== 'open' && answerPlaces.agreement(first, quantity) < 1;
    if (isLucky && words.length > 0 && !overlap(words, wanted)) return answerPlaces.ask(first, SOMETHING_ELSE);
    return open.slice(index + 1).flatMap((other) => judgePair(answerPlaces, run, one, other));
  });
}

/** Two answers are in their places if their labels would not do as well the other way round. */
function judgePair(answerPlaces: AnswerPlaces, run: number, one: Labelled, other: Labelled): Objection[] {
  const pair = [one, other];
  const shares = (aspect: (each: Labelled) => unknown): boolean => isConstant(pair.map(aspect));
  const isEqual = shares(({ due }) => String(due.map(({ token }) => token.value)));
  const isAsRecorded = pair.every(({ first, due }) => first.place.key === due[0]?.place.key);
  if (isEqual || isAsRecorded || !shares(({ first, quantity }) => `${first.token.kind} ${quantity.isList}`)) return [];
  const [isOneLine, isOneName] = [shares(({ first }) => first.line), shares(({ wanted }) => String(wanted))];
  const isBare = shares(({ words }) => String(words)) && (one.words.length === 0 || isOneLine || isOneName);
  const isInOrder = one.first.order < other.first.order === (one.due[0]?.order ?? 0) < (other.due[0]?.order ?? 0);
  if (isInOrder && (isBare || (isOneName && shares(({ first }) => first.row)))) return [];
  const pairing = isBare ? 'crossed' : pairingOf([one.words, other.words], [one.wanted, other.wanted]);
  if (pairing === 'straight') return [];
  // In a sentence it is not certain which words go with which number.
  if (pairing !== 'crossed' || (isOneLine && !isBare && !pair.every(({ first }) => isLabelled(first)))) {
    const [unsure, rival] = one.words.length > 0 ? [one, other] : [other, one];
    return [answerPlaces.ask(unsure.first, (pairing === 'unknown' || isOneLine ? unsure : rival).quantity.name)];
  }
  const expected = `${pair.map(({ quantity }) => statementOf(quantity, run)).join(' and ')}${isBare ? ', in that order' : ''}`;
  const lines = pair.sort((a, b) => a.first.order - b.first.order).map(({ first }) => first.line);
  const fault = { expected, got: `printed ${quoteLines(lines)}` };
  // The two roots of an equation have one name, and no order unless the handout gives them one.
  if (!isOneName || one.wanted.length === 0 || answerPlaces.isPicked(one.quantity)) return [fault];
  const text = `Where ${expected}, the program ${fault.got}. Is any order allowed?`;
  return answerPlaces.asker.unless(['in another order', one.quantity.name], text, 'yes', fault);
}

/** A value too many is wrong in an answer's own place. Anywhere else, a person says whether it competes. */

import type { AnswerPlaces, Found } from './answer-places.ts';
import { A_WRONG_ANSWER, type Objection, quoteLines, SOMETHING_ELSE } from './asker.ts';
import { type Quantity, shownAs, statementOf } from './key.ts';
import type { Figure } from './places.ts';
import { contentOf, lastWords, type RunText, valuesAmong, withoutValues } from './run-text.ts';
import { isSameWord, overlap } from './words.ts';

/** Judges a value that no answer needed, with the others in its place. */
export function judgeRival(answerPlaces: AnswerPlaces, figure: Figure, run: number, found: Found[]): Objection[] {
  const { place, line, token } = figure;
  const told = answerPlaces.told(figure);
  if (place.role === 'prompt' || told === SOMETHING_ELSE) return [];
  const owner = answerPlaces.key.quantities.find((each) =>
    told ? told === each.name : isPlaceOf(answerPlaces, figure, each, run, found),
  );
  if (!owner && !told) {
    const isStray = answerPlaces.isStray(figure);
    const isNamed = ({ quantity }: Found): boolean => !isStray || answerPlaces.naming(figure, quantity, run) > 0;
    const isRival =
      hasLostEcho(answerPlaces, figure, run) ||
      found.some((each) => competes(answerPlaces, figure, each, run) && isNamed(each));
    const isWholeLine =
      valuesAmong(line.tokens).length > 1 && !found.some(({ own }) => own.some((each) => each.line === line));
    return isStray || isRival ? [answerPlaces.ask(figure, isRival ? A_WRONG_ANSWER : SOMETHING_ELSE, isWholeLine)] : [];
  }
  const figures = answerPlaces.figures[run] ?? [];
  const all = figures.filter((each) => each.place.family === place.family);
  const [lines, [due] = []] = [quoteLines(all.map((each) => each.line)), owner?.byRun[run]];
  // An answer that is not due here may be named after a hidden run.
  const whole = `the reference prints ${quoteLines(lastWords(answerPlaces.key.runTexts[run] as RunText))}`;
  const expected = owner && (due || owner.name === 'the answer') ? statementOf(owner, run) : whole;
  const fault = { expected, got: `printed ${owner?.isList ? shownAs(all) : lines}` };
  if (!owner) return [fault];
  const isSame = (each?: Figure): boolean => !owner.isList && !!due && !!each && answerPlaces.fit(due, each) === 'same';
  const ask = (id: string, what: string, suggested: 'yes' | 'no'): Objection[] =>
    answerPlaces.asker.unless([id, owner.name], `The program printed ${lines}. ${what}`, suggested, fault);
  if (!due && token.value === 0) return ask('zero', 'The reference leaves that out. May it be shown?', 'yes');
  if (all.every(isSame)) return told || all.length === 1 ? [] : ask('twice', 'May it give that answer twice?', 'no');
  const isRunning =
    isSame(all.at(-1)) && place.byRun.filter(({ length }) => length > 1).length > 0.7 * place.byRun.length;
  if (isRunning) return ask(`steps ${place.key}`, 'The last is the answer. Are the others only steps to it?', 'yes');
  const isTaken = (each: Figure): boolean =>
    found.some(({ quantity, first }) => quantity !== owner && first.place === each.place);
  const others = (due ? figures : answerPlaces.figures.flat()).filter(
    (each) => each.place.family !== place.family && each.place.role === 'open' && !isTaken(each),
  );
  const isKnown =
    told ||
    answerPlaces.naming(figure, owner, run) > 0 ||
    others.every((each) => answerPlaces.agreement(each, owner) < 0.5);
  return isKnown ? [fault] : ask(`more ${place.key}`, `That has more than ${owner.name}. Is it right?`, 'no');
}

/** It ends its line, alone or as the start of a time of day. */
function isResult({ line, row, token }: Figure): boolean {
  const isWhole = row.length === 1 || line.text[token.at + token.text.length] === ':';
  return line.time === 'late' && token === row[0] && isWhole && row.at(-1) === valuesAmong(line.tokens).at(-1);
}

function isPlaceOf(
  answerPlaces: AnswerPlaces,
  figure: Figure,
  quantity: Quantity,
  run: number,
  found: Found[],
): boolean {
  const { place, line, around } = figure;
  const { first, own = [], due = [] } = found.find((each) => each.quantity === quantity) ?? {};
  const agreement = place.role === 'open' ? answerPlaces.agreement(figure, quantity) : 0;
  if (!first) return agreement > 0.5;
  if (own.some((each) => (quantity.isList ? each.place.family === place.family : each.place === place))) return true;
  // The answer was found elsewhere only by chance.
  if (
    !quantity.isList &&
    agreement > Math.max(0.5, answerPlaces.agreement(first, quantity)) &&
    answerPlaces.isStray(figure)
  )
    return !answerPlaces.naming(first, quantity, run);
  // "Sum: 0", in the reference's own words.
  if (first.line !== line)
    return (
      place.role === 'fixed' &&
      due[0]?.place.key === place.key &&
      isResult(figure) &&
      answerPlaces.naming(figure, quantity, run) > 0
    );
  // "1 is the smallest 2 is the smallest", in only some runs.
  const isNamedAlike =
    first.around[1] === around[1] && overlap(around[1].split(' '), quantity.label.words, isSameWord) > 0;
  return (
    isNamedAlike &&
    first.row !== figure.row &&
    place.byRun.some(({ length }, other) => length === 0 && first.place.byRun[other]?.length)
  );
}

/** Whether a reader might take it for the answer. */
function competes(answerPlaces: AnswerPlaces, figure: Figure, { quantity, first, due }: Found, run: number): boolean {
  const { place, line, token, row } = figure;
  if (row === first.row) {
    const isRunOn = /^[…\s]*$/.test(withoutValues(line, row[0]?.at, row.at(-1)?.at));
    return place.role === 'working' || (isRunOn && (place.role === 'fixed' || token.kind === 'text'));
  }
  const isAlike = token.kind === first.token.kind && row.length === first.row.length && !quantity.isList;
  if (line === first.line || !isAlike || !isResult(figure) || answerPlaces.fit(due[0] as Figure, figure) === 'same')
    return false;
  const [theirs, ours] = [answerPlaces.naming(figure, quantity, run), answerPlaces.naming(first, quantity, run)];
  const isUnit = /\p{L}/u.test(line.text[token.at - 1] ?? '');
  const isLast =
    figure.order > first.order && !isUnit && contentOf(line.tokens.slice(line.tokens.indexOf(token))).length === 0;
  return theirs > ours || (ours === 0 && (isLast || (place.role === 'fixed' && token.value === 0)));
}

/** "0 is odd", where the reference repeats the input. */
function hasLostEcho({ figures, key }: AnswerPlaces, { place, line, token }: Figure, run: number): boolean {
  if (place.role !== 'fixed' || line.time !== 'late') return false;
  const isEcho = (each: Figure): boolean => each.place.role === 'echo';
  const isLost = (echo: Figure): boolean =>
    echo.token.value !== token.value && (token.value === 0 || echo.place.key === place.key);
  return (
    !figures[run]?.some((each) => each.line === line && isEcho(each)) && !!key.figures[run]?.filter(isEcho).some(isLost)
  );
}

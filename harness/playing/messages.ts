/** The solution's answers in words, and how much of each a student must show. */

import { groupBy } from '../core/remember.ts';
import { wholeText } from '../wording/run-text.ts';
import { isFiller, wordStem } from '../wording/words.ts';
import type { ExpectedStep, GameMessage } from './expected.ts';
import { type Clause, keyOfClause } from './replies.ts';
import type { Sense } from './senses.ts';
import { THE_END } from './steps.ts';

/** The place of every word that names something which chance has picked. */
export const PICKED = 'picked';

/** Gives each step its messages: the clauses that only some steps of its kind have. */
export function gameMessagesOf(beats: ExpectedStep[]): void {
  // A refusal may come before an option has asked for all its values.
  const familyOf = ({ moves: [move], kind }: ExpectedStep): string => (move?.kind === 'choice' ? move.option.id : kind);
  const families = groupBy(beats, familyOf);
  const said = beats.flatMap((beat, at) =>
    beat.reply.clauses.flatMap((clause) => (isSpoken(clause, beat) ? { clause, beat, at } : [])),
  );
  const byKey = [...groupBy(said, ({ clause }) => clause.key).values()];
  const isStray = ({ moves }: ExpectedStep): boolean => moves[0]?.kind === 'stray';
  const found = new Map<GameMessage, ExpectedStep[]>();
  for (const group of groupBy(byKey, (own) => String([...new Set(own.map(({ at }) => at))])).values()) {
    const own = [...new Set(group[0]?.map(({ beat }) => beat))];
    const alike = [...new Set(own.map(familyOf))].flatMap((family) => families.get(family) ?? []);
    const [kinds, others] = [new Set(alike.map(({ kind }) => kind)), alike.filter((beat) => !own.includes(beat))];
    const clauses = group.map(([first]) => first?.clause as Clause);
    // "More than 0" is no hint, unless the other way is said in its place.
    const isHint = (sense: Sense): boolean =>
      others.some(({ reply }) =>
        reply.clauses.some(({ leaning }) => leaning?.sense.startsWith('aim') && leaning.sense !== sense),
      );
    // "Won: 3" is a label, unless another outcome is said in its place and never beside it.
    const hasOther = (some: ExpectedStep[], sense: Sense): boolean =>
      some.some(({ reply }) => reply.clauses.some(({ leaning }) => leaning && leaning.sense !== sense));
    const isLabel = (text: string, sense: Sense): boolean =>
      /[:=] *\p{Sc}?-?\d/u.test(text) && (hasOther(own, sense) || !hasOther(others, sense));
    const leanings = clauses.flatMap(({ leaning, text }) =>
      leaning &&
      !isLabel(text, leaning.sense) &&
      (!leaning.sense.startsWith('aim') || (isHint(leaning.sense) && ![...own, ...others].some(changesLook)))
        ? leaning
        : [],
    );
    const closes = own.every((beat) => beat.closes) && others.some((beat) => !beat.closes);
    const sense = (leanings.find(({ isFaint }) => !isFaint) ?? (closes ? leanings[0] : undefined))?.sense;
    const isLone = own.length === 1 && others.length === 0 && own[0]?.drawn.length !== 0 && own[0]?.moves.length !== 0;
    // What comes before a prompt however that is reached is its heading.
    const arriving = beats.filter(({ next }) => next !== THE_END && own.some((each) => each.next === next));
    const hasClause = ({ reply }: ExpectedStep): boolean => reply.clauses.some(({ key }) => key === clauses[0]?.key);
    if (
      mostly(own, ({ next }) => next !== THE_END) &&
      mostly(arriving, hasClause) &&
      arriving.some(({ kind, moves }) => moves.length === 0 || kind !== own[0]?.kind)
    )
      continue;
    const need = mostly(own, isStray) ? 'marked' : isLone ? 'meant' : needOf(own, others, clauses, sense);
    const name = clauses.map(({ text }) => text.replace(/\d[\d,.]*\d|\d/g, '…')).join(' ');
    const words = clauses.map((clause) => clause.words);
    const tellsPick = !!own[0]?.picks.some(
      (pick) => own.every(({ picks }) => picks.includes(pick)) && !others.some(({ picks }) => picks.includes(pick)),
    );
    if (need)
      found.set(
        {
          name,
          clauses: words,
          telling: [],
          sense,
          hint: leanings[0]?.sense,
          need,
          closes,
          tellsPick,
          kinds,
          rivals: [],
        },
        own,
      );
  }
  // "Paper covers rock" says again what "I chose rock" says.
  const isEcho = ([message, own]: [GameMessage, ExpectedStep[]]): boolean =>
    message.need === 'meant' &&
    !message.sense &&
    own.every((beat) =>
      [...found].some(([other, theirs]) => {
        const inKind = (some: ExpectedStep[]): ExpectedStep[] => some.filter(({ kind }) => kind === beat.kind);
        return (
          other.need === 'meant' &&
          !other.sense &&
          other.kinds.size > message.kinds.size &&
          theirs.includes(beat) &&
          inKind(theirs).every((each) => own.includes(each))
        );
      }),
    );
  for (const [message] of [...found].filter(isEcho)) found.delete(message);
  for (const [message, own] of found) {
    for (const beat of own) beat.messages.push(message);
    message.rivals = [...found].flatMap(([other, theirs]) =>
      other.need === 'meant' &&
      [...other.kinds].some((kind) => message.kinds.has(kind)) &&
      !theirs.some((each) => own.includes(each))
        ? other
        : [],
    );
    const common = message.rivals.flatMap(({ clauses }) => clauses.flat());
    message.telling = message.clauses.flat().filter((word) => !common.includes(word) && !isFiller(word));
  }
}

/** Several picks in one step, such as three reels, make too many sentences. The word for each is a value. */
export function takeOutPicks(beats: ExpectedStep[]): void {
  const picking = beats.filter(({ picks }) => picks.length > 1);
  const wordsIn = ({ reply }: ExpectedStep): string[] => reply.clauses.flatMap(({ words }) => words);
  const names = new Set(
    [...new Set(picking.flatMap(({ picks }) => picks))].flatMap((pick) => {
      const [first] = picking.filter(({ picks }) => picks.includes(pick)) as [ExpectedStep];
      const isTelling = picking.some(({ picks }) => !picks.includes(pick));
      return wordsIn(first).filter(
        (word) => isTelling && picking.every((each) => wordsIn(each).includes(word) === each.picks.includes(pick)),
      );
    }),
  );
  for (const { reply } of picking)
    for (const clause of reply.clauses) {
      const spelt = clause.text.match(/\p{L}+/gu)?.filter((word) => names.has(wordStem(word))) ?? [];
      reply.words.push(...spelt.map((word) => ({ text: word.toLowerCase(), line: clause.line, place: PICKED })));
      clause.words = clause.words.filter((word) => !names.has(word));
      clause.key = keyOfClause(clause);
    }
}

/** A prompt is no message, and nor is a row of a list. */
function isSpoken(clause: Clause, { reply, moves }: ExpectedStep): boolean {
  const { line } = clause;

  const isRow = reply.numbers.some((each) => each.line === line && each.row) && moves.length === 1;
  return clause.words.length > 0 && !line.isEarly && !clause.isInPrompt && !isRow && moves.length > 0;
}

/** Nothing, where the steps' values show all that it says. `others` are the steps of its kinds that lack it. */
function needOf(
  own: ExpectedStep[],
  others: ExpectedStep[],
  clauses: Clause[],
  sense: Sense | undefined,
): GameMessage['need'] | undefined {
  const hasKindWithout = others.length > 0;
  if (!hasKindWithout) return undefined;
  // The words of the step that comes next are left out when the game ends.
  if (others.every(({ closes }) => closes) && own.every(({ closes }) => !closes) && !sense && own.some(changesState))
    return undefined;
  const hasValues = ({ due, reply }: ExpectedStep): boolean =>
    clauses.some(({ key }) => {
      const lines = reply.clauses.filter((each) => each.key === key).map(({ line }) => line);
      return [
        ...reply.numbers.filter((each) => due.numbers.some(({ place }) => place === each.place)),
        ...reply.words,
        ...reply.masks,
      ].some(({ line }) => lines.includes(line));
    });
  const hasNumberOrText = clauses.every(({ line }) => /[\d\uE000]/.test(line.text));
  const isIdle = ({ changes, isLook }: ExpectedStep): boolean => !isLook && changes?.length === 0;
  const isBare = ({ isLook, reply, due }: ExpectedStep): boolean =>
    isLook && reply.texts.length + due.numbers.length === 0 && !due.grid;
  if (own.every(({ isLook }) => isLook))
    return own.every(isBare)
      ? 'marked'
      : others.every(isBare) || hasNumberOrText || own.every(hasValues)
        ? undefined
        : 'meant';
  // As "Not found" does, it stands where the others have their answer.
  const answersIn = ({ due }: ExpectedStep): number => due.numbers.length + (due.texts?.length ?? 0);
  if (
    !sense &&
    own.every((beat) => answersIn(beat) === 0) &&
    2 * others.filter((beat) => answersIn(beat) > 0).length > others.length &&
    own.every(({ changes }) => !changes?.length)
  )
    return 'marked';
  const isRefusal = own.some(isIdle) && !own.some(changesState) && others.some(changesState);
  if (isRefusal && !sense) return 'marked';
  if (sense) return 'meant';
  // "Your bet is 5" only acknowledges, and what stands in its place refuses.
  if (own.every(repeatsValue) && !others.some(repeatsValue)) return undefined;
  if (!own.some(repeatsValue) && !own.some(changesState) && others.some(repeatsValue)) return 'marked';
  // A look shows what was done, so "Added" need not be said. A warning comes only with some of the changes.
  if (own.some(changesLook) && !own.some(({ hasDrawn }) => hasDrawn))
    return !hasNumberOrText && others.filter(changesLook).length > own.length ? 'marked' : undefined;
  const follows = (test: (beat: ExpectedStep) => boolean): boolean => {
    const isKnown = ({ changes }: ExpectedStep): boolean => changes !== undefined;
    return (
      own.some(isKnown) &&
      own.filter(isKnown).every(test) &&
      !others.filter((each) => isKnown(each) && !each.closes).some(test)
    );
  };
  const places = [...new Set(own.flatMap(({ changes = [] }) => changes))];
  const isOutcome = own.some(changesState) && !others.some(changesState);
  if (isOutcome || places.some((place) => follows(({ changes }) => !!changes?.includes(place)))) return undefined;
  if (own.every(hasValues)) return undefined;
  const nexts = new Set(own.map(({ next }) => next));
  if (!others.some(({ next }) => nexts.has(next)))
    return own.every(({ closes }) => closes) && !others.every(({ closes }) => closes) ? undefined : 'marked';
  return 'meant';
}

function repeatsValue({ moves, reply, hasDrawn }: ExpectedStep): boolean {
  const lines = reply.lines.filter(({ isEarly, isPrompt }) => !isEarly && !isPrompt);
  return (
    !hasDrawn &&
    moves.some(
      ({ kind, text }) =>
        kind === 'value' && text !== '' && lines.some(({ printed }) => wholeText(text, 'u').test(printed)),
    )
  );
}

/** A random game may do something odd, such as type two words where one is read. */
function mostly(beats: ExpectedStep[], test: (beat: ExpectedStep) => boolean): boolean {
  return beats.filter(test).length >= 0.9 * beats.length;
}

function changesLook(beat: ExpectedStep): boolean {
  return beat.after.lists.length > 0 && changesState(beat);
}

function changesState({ changes }: ExpectedStep): boolean {
  return Boolean(changes?.length);
}

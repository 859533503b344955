/** The reference's answers in words. */
import { groupBy, kept } from '../core/remember.ts';
import { endOf, type Phrase, phrasesOf, steadinessOf } from './phrases.ts';
import { contentOf, countsAmong, type Line, type RunText, type Token, withoutValues } from './run-text.ts';
import { isComplaint, isLinking, wordStem } from './words.ts';

export interface Saying {
  /** Its text, without numbers. */
  name: string;
  clauses: string[][];
  /** Those of its clauses and of what leads up to them. */
  words: string[];
  /** Its first word, where a verb such as "is" follows: "water" in "Water is solid". Another may take its place. */
  subject: string[];
  /** The run's other answers show it already, so a handout may not ask for it. */
  isImplied: boolean;
  /** It is the only one that turns an input down, so what else the program does shows its meaning. */
  isRefusal: boolean;
}

export interface Said {
  message: Saying;
  line: Line;
}

/** Each run's messages. `answers` has, for each other answer, its lines in each run. */
export function messagesOf(runTexts: RunText[], answers: Line[][][]): Said[][] {
  const lists = answers.filter((byRun) => byRun.some(({ length }) => length > 1) && !byRun.flat()[0]?.isDrawn);
  const all = runTexts.map(phrasesOf);
  const isSteady = steadinessOf(all, runTexts);
  const free = new Set(all.flat().flatMap(({ key, tokens }) => (tokens.some(isFreeWord) ? key : [])));
  const varying = all.map((own) => own.filter((each) => !each.line.isPrompt && !isSteady(each) && !free.has(each.key)));
  const countsOf = countsAmong(varying.map((own) => own.map(({ key }) => key)));
  const presence = (counts: number[]): string => counts.map((count) => Number(count > 0)).join('');
  const others = answers.map((byRun) => presence(byRun.map(({ length }) => length)));
  // "None" stands for an empty list.
  const empties = lists.map((byRun) => presence(byRun.map(({ length }) => Number(length === 0))));
  const answerLines = new Set(answers.flat(2));
  const keys = [...new Set(varying.flat().map(({ key }) => key))];
  const isImplied = ({ key, line }: Phrase, run: number): boolean => {
    const own = countsOf(key);
    const isPart = (other: string): boolean =>
      String(countsOf(other)) === String(own) &&
      !!varying[run]?.some((each) => each.line === line && each.key === other);
    const implying = keys
      .filter((other) => !isPart(other))
      .map(countsOf)
      .filter((counts) => counts.every((count, at) => count === 0 || own[at]));
    return (
      others.includes(presence(own)) || own.every((count, at) => count === 0 || implying.some((counts) => counts[at]))
    );
  };
  // Words that stand beside an answer wherever it is printed are its label or its unit.
  const keysIn = groupBy(varying.flat(), ({ line }) => line);
  const labels = new Map<Line, string[]>();
  for (const lines of answers.map((byRun) => byRun.flat())) {
    const own = lines.map((line) => keysIn.get(line)?.map(({ key }) => key) ?? []);
    const common = own[0]?.filter((key) => own.every((each) => each.includes(key))) ?? [];
    for (const line of lines) labels.set(line, [...(labels.get(line) ?? []).slice(0, 9), ...common]);
  }
  const isLabel = (phrase: Phrase, run: number): boolean =>
    labels.get(phrase.line)?.includes(phrase.key) || (phrase.isOpening && isImplied(phrase, run));
  const messages = new Map<string, Saying>();
  const said = varying.map((own, run) => {
    // The phrases of a line that always come together are one message.
    const groups: Phrase[][] = [];
    for (const phrase of own.filter((each) => !isLabel(each, run))) {
      const [first] = groups.at(-1) ?? [];
      const isPart = first?.line === phrase.line && first.key !== phrase.key;
      if (isPart && countsOf(first.key).join() === countsOf(phrase.key).join()) groups.at(-1)?.push(phrase);
      else groups.push([phrase]);
    }
    return groups.map((group): Said => {
      const [first] = group as [Phrase];
      const { line, lead } = first;
      const isWhole = keysIn.get(line)?.every((each) => group.includes(each) || isLabel(each, run));
      const isSubject = ({ kind }: Token, at: number, tokens: Token[]): boolean =>
        kind === 'word' && isLinking(wordStem(tokens[at + 1]?.text ?? ''));
      const message = kept(messages, group.map(({ key }) => key).join(), () => ({
        name: isWhole
          ? withoutValues(line)
          : withoutValues(line, first.tokens[0]?.at, endOf(group.at(-1)?.tokens.at(-1))),
        subject: contentOf(first.tokens.filter(isSubject)).filter((word) => word === first.words[0]),
        clauses: group.map(({ words }) => words),
        words: [...new Set([...(isWhole ? lead : []), ...group.flatMap(({ words }) => words)])],
        isImplied:
          empties.includes(presence(countsOf(first.key))) ||
          answerLines.has(line) ||
          line.time === 'between' ||
          isImplied(first, run),
        isRefusal: false,
      }));
      return { message, line };
    });
  });
  markRefusal(said, answers);
  return said;
}

function isFreeWord({ kind, marked }: Token): boolean {
  return kind === 'word' && marked === 'free';
}

function markRefusal(said: Said[][], answers: Line[][][]): void {
  const isUnanswered = (run: number): boolean => answers.length > 0 && answers.every((byRun) => !byRun[run]?.length);
  const uses = said.flatMap((own, run) => own.map((each) => ({ ...each, run })));
  const refusing = [...new Set(uses.map(({ message }) => message))].filter((message) =>
    uses.every((each) => each.message !== message || each.line.time === 'between' || isUnanswered(each.run)),
  );
  const [only, ...others] = refusing;
  if (!only || others.length > 0) return;
  // Asking again proves a refusal. A last message with no value may be an answer, as "Parking is free" is.
  only.isRefusal =
    only.words.some(isComplaint) || uses.every((each) => each.message !== only || each.line.time === 'between');
}

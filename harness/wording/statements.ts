/** Finds the words in a student's runs that may be messages, and proves what it can of their meaning. */
import { groupBy, kept } from '../core/remember.ts';
import type { Question } from '../core/result.ts';
import { A_WRONG_ANSWER, type Asker, quoteLines, SOMETHING_ELSE } from './asker.ts';
import type { AnswerKey } from './key.ts';
import type { Saying } from './messages.ts';
import { type Phrase, phrasesOf, steadinessOf } from './phrases.ts';
import { type Recognised, recognise } from './recognise.ts';
import { contentOf, countsAmong, isConstant, type Line, type RunText, valuesAmong, wordingOf } from './run-text.ts';
import { isAlike, overlap } from './words.ts';

/** A program with more is printing data. The rest of them go unread. */
export const MAX_WORDINGS = 50;
/** What a language prints in place of a value that is not there. It only ever raises a question. */
const JUNK = /(?<!\p{L})(None|null|undefined|NaN|nan|inf|Infinity)(?![\p{L}\d])|\[object |<function |\uFFFD/u;

/** One wording, over all the runs that have it. */
export interface Statement {
  wording: string;
  words: string[];
  runs: number[];
  /** What its words point to. */
  parts: Recognised[];
  /** `idle` is in every run. A `label` stands beside a value, and an `opening` is a prompt or ends in a colon. */
  kind: 'speech' | 'idle' | 'label' | 'opening' | 'junk';
  /** It is no prompt, and does not begin as the lines with answers do. */
  isOwnLine: boolean;
  /** What it is proven to say. */
  meaning?: Saying[] | 'wrong';
}

export type Spoken = { statement: Statement; line: Line };

/** `valueLines` are each run's lines that hold an answer, or a value that is asked about. */
export function statementsOf(key: AnswerKey, runTexts: RunText[], valueLines: Set<Line>[]): Spoken[][] {
  const all = runTexts.map((runText) => phrasesOf(runText).filter(({ line }) => line.time !== 'early'));
  // On a probe, a right program may do anything.
  const checked = [...all.keys()].filter((run) => !runTexts[run]?.isProbe);
  const among = (runs: number[]): ((phrase: Phrase) => boolean) => {
    const isThere = steadinessOf(
      runs.map((run) => all[run] ?? []),
      runs.map((run) => runTexts[run] as RunText),
    );
    return (phrase) => isThere(phrase) && runs.some((run) => countsOf(phrase.key)[checked.indexOf(run)]);
  };
  // A heading is left out where the input is turned down, and is wording all the same.
  const full = checked.filter(
    (run) => key.drawings[run]?.length || key.quantities.some(({ byRun }) => byRun[run]?.length),
  );
  const countsOf = countsAmong(checked.map((run) => all[run]?.map((each) => each.key) ?? []));
  const [isAlways, isUsual] = [among(checked), among(full)];
  const isSteady = (phrase: Phrase, run: number): boolean =>
    isAlways(phrase) || (full.length > 2 && full.includes(run) && isUsual(phrase));
  const [heard, statements] = [new Map<string, Recognised | undefined>(), new Map<string, Statement>()];
  const hearWords = (words: string[]): Recognised | undefined => kept(heard, words.join(), () => recognise(words, key));
  const prompts =
    key.runTexts[0]?.lines.filter(({ isPrompt, time }) => isPrompt || time === 'early').slice(0, MAX_WORDINGS) ?? [];
  const steadyWords = new Set([
    ...key.quantities.flatMap(({ label }) => label.words),
    ...prompts.flatMap(({ tokens }) => contentOf(tokens)),
  ]);
  const hear = ({ words, lead }: Phrase): Recognised | undefined => {
    const hasOwn = key.messages.some((each) => overlap(words, each.words, isAlike));
    const found = hearWords(words) ?? (hasOwn ? hearWords([...lead, ...words]) : undefined);
    // "Prime factors" is a label and "Hour" a prompt, though messages have those words.
    const isWhole = found?.messages.every(({ clauses, subject }) =>
      clauses.some((each) => each.every((word) => words.includes(word) || subject.includes(word))),
    );
    return (isWhole && found?.isKnown) || words.some((word) => !steadyWords.has(word)) ? found : undefined;
  };
  const isFinal = ({ line, isOpening }: Phrase): boolean => line.time === 'late' && !line.isPrompt && !isOpening;
  // A program may give one message whatever the input. Several that are always there are a legend.
  const constant = all.flatMap((own, run) =>
    own.filter((each) => isSteady(each, run) && isFinal(each) && hear(each)?.isKnown),
  );
  const isLegend = runTexts.length > 1 && !isConstant(constant.map((each) => hear(each)?.messages[0]));
  const openings = new Set(
    valueLines
      .flatMap((own) =>
        [...own].slice(0, MAX_WORDINGS).map(({ text, tokens }) => text.slice(0, valuesAmong(tokens)[0]?.at)),
      )
      .filter((text) => /\p{L}/u.test(text)),
  );
  return all.map((own, run) => {
    const seen = new Map<string, number>();
    const isActive = (phrase: Phrase): boolean => {
      const [times, least] = [(seen.get(phrase.key) ?? 0) + 1, Math.min(...countsOf(phrase.key))];
      seen.set(phrase.key, times);
      if (isSteady(phrase, run)) return !isLegend && constant.some((each) => each.key === phrase.key);
      return least === 0 || (hear(phrase) !== undefined && (key.isOrdered || times > least));
    };
    return [...groupBy(own, ({ line }) => line)].flatMap(([line, phrases]) => {
      const junk = JUNK.exec(line.text.replace(/^None (?=\p{L})/u, ''))?.[0];
      const isJunk = junk !== undefined && !key.words.has(junk);
      const active = isJunk ? phrases : phrases.filter(isActive);
      const said = active.length > 0 ? active : valuesAmong(line.tokens).length > 0 ? [] : phrases.filter(isFinal);
      if (said.length === 0) return [];
      const opening = phrases[phrases.indexOf(said[0] as Phrase) - 1];
      const tokens = [...(opening?.isOpening ? [opening] : []), ...said].flatMap((each) => each.tokens);
      const wording = wordingOf(tokens.filter(({ kind }) => kind === 'word'));
      // A prompt may name what a message is about, and "Prime?" says nothing until its reply is understood.
      const partsOf = (some: Phrase[]): Recognised[] =>
        some.flatMap((each, at) => {
          const [found, next] = [hear(each), some[at + 1]];
          return !found || (line.isPrompt && !found.isKnown) || (each.isOpening && next && !hear(next)) ? [] : found;
        });
      const statement = kept(statements, wording, (): Statement => {
        const parts = isJunk || statements.size > MAX_WORDINGS ** 2 ? [] : partsOf(said);
        const isLabel = line.isPrompt || said.at(-1)?.isOpening || valueLines[run]?.has(line);
        const label = line.isPrompt || said.every(({ isOpening }) => isOpening) ? 'opening' : 'label';
        const kind = isJunk ? 'junk' : active.length === 0 ? 'idle' : isLabel && parts.length === 0 ? label : 'speech';
        return {
          wording,
          words: said.flatMap(({ words }) => words),
          runs: [],
          parts,
          kind,
          isOwnLine: !line.isPrompt && ![...openings].some((each) => line.text.startsWith(each)),
        };
      });
      if (statement.runs.at(-1) !== run) statement.runs.push(run);
      return [{ statement, line }];
    });
  });
}

/** The share of a statement's runs in which a message is due. */
export function shareOf({ runs }: Statement, message: Saying, { together }: AnswerKey): number {
  return runs.filter((run) => together[run]?.includes(message)).length / runs.length;
}

/** It comes whenever one of some answers does, and never otherwise. */
export function goesWithAnswer({ runs }: Statement, { together }: AnswerKey): boolean {
  const answers = together.map((own) => String(own.map(({ name }) => name)));
  const own = new Set(runs.map((run) => answers[run]));
  return runs.length > 1 && answers.every((answer, run) => !own.has(answer) || runs.includes(run));
}

export function questionOn(
  { statement, line }: Spoken,
  { messages }: AnswerKey,
  asker: Asker,
  suggested: string,
): Question {
  const text = `The program printed ${quoteLines([line])}. ${messages.length > 0 ? 'Which answer' : 'What'} is that?`;
  return asker.question(
    ['message', statement.wording],
    text,
    [...messages.map(({ name }) => name), SOMETHING_ELSE, A_WRONG_ANSWER],
    suggested,
  );
}

/** A wrong program's runs prove nothing about its words. They only confirm what the words point to. */
export function meaningOf(spoken: Spoken, others: Statement[], key: AnswerKey, asker: Asker): Statement['meaning'] {
  const [{ statement }, { messages }] = [spoken, key];
  const { parts, words, kind, runs } = statement;
  const choice = asker.answerTo(questionOn(spoken, key, asker, ''));
  if (choice) return choice === A_WRONG_ANSWER ? 'wrong' : messages.filter(({ name }) => name === choice);
  if (kind === 'idle' || kind === 'junk') return undefined;
  const isBorneOut = (message: Saying): boolean =>
    [statement, ...others].every(
      (each) => !each.parts.some((part) => part.messages.includes(message)) || shareOf(each, message, key) > 0.5,
    );
  // Beside the right message it may be wording, and only a person can say that it contradicts.
  const isBeside = (message: Saying): boolean =>
    runs.some(
      (run) =>
        !key.together[run]?.includes(message) &&
        others.some(
          (each) =>
            each !== statement &&
            each.runs.includes(run) &&
            each.parts.some((part) => part.messages.every((it) => key.together[run]?.includes(it))),
        ) &&
        !key.isOrdered,
    );
  const proven = parts.filter(
    (part) => part.isKnown || part.messages.every((each) => isBorneOut(each) && !isBeside(each)),
  );
  if (proven.length > 0 && (proven.length === parts.length || goesWithAnswer(statement, key)))
    return proven.flatMap((part) => part.messages);
  // Letters have no other wording, so a Z where the answers are B, C and D is wrong.
  const addsLetter = (some: string[], known: string[]): boolean =>
    /^.$/u.test(String(some.filter((word) => !known.includes(word))));
  const isLettered = (run: number): boolean =>
    !!key.together[run]?.some(({ clauses }) => addsLetter(clauses.flat(), words));
  if (
    addsLetter(
      words,
      messages.flatMap((each) => each.words),
    ) &&
    runs.every(isLettered)
  )
    return 'wrong';
  const refusal = messages.find(({ isRefusal }) => isRefusal);
  return refusal && statement.isOwnLine && shareOf(statement, refusal, key) === 1 ? [refusal] : undefined;
}

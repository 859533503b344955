import { clausesOf, isYesOrNo, meaningsOf } from './meanings.ts';
import { type Line, type RunSheet, steadyAmong } from './sheets.ts';
import { splitAfter, type Token, wordingOf } from './tokens.ts';

/** The part of a line whose words are not the same in every run. */
export interface Statement {
  text: string;
  wording: string;
  line: Line;
  tokens: Token[];
  /** What each of its clauses says. */
  clauses: string[][];
}

/** Each run's statements. */
export function statementsOf(sheets: RunSheet[]): Statement[][] {
  const phrased = sheets.map(({ lines }) =>
    lines.map((line) => ({
      line,
      phrases: splitAfter(line.tokens, ({ text }) => /^[:>?!.|=]$/.test(text)).map((tokens) => ({
        tokens,
        key: meaningsOf(tokens).join(),
      })),
    })),
  );
  const all = phrased.map((lines) => lines.flatMap(({ phrases }) => phrases));
  const isSteady = steadyAmong(all.map((phrases) => phrases.map(({ key }) => key)));
  const isMarkedFree = ({ kind, marked }: Token): boolean => kind === 'word' && marked === 'free';
  const free = new Set(all.flat().flatMap(({ key, tokens }) => (tokens.some(isMarkedFree) ? [key] : [])));
  return phrased.map((lines) =>
    lines.flatMap(({ line, phrases }): Statement[] => {
      const varies = phrases.map(({ key }) => key !== '' && !isSteady(key) && !free.has(key));
      const first = varies.indexOf(true);
      if (first < 0) return [];
      // A bare "no" says something only with the words before it, as in "Prime: no".
      const lead = phrases.slice(0, first).findLast(({ key }) => key !== '')?.tokens ?? [];
      const own = phrases.filter((_, at) => varies[at]).flatMap((phrase) => phrase.tokens);
      const tokens = isYesOrNo(meaningsOf(phrases[first]?.tokens ?? [])) ? [...lead, ...own] : own;
      const [start, end] = [(lead.at(-1)?.text === ':' ? lead : tokens)[0] as Token, tokens.at(-1) as Token];
      const text = line.text.slice(start.at, end.at + end.text.length);
      return [{ text, wording: wordingOf([...lead, ...own]), line, tokens, clauses: clausesOf(tokens) }];
    }),
  );
}

import { type GivenAnswer, isNewer, type Mark, type Marks, markKey } from './mark.ts';

type Additions = Omit<Marks, 'format' | 'assignment'>;

/** How to tell the entries of one list apart, and how each is written. */
interface Listing<Entry> {
  keyOf(entry: Entry): string;
  lineOf(entry: Entry): string;
}

const MARKS: Listing<Mark> = {
  keyOf: markKey,
  lineOf: ({ student, check, score, comment, fingerprint, at }) =>
    oneLine({ student, check, score, comment, fingerprint, at }),
};

const ANSWERS: Listing<GivenAnswer> = {
  keyOf: ({ question }) => question,
  lineOf: ({ question, choice, text, at }) => oneLine({ question, choice, text, at }),
};

/** The newer mark or answer wins. A tie goes to `base`, so that an edit by hand survives a repeated import. */
export function mergeMarks(base: Marks, additions: Additions[]): Marks {
  const sources = [base, ...additions];
  const [marks, replaced] = merge(
    MARKS,
    sources.map((source) => [source.marks, source.replaced]),
  );
  const [answers, replacedAnswers] = merge(
    ANSWERS,
    sources.map((source) => [source.answers, source.replacedAnswers]),
  );
  return {
    format: 1,
    assignment: base.assignment,
    marks,
    ...(replaced.length > 0 && { replaced }),
    ...(answers.length > 0 && { answers }),
    ...(replacedAnswers.length > 0 && { replacedAnswers }),
  };
}

/** One entry to a line, which suits both an editor and a diff. */
export function formatMarks({ format, assignment, marks, replaced, answers, replacedAnswers }: Marks): string {
  const list = <Entry>(name: string, { lineOf }: Listing<Entry>, entries: Entry[] | undefined): string[] => {
    const lines = entries?.map((entry) => `\n    ${lineOf(entry)}`);
    return lines ? [`"${name}": [${lines.join(',')}${lines.length > 0 ? '\n  ' : ''}]`] : [];
  };
  const fields = [
    `"format": ${format}`,
    `"assignment": ${JSON.stringify(assignment)}`,
    ...list('marks', MARKS, marks),
    ...list('replaced', MARKS, replaced),
    ...list('answers', ANSWERS, answers),
    ...list('replacedAnswers', ANSWERS, replacedAnswers),
  ];
  return `{\n  ${fields.join(',\n  ')}\n}\n`;
}

function merge<Entry extends { at: string }>(
  { keyOf, lineOf }: Listing<Entry>,
  sources: [current: Entry[] | undefined, replaced: Entry[] | undefined][],
): [winners: Entry[], losers: Entry[]] {
  const winners = new Map<string, Entry>();
  // Within one file, the lower of two entries is the later word.
  for (const entry of sources.flatMap(([current = []]) => current.toReversed())) {
    if (isNewer(entry, winners.get(keyOf(entry)))) winners.set(keyOf(entry), entry);
  }
  const everyEntry = sources.flatMap(([current = [], replaced = []]) => [...current, ...replaced]);
  const losers = new Map(everyEntry.map((entry) => [lineOf(entry), entry]));
  for (const winner of winners.values()) losers.delete(lineOf(winner));
  const sorted = (entries: Iterable<Entry>): Entry[] =>
    [...entries]
      .map((entry) => ({ entry, key: `${keyOf(entry)}${entry.at}${lineOf(entry)}` }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ entry }) => entry);
  return [sorted(winners.values()), sorted(losers.values())];
}

function oneLine(entry: object): string {
  return JSON.stringify(entry, null, 1).replace(/\n ?/g, ' ');
}

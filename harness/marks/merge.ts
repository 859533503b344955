import {
  entriesOf,
  entryKey,
  type GivenAnswer,
  isNewer,
  type Mark,
  type Marks,
  type MarksEntry,
  type ReusableComment,
} from './mark.ts';
import { isForWork } from './standing.ts';

type Additions = Omit<Marks, 'format' | 'assignment'>;

/** Each list of entries, and the list of those that it has replaced. */
const LISTS = [
  ['marks', 'replaced'],
  ['answers', 'replacedAnswers'],
  ['comments', 'replacedComments'],
] as const;
/** The order in which an entry's fields are written. */
const FIELDS = [
  ...['id', 'student', 'check', 'question', 'status', 'score', 'assumed', 'outOf', 'choice', 'comment', 'uses', 'text'],
  ...['deduction', 'overrode', 'fingerprint', 'by', 'at'],
];

/** Every mark rewrites the file, so an entry's text is worked out only once. */
const texts = new WeakMap<MarksEntry, { key: string; line: string; time: number }>();

function textOf(entry: MarksEntry): { key: string; line: string; time: number } {
  const text = texts.get(entry) ?? {
    key: entryKey(entry),
    // Joined, since the result of a replace is kept in pieces, and is slow to copy.
    line: JSON.stringify(entry, FIELDS, 1).split(/\n */).join(' '),
    time: Date.parse(entry.at),
  };
  texts.set(entry, text);
  return text;
}

/** The newer entry wins. A tie goes to `base`, so that an edit by hand survives a repeated import. */
export function mergeMarks(base: Marks, additions: Additions[]): Marks {
  const sources: Additions[] = [base, ...additions];
  const lists = LISTS.flatMap(([current, replaced]) => {
    const [winners, losers] = merge(sources.map((source) => [source[current], source[replaced]]));
    return [[current, winners] as const, [replaced, losers] as const];
  });
  const filled = Object.fromEntries(lists.filter(([, entries]) => entries.length > 0));
  return { format: 1, assignment: base.assignment, marks: [], ...filled };
}

export function asMarks(entries: MarksEntry[]): Additions {
  return {
    marks: entries.filter((entry): entry is Mark => 'student' in entry),
    answers: entries.filter((entry): entry is GivenAnswer => 'question' in entry),
    comments: entries.filter((entry): entry is ReusableComment => 'deduction' in entry),
  };
}

/** Where two files disagree, and neither had seen the other's entry and replaced it. */
export function conflictsAmong(sources: Marks[]): string[] {
  const superseded = new Set(
    sources.flatMap((source) => LISTS.flatMap(([, list]): MarksEntry[] => source[list] ?? []).map(gistOf)),
  );
  const winners = new Map<string, MarksEntry>();
  const conflicts: string[] = [];
  for (const entry of sources.flatMap(entriesOf).filter((each) => !superseded.has(gistOf(each)))) {
    const rival = winners.get(entryKey(entry)) ?? entry;
    const [winner, loser] = isNewer(entry, rival) ? [entry, rival] : [rival, entry];
    winners.set(entryKey(entry), winner);
    if (substanceOf(winner) !== substanceOf(loser))
      conflicts.push(`${subjectOf(entry)}: the newer, ${substanceOf(winner)}, counts and not ${substanceOf(loser)}.`);
  }
  return conflicts;
}

export function subjectOf(entry: MarksEntry): string {
  if ('student' in entry) return `Two marks for ${entry.student} on "${entry.check}"`;
  return 'question' in entry ? `Two answers to question ${entry.question}` : 'Two versions of a reusable comment';
}

export function substanceOf(entry: MarksEntry): string {
  if ('question' in entry) return `"${entry.choice}"`;
  if ('deduction' in entry) return `"${entry.text}" (-${entry.deduction})`;
  const uses = entry.uses?.length ? ` less comments ${entry.uses.join(', ')}` : '';
  return `${entry.score ?? 'a withdrawal'}${uses}${entry.comment && ` ("${entry.comment}")`}`;
}

/** One entry to a line, which suits both an editor and a diff. */
export function formatMarks(marks: Marks): string {
  const lists = LISTS.flat().flatMap((name) => {
    const lines = marks[name]?.map((entry) => textOf(entry).line);
    if (!lines) return [];
    return [lines.length > 0 ? `"${name}": [\n    ${lines.join(',\n    ')}\n  ]` : `"${name}": []`];
  });
  const fields = [`"format": ${marks.format}`, `"assignment": ${JSON.stringify(marks.assignment)}`, ...lists];
  return `{\n  ${fields.join(',\n  ')}\n}\n`;
}

function merge(sources: (MarksEntry[] | undefined)[][]): [winners: MarksEntry[], losers: MarksEntry[]] {
  const winners = new Map<string, MarksEntry>();
  const losers = new Map<string, MarksEntry>();
  for (const [current = [], replaced = []] of sources) {
    for (const entry of replaced) losers.set(textOf(entry).line, entry);
    // Within one file, the lower of two entries is the later word.
    for (const entry of current.toReversed()) {
      const { key, time } = textOf(entry);
      const rival = winners.get(key);
      const [winner, loser] = !rival || time > textOf(rival).time ? [entry, rival] : [rival, entry];
      winners.set(key, loser ? withStampOf(loser, winner) : winner);
      if (loser) losers.set(textOf(loser).line, loser);
    }
  }
  const hasLost = (entry: MarksEntry): boolean => {
    const winner = winners.get(textOf(entry).key);
    return !winner || gistOf(winner) !== gistOf(entry);
  };
  return [[...winners.values()].sort(inOrder), [...losers.values()].filter(hasLost).sort(inOrder)];
}

/** A file that is imported again still lacks what we have added to its marks, and must not undo that. */
function withStampOf(loser: MarksEntry, winner: MarksEntry): MarksEntry {
  if (!('student' in winner && 'student' in loser) || winner.overrode) return winner;
  const { outOf = loser.outOf, fingerprint } = winner;
  // A new comment on the same score says nothing of what the score is out of.
  const isRepeat = winner.score === loser.score && outOf === loser.outOf && loser.overrode;
  const isSameWork = fingerprint === undefined ? loser.fingerprint === undefined : isForWork(loser, fingerprint);
  return isRepeat && isSameWork ? { ...winner, outOf, overrode: loser.overrode } : winner;
}

/** What tells an entry from another, whether or not we have added to it. */
function gistOf(entry: MarksEntry): string {
  const { key, time } = textOf(entry);
  return `${key} ${time} ${substanceOf(entry)}`;
}

function inOrder(one: MarksEntry, other: MarksEntry): number {
  const [a, b] = [textOf(one), textOf(other)];
  if (a.key !== b.key) return a.key < b.key ? -1 : 1;
  return a.time - b.time || (a.line < b.line ? -1 : 1);
}

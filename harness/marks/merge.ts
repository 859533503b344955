import {
  asLists,
  ENTRY_LISTS,
  type EntryLists,
  entriesOf,
  entryKey,
  isFix,
  isGivenAnswer,
  isLineComment,
  isMark,
  replacedEntriesOf,
  substanceOf,
} from './entries.ts';
import { isNewer, type Marks, type MarksEntry } from './mark.ts';
import { isForWork } from './standing.ts';

/** The order in which an entry's fields are written. */
const FIELDS = [
  ...['id', 'student', 'check', 'question', 'file', 'line', 'status', 'score', 'assumed', 'outOf', 'choice', 'comment'],
  ...['uses', 'text', 'code', 'deduction', 'retired', 'changes', 'patch', 'overrode', 'fingerprint', 'by', 'at'],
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
export function mergeMarks(base: Marks, additions: EntryLists[]): Marks {
  const sources: EntryLists[] = [base, ...additions];
  const lists = ENTRY_LISTS.flatMap(([current, replaced]) => {
    const [winners, losers] = merge(sources.map((source) => [source[current], source[replaced]]));
    return [[current, winners] as const, [replaced, losers] as const];
  });
  const filled = Object.fromEntries(lists.filter(([, entries]) => entries.length > 0));
  return { format: 1, assignment: base.assignment, marks: [], ...filled };
}

/** The same for a few entries, and marks that have been merged before. It merges only what has their keys. */
export function withEntries(merged: Marks, entries: MarksEntry[]): Marks {
  const keys = [...new Set(entries.map(entryKey))];
  const changed = mergeMarks(underKeys(merged, keys), [asLists(entries)]);
  const lists = ENTRY_LISTS.flat().flatMap((name) => {
    const list: MarksEntry[] = [...(merged[name] ?? [])];
    const now: MarksEntry[] = changed[name] ?? [];
    for (const key of keys) {
      const [from, to] = spanOf(key, list);
      list.splice(from, to - from, ...now.slice(...spanOf(key, now)));
    }
    return list.length > 0 ? [[name, list]] : [];
  });
  return { format: 1, assignment: merged.assignment, marks: [], ...Object.fromEntries(lists) };
}

/** The entries with these keys, current or replaced, among marks that have been merged. */
export function underKeys(merged: Marks, keys: string[]): Marks {
  const lists = ENTRY_LISTS.flat().map((name) => {
    const list: MarksEntry[] = merged[name] ?? [];
    return [name, [...new Set(keys)].flatMap((key) => list.slice(...spanOf(key, list)))];
  });
  return { ...merged, ...Object.fromEntries(lists) };
}

/** Where the entries with a key are, or would be, in a list that is in order. */
function spanOf(key: string, list: MarksEntry[]): [from: number, to: number] {
  const keyAt = (at: number): string => textOf(list[at] as MarksEntry).key;
  let [from, to] = [0, list.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (keyAt(middle) < key) from = middle + 1;
    else to = middle;
  }
  while (to < list.length && keyAt(to) === key) to++;
  return [from, to];
}

/** Where two files disagree, and neither had seen the other's entry and replaced it. */
export function conflictsAmong(sources: Marks[]): string[] {
  const superseded = new Set(sources.flatMap(replacedEntriesOf).map(gistOf));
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

function subjectOf(entry: MarksEntry): string {
  if (isMark(entry)) return `Two marks for ${entry.student} on "${entry.check}"`;
  if (isFix(entry)) return `Two fixes for ${entry.student}`;
  if (isLineComment(entry)) return `Two versions of a comment for ${entry.student} on ${entry.file}:${entry.line}`;
  return isGivenAnswer(entry) ? `Two answers to question ${entry.question}` : 'Two versions of a reusable comment';
}

/** One entry to a line, which suits both an editor and a diff. */
export function formatMarks(marks: Marks): string {
  const lists = ENTRY_LISTS.flat().flatMap((name) => {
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
  if (!(isMark(winner) && isMark(loser)) || winner.overrode) return winner;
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

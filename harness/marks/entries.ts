/** The kinds of entry in a marks file. The pages run this module too. */
import {
  type AdoptedFix,
  type GivenAnswer,
  type LineComment,
  type Mark,
  type Marks,
  type MarksEntry,
  markKey,
  type ReusableComment,
} from './mark.ts';

/** Each list of entries, and the list of those that it has replaced. */
export const ENTRY_LISTS = [
  ['marks', 'replaced'],
  ['answers', 'replacedAnswers'],
  ['comments', 'replacedComments'],
  ['lineComments', 'replacedLineComments'],
  ['fixes', 'replacedFixes'],
] as const;

export type EntryLists = Omit<Marks, 'format' | 'assignment'>;

export const isMark = (entry: MarksEntry): entry is Mark => 'score' in entry;
export const isGivenAnswer = (entry: MarksEntry): entry is GivenAnswer => 'question' in entry;
export const isLineComment = (entry: MarksEntry): entry is LineComment => 'line' in entry;
export const isFix = (entry: MarksEntry): entry is AdoptedFix => 'changes' in entry;
export const isReusable = (entry: MarksEntry): entry is ReusableComment => 'deduction' in entry && !isFix(entry);

export const answerKey = (question: string): string => `question ${question}`;
export const reusableKey = (id: string): string => `comment ${id}`;
export const fixKey = (student: string): string => `fix ${student}`;

/** Two people's comments on one line are two comments. */
export const lineCommentId = ({ id, by }: LineComment): string => id ?? by ?? '';

/** Of the entries with one key, only one counts. */
export function entryKey(entry: MarksEntry): string {
  if (isMark(entry)) return markKey(entry);
  if (isGivenAnswer(entry)) return answerKey(entry.question);
  if (isLineComment(entry))
    return `line ${JSON.stringify([entry.student, entry.file, entry.line, lineCommentId(entry)])}`;
  return isFix(entry) ? fixKey(entry.student) : reusableKey(entry.id);
}

/** Tells an entry from the earlier and later ones with its key. */
export function versionOf(entry: MarksEntry): string {
  return `${entryKey(entry)} ${entry.at}`;
}

export function entriesOf(lists: EntryLists): MarksEntry[] {
  return ENTRY_LISTS.flatMap(([current]): MarksEntry[] => lists[current] ?? []);
}

export function replacedEntriesOf(lists: EntryLists): MarksEntry[] {
  return ENTRY_LISTS.flatMap(([, replaced]): MarksEntry[] => lists[replaced] ?? []);
}

export function asLists(entries: MarksEntry[]): EntryLists {
  return {
    marks: entries.filter(isMark),
    answers: entries.filter(isGivenAnswer),
    comments: entries.filter(isReusable),
    lineComments: entries.filter(isLineComment),
    fixes: entries.filter(isFix),
  };
}

/** What an entry decides, in words. Two with the same substance do not disagree. */
export function substanceOf(entry: MarksEntry): string {
  if (isGivenAnswer(entry)) return `"${entry.choice}"`;
  if (isLineComment(entry)) return `"${entry.text}"`;
  if (isReusable(entry))
    return `"${entry.text}" (-${entry.deduction}${entry.check ? `, for ${entry.check}` : ''}${entry.retired ? ', deleted' : ''})`;
  const comment = entry.comment && ` ("${entry.comment}")`;
  if (isFix(entry))
    return `${JSON.stringify(entry.changes.map(({ file, patch }) => `${file} ${patch}`))} less ${entry.deduction}${comment}`;
  const uses = entry.uses?.length ? ` less comments ${entry.uses.join(', ')}` : '';
  return `${entry.score ?? 'a withdrawal'}${uses}${comment}`;
}

/** Whether it only takes back what was there. */
export function isWithdrawal(entry: MarksEntry): boolean {
  if (isMark(entry)) return entry.score === null;
  if (isFix(entry)) return entry.changes.length === 0;
  return (isGivenAnswer(entry) ? entry.choice : entry.text) === '';
}

/** For each key, the time of the entry that its marker had in sight. */
export type Seen = Record<string, string | undefined>;

/** The entries that have changed behind a marker's back: the one that theirs would replace, and the comments that it uses. */
export function unseenBy(
  entry: MarksEntry,
  seen: Seen,
  currentOf: (key: string) => MarksEntry | undefined,
): MarksEntry[] {
  const rival = currentOf(entryKey(entry));
  const isUnseen = (other: MarksEntry): boolean => other.at !== seen[entryKey(other)];
  const used = (isMark(entry) ? (entry.uses ?? []) : []).flatMap((id) => currentOf(reusableKey(id)) ?? []);
  const disagrees = rival && isUnseen(rival) && substanceOf(rival) !== substanceOf(entry);
  return [...(disagrees ? [rival] : []), ...used.filter((comment) => seen[entryKey(comment)] && isUnseen(comment))];
}

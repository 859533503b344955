/** The similarity of a class, as JSON and as text. Neither is for students. */
import { plural } from '../core/printable.ts';
import {
  type Author,
  type IdenticalGroup,
  isFlagging,
  type Likenesses,
  type PairFinding,
} from '../similarity/compare.ts';
import type { Quote } from '../similarity/passages.ts';

export const CAVEAT =
  'This is evidence for a person, and proves nothing. Short honest programs can look alike, and so can those of students who had the same help. It changes no grade, and no student sees it.';
export const CLUSTER_RULE = 'Each member is flagged with at least one other.';
export const NONE_FLAGGED = 'No two share enough rare code to be flagged.';
export const MAY_BE_CHANCE = 'Programs this short can be the same by chance.';
export const FINDING_SENTENCES: Record<PairFinding, string> = {
  identical: 'They have the same source, but for spacing.',
  renamed: 'They are the same program, but for names, comments and layout.',
  'rare-code': 'They share much code that is rare in the class.',
  'too-short': 'Too short to tell. Honest programs can be this alike.',
  'too-little': 'Too little of what they share is rare. Honest programs can be this alike.',
  'mostly-different': 'They differ in most of what is rare in them.',
};
/** With fewer, there is nobody to show that what two share is rare. */
const FEWEST_TO_TELL = 3;
const MAX_PRINTED_QUOTES = 3;
const MAX_PRINTED = 15;
const MAX_NAMED = 20;

export function percent(similarity: number): string {
  return `${Math.floor(similarity * 100 + 1e-9)}%`;
}

export function namesOf(authors: Author[], limit: number = MAX_NAMED): string {
  const more = authors.length > limit ? [`and ${authors.length - limit} more`] : [];
  return [...authors.slice(0, limit).map(({ name }) => name), ...more].join('; ');
}

export function whoElseHas({ others }: Quote): string {
  return others === 0 ? 'in no other submission' : `in ${plural(others, 'other submission')}`;
}

export function identicalSentence({ members, isTiny }: IdenticalGroup): string {
  return `These have the same source, but for spacing: ${namesOf(members)}.${isTiny ? ` ${MAY_BE_CHANCE}` : ''}`;
}

/** So that silence is not taken to mean that nobody copied. */
export function tooShortNote({ compared, tooShort: { length } }: Likenesses): string | undefined {
  if (length === 0) return undefined;
  if (compared < FEWEST_TO_TELL) return 'There are too few submissions to tell what is rare.';
  const who = length === compared ? 'The programs are' : `${length} of the programs ${length === 1 ? 'is' : 'are'}`;
  return `${who} too short to tell: with so little code that is rare in the class, a copy can look like honest work.`;
}

export function similarityJson({ pairs, clusters, identical, tooShort, gaps }: Likenesses): string {
  const ids = (authors: Author[]): string[] => authors.map(({ id }) => id);
  const answer = {
    format: 1,
    pairs: pairs.map(({ a, b, similarity, finding }) => ({
      a: a.id,
      b: b.id,
      similarity,
      flagged: isFlagging(finding),
      finding,
    })),
    clusters: clusters.map(({ members }) => ids(members)),
    identical: identical.map(({ members }) => ids(members)),
    tooShort: ids(tooShort),
    warnings: gaps,
  };
  return `${JSON.stringify(answer, null, 2)}\n`;
}

export function similarityLines(found: Likenesses): string[] {
  const { compared, clusters, flagged, identical, gaps } = found;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line.replaceAll('\n', ' ')}`)] : [];
  const note = tooShortNote(found);
  return [
    `Compared ${plural(compared, 'submission')}.${clusters.length === 0 ? ` ${NONE_FLAGGED}` : ''}`,
    ...(note ? [note] : []),
    ...section(
      'The same source, but for spacing:',
      identical.map(({ members, isTiny }) => `${namesOf(members)}${isTiny ? `. ${MAY_BE_CHANCE}` : ''}`),
    ),
    ...section(
      `Clusters. ${CLUSTER_RULE}`,
      clusters.map(({ members, similarity }) => `${percent(similarity).padStart(4)}  ${namesOf(members)}`),
    ),
    ...section(
      'Flagged pairs, the most alike first:',
      flagged
        .slice(0, MAX_PRINTED)
        .flatMap(({ a, b, similarity, finding, quotes }) => [
          `${percent(similarity).padStart(4)}  ${namesOf([a, b])}`,
          `      ${FINDING_SENTENCES[finding]}`,
          ...quotes.slice(0, MAX_PRINTED_QUOTES).map((quote) => `        ${quote.code}  (${whoElseHas(quote)})`),
        ]),
    ),
    ...section('Please check:', gaps),
    '',
    CAVEAT,
  ];
}

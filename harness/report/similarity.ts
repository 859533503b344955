/** The similarity of a class, as JSON and as text. Neither is for students. */
import { plural } from '../core/printable.ts';
import { type Author, CLUSTER_FROM, type Likenesses } from '../similarity/compare.ts';

export const CAVEAT =
  'This is evidence for a person, and proves nothing. Short honest programs can look alike, and so can those of students who had the same help. It changes no grade, and no student sees it.';
export const CLUSTER_RULE: string = `Each member is at least ${percent(CLUSTER_FROM)} like another.`;
export const NONE_ALIKE = 'No two submissions share much that is rare in the class.';
const MAX_PRINTED = 15;
const MAX_NAMED = 20;

export function percent(similarity: number): string {
  return `${Math.floor(similarity * 100 + 1e-9)}%`;
}

export function namesOf(authors: Author[], limit: number = MAX_NAMED): string {
  const more = authors.length > limit ? [`and ${authors.length - limit} more`] : [];
  return [...authors.slice(0, limit).map(({ name }) => name), ...more].join('; ');
}

export function similarityJson({ pairs, clusters, identical, gaps }: Likenesses): string {
  const ids = (authors: Author[]): string[] => authors.map(({ id }) => id);
  const answer = {
    format: 1,
    pairs: pairs.map(({ a, b, similarity }) => ({ a: a.id, b: b.id, similarity })),
    clusters: clusters.map(({ members }) => ids(members)),
    identical: identical.map(ids),
    warnings: gaps,
  };
  return `${JSON.stringify(answer, null, 2)}\n`;
}

export function similarityLines({ compared, clusters, shown, identical, gaps }: Likenesses): string[] {
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line.replaceAll('\n', ' ')}`)] : [];
  return [
    `Compared ${plural(compared, 'submission')}.${shown.length === 0 ? ` ${NONE_ALIKE}` : ''}`,
    ...section(
      'The same source, but for spacing:',
      identical.map((each) => namesOf(each)),
    ),
    ...section(
      `Clusters. ${CLUSTER_RULE}`,
      clusters.map(({ members, similarity }) => `${percent(similarity).padStart(4)}  ${namesOf(members)}`),
    ),
    ...section(
      'Pairs, the most alike first:',
      shown
        .slice(0, MAX_PRINTED)
        .flatMap(({ a, b, similarity, sentence }) => [
          `${percent(similarity).padStart(4)}  ${namesOf([a, b])}`,
          `      ${sentence}`,
        ]),
    ),
    ...section('Please check:', gaps),
    '',
    CAVEAT,
  ];
}

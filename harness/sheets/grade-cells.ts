import { roundPoints } from '../core/result.ts';

/** What an LMS shows where there is no mark yet. */
const PLACEHOLDER = /^(|-|–|—|(needs (grading|marking)|in progress|ready to post) *(\(.*\))?)$/i;

export function parseGrade(text: string): number | undefined {
  return /^-?(\d+([.,]\d*)?|[.,]\d+)$/.test(text) ? Number(text.replace(',', '.')) : undefined;
}

export function isUngraded(text: string): boolean {
  return PLACEHOLDER.test(text);
}

export function isExcused(text: string): boolean {
  return /^(ex|excused|exempt(ed)?)$/i.test(text);
}

/** The decimal sign that most of these numbers use. `1,000` could be either, and so is not counted. */
export function decimalSignOf(values: string[]): string | undefined {
  const signs = values.map((value) => /^-?\d+([.,])(?!\d{3}$)\d+$/.exec(value)?.[1]);
  const commas = signs.filter((sign) => sign === ',').length;
  const points = signs.filter((sign) => sign === '.').length;
  if (commas === points) return undefined;
  return commas > points ? ',' : '.';
}

export function formatGrade(score: number, decimalSign: string): string {
  return String(roundPoints(score)).replace('.', decimalSign);
}

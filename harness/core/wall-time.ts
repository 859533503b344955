/** Times as an LMS shows them, with no zone. Each is held as if it were UTC, so that two can be compared. */

export const YEAR = /\b20\d\d\b/;
/** How each month starts in English, French, Spanish, Portuguese, German and Dutch, without accents. */
const MONTHS =
  'jan|ene feb|fev mar|maa|mrt apr|avr|abr may|mai|mei jun|juin jul|juil aug|aou|ago sep|set oct|okt|out nov dec|dez|dic'
    .split(' ')
    .map((starts) => new RegExp(`.*\\b(?:${starts})`));
const TIME = /(?<hour>\d{1,2})(?:[:_. ]| ?h ?)?(?<minute>\d\d)(?::\d\d)? ?(?:(?<half>[ap])\.? ?m\.?)?$/;

/** Reads `2026-09-24 23:59`, `Sep 24, 2024 926 PM` and their kin, to the minute. `03-04-2024` could be March or April. */
export function readWallTime(label: string): number | undefined {
  const text = label.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();
  const year = YEAR.exec(text);
  if (!year) return undefined;
  const iso = /^20\d\d[-_.](\d\d)[-_.](\d\d)/.exec(text);
  const date = text.slice(0, iso ? iso[0].length : year.index + 4);
  // A weekday such as "mardi" starts like a month, so the last one named counts.
  const places = MONTHS.map((pattern) => pattern.exec(date)?.[0].length ?? 0);
  const month = iso ? Number(iso[1]) - 1 : places.findIndex((place) => place > 0 && place === Math.max(...places));
  const day = Number(iso ? iso[2] : /\b\d{1,2}\b/.exec(date)?.[0]);
  const time = TIME.exec(text.slice(date.length))?.groups;
  if (!time) return undefined;
  const hour = time.half ? (Number(time.hour) % 12) + (time.half === 'p' ? 12 : 0) : Number(time.hour);
  const read = new Date(Date.UTC(Number(year[0]), month, day, hour, Number(time.minute)));
  const isReal = read.getUTCMonth() === month && read.getUTCDate() === day && read.getUTCHours() === hour;
  return isReal ? read.getTime() : undefined;
}

export function showWallTime(time: number): string {
  return new Date(time).toISOString().slice(0, 16).replace('T', ' ');
}

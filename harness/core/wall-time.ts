/** Times as an LMS shows them, with no zone. Each is held as if it were UTC, so that two can be compared. */
import { monthNamedIn, withoutAccents } from './time-words.ts';

export const YEAR = /\b20\d\d\b/;
/** Chinese, Japanese and Korean put the half of the day first. */
const TIME =
  /(?:(?<am>上午|午前|오전)|(?<pm>下午|午後|오후))? ?(?<!\d)(?<hour>\d{1,2})(?:[:_. ]| ?h ?)?(?<minute>\d\d)(?:(?<=:\d\d):\d\d)? ?(?:(?<half>[ap])\.? ?m\.?)?$/;
const NUMBERED_MONTH = /(\d{1,2}) ?[月월]|thang (\d{1,2})\b/;

/** Reads `2026-09-24 23:59`, `Sep 24, 2024 926 PM` and their kin, to the minute. `03-04-2024` could be March or April. */
export function readWallTime(label: string): number | undefined {
  const text = withoutAccents(label).trim();
  const found = TIME.exec(text);
  const date = found && dateIn(text.slice(0, found.index));
  if (!date || !found.groups) return undefined;
  const [year, month, day] = date;
  const { am, pm, half = am ? 'a' : pm && 'p', ...time } = found.groups;
  const hour = half ? (Number(time.hour) % 12) + (half === 'p' ? 12 : 0) : Number(time.hour);
  const read = new Date(Date.UTC(year, month, day, hour, Number(time.minute)));
  const isReal = read.getUTCMonth() === month && read.getUTCDate() === day && read.getUTCHours() === hour;
  return isReal ? read.getTime() : undefined;
}

function dateIn(text: string): [year: number, month: number, day: number] | undefined {
  const iso = /^(20\d\d)[-_.](\d\d)[-_.](\d\d)/.exec(text);
  if (iso) return [Number(iso[1]), Number(iso[2]) - 1, Number(iso[3])];
  const numbered = NUMBERED_MONTH.exec(text);
  const year = Number(YEAR.exec(text)?.[0]);
  const day = Number(/\b\d{1,2}\b/.exec(text.replace(NUMBERED_MONTH, ' '))?.[0]);
  if (!year || !day) return undefined;
  const month = numbered ? Number(numbered[1] ?? numbered[2]) - 1 : monthNamedIn(text, year, day);
  return month === undefined ? undefined : [year, month, day];
}

export function showWallTime(time: number): string {
  return new Date(time).toISOString().slice(0, 16).replace('T', ' ');
}

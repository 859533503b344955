/** The names of months, weekdays and units of time, in the languages that an LMS may be set to. */
import { remembered } from './remember.ts';

const OTHER_LOCALES = (
  'af ar bg ca cs cy da de el es et eu fa fi fr ga gl he hi hr hu id is it ja ko lt lv ms nb nl pl pt ro ru sk sl ' +
  'sq sr sr-Latn sv th tr uk vi zh zh-Hant'
).split(' ');
const SECONDS_IN = { year: 31_536_000, day: 86_400, hour: 3600, minute: 60, second: 1 };
/** 2023 began on a Sunday. */
const SUNDAYS_YEAR = 2023;

interface Calendar {
  months: string[][];
  weekdays: string[][];
}

const calendarOf = remembered(makeCalendar);
const unitsOf = remembered(makeUnits);

export function withoutAccents(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').normalize().toLowerCase();
}

/** Counts from 0. One word can be two months, as `listopada` is, so the weekday must then say which. */
export function monthNamedIn(text: string, year: number, day: number): number | undefined {
  const words = lettersIn(text);
  const likeness = (word: string, names: string[] = []): number =>
    names.includes(word) ? 2 : Number(word.length > 2 && names.some((name) => name.startsWith(word)));
  const readingsIn = (locale: string): { month: number; score: number }[] => {
    const { months, weekdays } = calendarOf(locale);
    return months.flatMap((names, month) => {
      const weekday = weekdays[new Date(Date.UTC(year, month, day)).getUTCDay()];
      return words
        .filter((word) => likeness(word, names) > 0)
        .map((word) => ({
          month,
          score:
            likeness(word, names) +
            Math.max(0, ...words.map((other) => (other === word ? 0 : likeness(other, weekday)))),
        }));
    });
  };
  const english = Object.values(calendarOf('en')).flat(2);
  const isEnglish = words.every((word) => english.includes(word)) && readingsIn('en').length === 1;
  const readings = ['en', ...(isEnglish ? [] : OTHER_LOCALES)].flatMap(readingsIn);
  const best = Math.max(...readings.map(({ score }) => score));
  return onlyValueOf(readings.filter(({ score }) => score === best).map(({ month }) => month));
}

/** In milliseconds, from `2 days 3 hours late` or `2 Tage 3 Stunden später`. */
export function readDuration(text: string): number | undefined {
  const parts = [...withoutAccents(text).matchAll(/(\d+) ?(\p{L}{1,3})\p{L}*/gu)];
  if (parts.length === 0) return undefined;
  const readIn = (locale: string): number[] => {
    const lengths = parts.map(([, count, start = '']) => {
      const fitting = unitsOf(locale).filter(({ name }) => name.startsWith(start) || start.startsWith(name));
      return Number(count) * 1000 * (onlyValueOf(fitting.map(({ seconds }) => seconds)) ?? Number.NaN);
    });
    return lengths.some(Number.isNaN) ? [] : [lengths.reduce((sum, length) => sum + length)];
  };
  return readIn('en')[0] ?? onlyValueOf(OTHER_LOCALES.flatMap(readIn));
}

function onlyValueOf(values: number[]): number | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

function lettersIn(text: string): string[] {
  return withoutAccents(text).match(/\p{L}+/gu) ?? [];
}

function makeCalendar(locale: string): Calendar {
  const namesOf = (part: 'month' | 'weekday', dates: number[]): string[][] => {
    // Some languages inflect a month that stands beside a day.
    const forms: Intl.DateTimeFormatOptions[] = [
      { [part]: 'long' },
      { [part]: 'short' },
      { [part]: 'long', day: 'numeric' },
    ];
    const formats = forms.map(
      (form) => new Intl.DateTimeFormat(locale, { ...form, calendar: 'gregory', timeZone: 'UTC' }),
    );
    return dates.map((date) =>
      formats
        .flatMap((format) => format.formatToParts(date))
        .flatMap(({ type, value }) => (type === part ? lettersIn(value).filter((word) => word.length > 2) : [])),
    );
  };
  const each = (length: number, dateOf: (index: number) => number): number[] =>
    Array.from({ length }, (_, index) => dateOf(index));
  return {
    months: namesOf(
      'month',
      each(12, (month) => Date.UTC(SUNDAYS_YEAR, month)),
    ),
    weekdays: namesOf(
      'weekday',
      each(7, (day) => Date.UTC(SUNDAYS_YEAR, 0, day + 1)),
    ),
  };
}

function makeUnits(locale: string): { name: string; seconds: number }[] {
  return Object.entries(SECONDS_IN).flatMap(([unit, seconds]) => {
    const format = new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long' });
    return [1, 2, 5].flatMap((count) => lettersIn(format.format(count))).map((name) => ({ name, seconds }));
  });
}

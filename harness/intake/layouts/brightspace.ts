import type { Item } from '../item.ts';
import { type Claim, groupBy } from './claim.ts';

const YEAR = /\b20\d\d\b/;
/** How each month starts in English, French, Spanish, Portuguese, German and Dutch, without accents. */
const MONTHS =
  'jan|ene feb|fev mar|maa|mrt apr|avr|abr may|mai|mei jun|juin jul|juil aug|aou|ago sep|set oct|okt|out nov dec|dez|dic'
    .split(' ')
    .map((starts) => new RegExp(`\\b(?:${starts})`));
const TIME = /(?<hour>\d{1,2})(?:[:_. ]| ?h ?)?(?<minute>\d\d) ?(?:(?<half>[ap])\.? ?m\.?)?$/;

export function brightspaceClaims(items: Item[]): Claim[] {
  const claims = items.flatMap(claimOf);
  const numberOf = (claim: Claim, index: number): string => claim.id.split('-')[index] ?? claim.id;
  // One number is the user's and the other the assignment's. The user's comes first, unless people share it.
  const groups = [...groupBy(claims, (claim) => numberOf(claim, 0)).values()];
  const isShared = groups.length === 1 && claims.some((claim) => claim.name !== claims[0]?.name);
  return claims.map((claim) => ({ ...claim, id: numberOf(claim, isShared ? 1 : 0) }));
}

/** `<ids> - <name> - <date>` for a folder, with ` - <file name>` after it in the flat form. */
function claimOf(item: Item): Claim[] {
  const parts = item.name.split(' - ');
  const dateIndex = parts.findIndex((part, index) => index >= 2 && YEAR.test(part));
  const [id, label] = [parts[0], parts[dateIndex]];
  if (id === undefined || label === undefined || !/^\d+-\d+$/.test(id)) return [];
  const name = parts.slice(1, dateIndex).join(' - ').trim() || id;
  const fileName = parts.slice(dateIndex + 1).join(' - ') || undefined;
  return [{ item, id, name, role: 'work', fileName, attempt: { label, order: timeOf(label) } }];
}

/** Reads `Sep 24, 2024 926 PM` and its kin. `03-04-2024` could be March or April, so it is not read. */
function timeOf(label: string): number | undefined {
  const text = label.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();
  const year = YEAR.exec(text);
  if (!year) return undefined;
  const iso = /^20\d\d[-_.](\d\d)[-_.](\d\d)/.exec(text);
  const date = text.slice(0, iso ? iso[0].length : year.index + 4);
  const month = iso ? Number(iso[1]) - 1 : MONTHS.findIndex((pattern) => pattern.test(date));
  const day = iso ? iso[2] : /\b\d{1,2}\b/.exec(date)?.[0];
  const time = TIME.exec(text.slice(date.length))?.groups;
  if (month < 0 || day === undefined || !time) return undefined;
  const hour = time.half ? (Number(time.hour) % 12) + (time.half === 'p' ? 12 : 0) : Number(time.hour);
  return Date.UTC(Number(year[0]), month, Number(day), hour, Number(time.minute));
}

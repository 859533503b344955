/** A recording's draws, as its header keeps them. */
import * as z from 'zod';
import { listed } from '../core/printable.ts';
import { groupBy } from '../core/remember.ts';
import { LARGEST_INTEGER } from '../session/chance.ts';

/** Up to this many values, each can be tried. */
export const FEW_VALUES = 12;
const MAX_SHOWN = 12;

const range = { value: z.int(), from: z.int(), to: z.int() };
const isInRange = ({ value, from, to }: Record<keyof typeof range, number>): boolean => from <= value && value <= to;
const OUTSIDE = 'the value must lie between `from` and `to`';

export const forceSchema = z.array(z.strictObject(range).refine(isInRange, OUTSIDE));

const keptDrawSchema = z
  .strictObject({
    ...range,
    /** How many lines had been typed. */
    after: z.int().min(0).optional(),
    /** It picks one of several things, which a student may list in any order. */
    choice: z.boolean().optional(),
    /** All that it does is pick this remark. */
    remark: z.string().optional(),
  })
  .refine(isInRange, OUTSIDE);

export const keptChanceSchema = z.strictObject({
  draws: z.array(keptDrawSchema).optional(),
  /** The run also rests on chance that cannot be steered, such as a shuffle. It was made under this seed. */
  unsteered: z.int().min(1).optional(),
});

export type KeptDraw = z.infer<typeof keptDrawSchema>;
export type KeptChance = z.infer<typeof keptChanceSchema>;

/** A check's `force` comes before what its transcript has kept. A draw that agrees with it knows more of itself. */
export function withForced(force: KeptDraw[], kept: KeptDraw[] = []): KeptDraw[] {
  const isKept = (draw: KeptDraw, at: number): boolean =>
    kept[at]?.value === draw.value && rangeName(draw) === rangeName({ ...kept[at], remark: undefined });
  return [...force.map((draw, at) => (isKept(draw, at) ? (kept[at] as KeptDraw) : draw)), ...kept.slice(force.length)];
}

export function usesChance({ draws = [], unsteered }: KeptChance): boolean {
  return draws.length > 0 || unsteered !== undefined;
}

export function countOfValues({ from, to }: Pick<KeptDraw, 'from' | 'to'>): number {
  return to - from + 1;
}

/** No range was found for it, so it is kept as the generator gave it. */
export function isRawDraw(draw: KeptDraw): boolean {
  return countOfValues(draw) >= LARGEST_INTEGER;
}

/** Draws with the same name here are made by one formula. */
export function rangeName({ from, to, remark }: KeptDraw): string {
  return `${from} to ${to}${remark === undefined ? '' : ' remark'}`;
}

/** `3 and 5 (from 1 to 6)`. */
export function drawsInWords({ draws = [], unsteered }: KeptChance): string {
  const parts = [...groupBy(draws, rangeName).values()].map((own) => {
    const [first] = own as [KeptDraw];
    const values = own
      .slice(0, MAX_SHOWN)
      .map((draw) => (isRawDraw(draw) ? (draw.value / LARGEST_INTEGER).toFixed(3) : String(draw.value)));
    const shown = listed(own.length > MAX_SHOWN ? [...values, `${own.length - MAX_SHOWN} more`] : values);
    if (isRawDraw(first)) return `${shown} (from 0 to 1)`;
    if (first.remark !== undefined) return `${shown} (of ${countOfValues(first)} remarks)`;
    return `${shown} (${first.choice ? `of ${countOfValues(first)} choices` : `from ${first.from} to ${first.to}`})`;
  });
  return [...parts, ...(unsteered ? ['chance that cannot be steered'] : [])].join('; ');
}

import * as z from 'zod';
import { Luck } from '../core/luck.ts';
import { lineSchema } from './fields.ts';

const MAX_REPEATS = 200;

type Range = [low: number, high: number];

export type InputRule =
  | string
  | { int: Range }
  | { decimal: Range; places?: number }
  | { oneOf: string[] }
  | { repeat: number | Range | 'previous'; inputs: InputRule[] }
  | { line: InputRule[]; between?: string }
  | { either: { inputs: InputRule[] }[] };

function rangeOf(bound: z.ZodNumber): z.ZodType<Range> {
  return z.tuple([bound, bound]).refine(([low, high]) => low <= high, 'the lower bound comes first');
}

const inputRule: z.ZodType<InputRule> = z.lazy(() => {
  const inputs = z.array(inputRule);
  const times = z.int().min(0).max(MAX_REPEATS);
  return z.union(
    [
      lineSchema,
      z.strictObject({ int: rangeOf(z.int()) }),
      z.strictObject({ decimal: rangeOf(z.number().min(-1e9).max(1e9)), places: z.int().min(1).max(6).optional() }),
      z.strictObject({ oneOf: z.array(lineSchema).min(1) }),
      z.strictObject({ repeat: z.union([times.min(1), rangeOf(times), z.literal('previous')]), inputs }),
      z.strictObject({ line: inputs, between: lineSchema.optional() }),
      z.strictObject({ either: z.array(z.strictObject({ inputs })).min(1) }),
    ],
    'expected a line to type, { int: [low, high] }, { decimal: [low, high] }, { oneOf: [...] }, { repeat: n, inputs: [...] }, { line: [...] } or { either: [{ inputs: [...] }, ...] }',
  );
});

/** The lines to type. The same seed always gives the same lines. */
export function generateInputs(rules: InputRule[], seed: string): string[] {
  const luck = new Luck(seed);
  const expand = (some: InputRule[], before?: string): string[] => {
    const made: string[] = [];
    for (const rule of some) made.push(...linesOf(rule, made.at(-1) ?? before));
    return made;
  };
  const linesOf = (rule: InputRule, previous?: string): string[] => {
    if (typeof rule === 'string') return [rule];
    if ('int' in rule) return [String(luck.within(...rule.int))];
    if ('decimal' in rule) {
      const [[low, high], scale] = [rule.decimal, 10 ** (rule.places ?? 1)];
      return [String(luck.within(Math.round(low * scale), Math.round(high * scale)) / scale)];
    }
    if ('oneOf' in rule) return [luck.oneOf(rule.oneOf)];
    if ('line' in rule) return [expand(rule.line, previous).join(rule.between ?? ' ')];
    if ('either' in rule) return expand(luck.oneOf(rule.either).inputs, previous);
    const { repeat } = rule;
    const length = repeat === 'previous' ? Number(previous) : Array.isArray(repeat) ? luck.within(...repeat) : repeat;
    return Array.from({ length: Math.min(length, MAX_REPEATS) }, () => expand(rule.inputs)).flat();
  };
  return expand(rules);
}

/** Whether some `repeat: previous` does not follow a whole number. */
function lacksCount(rules: InputRule[], followsCount: boolean = false): boolean {
  const endsInCount = (rule: InputRule | undefined): boolean =>
    typeof rule === 'string'
      ? /^\d+$/.test(rule)
      : rule !== undefined && ('int' in rule || ('oneOf' in rule && rule.oneOf.every(endsInCount)));
  return rules.some((rule, at) => {
    const hasCount = at === 0 ? followsCount : endsInCount(rules[at - 1]);
    if (typeof rule === 'string') return false;
    if ('line' in rule) return lacksCount(rule.line, hasCount);
    if ('either' in rule) return rule.either.some(({ inputs }) => lacksCount(inputs, hasCount));
    return 'repeat' in rule && ((rule.repeat === 'previous' && !hasCount) || lacksCount(rule.inputs));
  });
}

export const inputRules = z
  .array(inputRule)
  .refine(
    (rules) => !lacksCount(rules),
    '`repeat: previous` must come straight after a whole number, such as an `int`',
  );

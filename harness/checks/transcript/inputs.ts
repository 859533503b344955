import seedrandom from 'seedrandom';
import * as z from 'zod';
import { lineSchema } from '../fields.ts';

export type InputRule =
  string | { int: [number, number] } | { oneOf: string[] } | { repeat: number; inputs: InputRule[] };
export const inputRule: z.ZodType<InputRule> = z.lazy(() =>
  z.union(
    [
      lineSchema,
      z.strictObject({
        int: z.tuple([z.int(), z.int()]).refine(([low, high]) => low <= high, 'the lower bound comes first'),
      }),
      z.strictObject({ oneOf: z.array(lineSchema).min(1) }),
      z.strictObject({ repeat: z.int().min(1).max(200), inputs: z.array(inputRule) }),
    ],
    'expected a line to type, { int: [low, high] }, { oneOf: [...] } or { repeat: n, inputs: [...] }',
  ),
);

/** The lines to type. The same seed always gives the same lines. */
export function generateInputs(rules: InputRule[], seed: string): string[] {
  const random = seedrandom(seed);
  const below = (bound: number): number => Math.floor(random() * bound);
  const expand = (rule: InputRule): string[] => {
    if (typeof rule === 'string') return [rule];
    if ('int' in rule) return [String(rule.int[0] + below(rule.int[1] - rule.int[0] + 1))];
    if ('oneOf' in rule) return [rule.oneOf[below(rule.oneOf.length)] ?? ''];
    return Array.from({ length: rule.repeat }, () => rule.inputs.flatMap(expand)).flat();
  };
  return rules.flatMap(expand);
}

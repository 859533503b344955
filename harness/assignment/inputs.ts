import seedrandom from 'seedrandom';
import type { InputRule } from './schema.ts';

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

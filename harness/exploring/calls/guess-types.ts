/** Finds the types of parameters that have none written, by calling the function with each likely mixture. */

import type { InputRule } from '../../checks/input-rules.ts';
import { parseType } from '../../checks/method/types.ts';
import type { Clues } from '../clues.ts';
import type { TriedInput } from '../surface.ts';
import { improvising } from '../values/choosers.ts';
import type { Chooser } from '../values/form.ts';
import { type CallPlan, familyOf } from './signatures.ts';

const MAX_MIXTURES = 60;
const TRIES = 8;
const TYPES = ['int', 'list[int]', 'str', 'list[str]', 'list[list[int]]', 'list[tuple[str, int]]', 'dict[str, int]'];
/** What a parameter's name suggests, where the function would take several types alike. */
const NAMED: [RegExp, string][] = [
  [/^seq/i, 'Sequence[int]'],
  [/^(tup|tpl)/i, 'tuple[int]'],
  [/(words|names|strings|lines|texts)$/i, 'list[str]'],
  [/^(s|t|ch|c)\d?$|str|text|word|name|sentence|line|letter|char|phrase|message|msg/i, 'str'],
  [/grid|matrix|board|rows/i, 'list[list[int]]'],
  [/l(i)?st|arr|\w\ws$/i, 'list[int]'],
];

export function isTyped(type: string): boolean {
  const { items } = parseType(type);
  const family = familyOf(type);
  return (
    type !== '' &&
    family !== 'any' &&
    (items.length > 0 ? items.every(isTyped) : !/^(list|tuple|set|map)$/.test(family ?? ''))
  );
}

export function typeOfRule(rule: InputRule | undefined): string {
  if (rule === undefined) return '';
  if (typeof rule === 'string') return /^-?\d+$/.test(rule) ? 'int' : /^-?\d+\.\d+$/.test(rule) ? 'float' : 'str';
  if ('oneOf' in rule)
    return rule.oneOf
      .map(typeOfRule)
      .reduce((type, other) => (type === other || other === 'int' ? type : type === 'str' ? type : other));
  if ('repeat' in rule)
    return `list[${rule.inputs.length > 1 ? `tuple[${rule.inputs.map(typeOfRule)}]` : typeOfRule(rule.inputs[0])}]`;
  return 'int' in rule ? 'int' : 'decimal' in rule ? 'float' : 'str';
}

/** The likeliest types under which the function works and its answer varies. */
export async function guessTypes(
  plan: CallPlan,
  clues: Clues,
  attempt: (types: string[], choose: Chooser) => Promise<TriedInput>,
): Promise<string[] | undefined> {
  const choices = plan.types.map((type, at) => {
    if (isTyped(type)) return [type];
    const all = [
      ...new Set([
        ...NAMED.filter(([pattern]) => pattern.test(plan.own.parameters[at] ?? '')).map(([, named]) => named),
        ...TYPES,
        'tuple[int]',
        'set[int]',
      ]),
    ];
    const family = familyOf(type);
    return type === '' || family === 'any' ? all.slice(0, -2) : all.filter((each) => familyOf(each) === family);
  });
  let mixtures: { types: string[]; rank: number }[] = [{ types: [], rank: 0 }];
  for (const some of choices)
    mixtures = mixtures
      .flatMap(({ types, rank }) => some.map((type, at) => ({ types: [...types, type], rank: rank + at })))
      .sort((one, other) => one.rank - other.rank)
      .slice(0, MAX_MIXTURES);
  let fallback: { types: string[]; worked: number } | undefined;
  for (const { types } of mixtures) {
    const attempts = await Promise.all(
      Array.from({ length: TRIES }, (_, at) => attempt(types, improvising(`types ${at}`, clues, 'plain'))),
    );
    const answers = attempts.filter(({ outcome }) => !outcome.trouble).map(({ outcome }) => outcome.replies.join('\n'));
    const worked = answers.length + (new Set(answers).size > 1 ? TRIES : 0);
    if (worked >= 1.5 * TRIES) return types;
    if (worked > (fallback?.worked ?? 1)) fallback = { types, worked };
  }
  return fallback?.types;
}

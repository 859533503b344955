/** Makes the form of a call from the types of a function's parameters, and from the instructor's rules. */

import type { InputRule } from '../../checks/input-rules.ts';
import { type Family, parseType } from '../../checks/method/types.ts';
import type { Spelling } from '../../languages/language.ts';
import type { OwnFunction } from '../../syntax/code.ts';
import type { Solution } from '../solution.ts';
import { Unexplorable } from '../surface.ts';
import { asksForCount, asksForLetter, asksForLine } from '../values/cues.ts';
import { choiceSlot, type Form, isSlot, lengthSlot, type NumberSlot, numberSlot, textSlot } from '../values/form.ts';
import { countSlot, formOfRules, slotOfRule } from '../values/rules.ts';
import { numberSpeller, textSpeller } from './literals.ts';

const COLLECTIONS = ['list', 'tuple', 'set', 'map'] as const;

export function familyOf(type: string): Family | undefined {
  if (type === 'char[]') return 'text';
  const { family, name } = parseType(type);
  if (name === 'number') return 'int';
  return family ?? (/^((un)?signed|long|short|int|size_t|u?int\d+_t|\s)+$/.test(type) ? 'int' : undefined);
}

/** The words about a parameter are its name, and the sentences of its function's description that name it. */
export function aboutParameter(own: OwnFunction, at: number, description: string): { name: string; cue: string } {
  const name = own.parameters[at] ?? `argument ${at + 1}`;
  const sentences = description
    .split(/[.;]\s|\n\s*\n/)
    .filter(
      (sentence) =>
        own.parameters.length === 1 ||
        sentence.split(/\W+/).includes(name) ||
        /\b(list|array|sequence)\b/i.test(sentence),
    );
  return { name: `\`${name}\``, cue: [name, ...sentences.filter((sentence) => !sentence.includes('>>>'))].join('\n') };
}

export interface CallPlan {
  own: OwnFunction;
  types: string[];
  description: string;
  rules?: InputRule[];
}

/** Its steps, one to a line. */
export function formOfCall({ own, types, description, rules }: CallPlan, solution: Solution): Form {
  const spelling = solution.language.spelling as Spelling;
  const isArray = (type: string): boolean =>
    spelling.hasBareArrays === true && type.endsWith('[]') && type !== 'char[]';
  const wholes = types.flatMap((type, at) => (familyOf(type) === 'int' ? [at] : []));
  const named = wholes.filter(
    (at) => asksForCount(own.parameters[at] ?? '') || /^(len|num|sz)/i.test(own.parameters[at] ?? ''),
  );
  const lengthOf = (array: number): number | undefined =>
    named.find((at) => at > array) ?? named.at(-1) ?? wholes.find((at) => at === array + 1);
  const lengths = new Map<number, NumberSlot>();
  const left = [...(rules ?? [])];
  const [before, after, args]: [Form[], Form[], Form[]] = [[], [], []];
  for (const [at, type] of types.entries()) {
    if (types.some((other, array) => isArray(other) && lengthOf(array) === at)) continue;
    const about = aboutParameter(own, at, description);
    const rule = left.shift();
    if (rules && rule === undefined) throw new Unexplorable(`There is no rule for its parameter ${about.name}.`);
    let length: NumberSlot | 'shared' | undefined;
    if (isArray(type)) {
      const place = lengthOf(at);
      if (place === undefined)
        throw new Unexplorable(`Nothing says how long ${about.name} is. Write one example of a call.`);
      length = lengths.has(place) ? 'shared' : lengthFor(rule, about, 1);
      if (length !== 'shared') lengths.set(place, length);
    }
    const value = formOfValue(type, rule, {
      ...about,
      solution,
      length: length === 'shared' ? lengths.get(lengthOf(at) as number) : length,
      isShared: length === 'shared',
    });
    const isCollection = COLLECTIONS.some((family) => family === familyOf(type)) || type === 'char[]';
    const isShown = isCollection && !own.returnsValue;
    const variable = own.parameters[at] as string;
    if (isShown || (spelling.hasBareArrays && (isCollection || familyOf(type) === 'text'))) {
      before.push([spelling.declaration(type, variable), value, ';\n']);
      args[at] = variable;
    } else args[at] = value;
    if (isShown) after.push(`\n${variable}`);
  }
  for (const [at, slot] of lengths) args[at] = { again: slot };
  const callee = own.owner ? `${own.owner}.${own.name.text}` : own.name.text;
  return [before, `${callee}(`, args.map((arg, at) => [at > 0 ? ', ' : '', arg]), own.returnsValue ? ')' : ');', after];
}

interface ValueSetting {
  name: string;
  cue: string;
  solution: Solution;
  length?: NumberSlot;
  /** Another list has picked that length. */
  isShared?: boolean;
  isNested?: boolean;
}

function lengthFor(
  rule: InputRule | undefined,
  { name, cue }: { name: string; cue: string },
  fewest: number,
): NumberSlot {
  if (typeof rule !== 'object' || !('repeat' in rule) || rule.repeat === 'previous')
    return lengthSlot(name, cue, fewest);
  const [low, high] = Array.isArray(rule.repeat) ? rule.repeat : [rule.repeat, rule.repeat];
  return countSlot([Math.max(low, fewest), high], name);
}

function formOfValue(type: string, rule: InputRule | undefined, setting: ValueSetting): Form {
  const { name, cue, solution } = setting;
  const { language, program, clues } = solution;
  const spelling = language.spelling as Spelling;
  const family = familyOf(type);
  const collection = COLLECTIONS.find((each) => each === family);
  if (collection) return formOfCollection(type, collection, rule, setting);
  const { quote } = program.notation;
  const spell =
    family === 'char'
      ? textSpeller("'")
      : family === 'text'
        ? textSpeller(quote)
        : numberSpeller(family === 'float', spelling.suffixOf?.(type) ?? '');
  if (typeof rule === 'string') return spell(rule);
  if (rule && ('int' in rule || 'decimal' in rule || 'oneOf' in rule)) {
    const slot = slotOfRule(rule, name);
    return isSlot(slot) ? Object.assign(slot, { spell }) : slot;
  }
  if (rule && family === 'text') return [quote, { whole: formOfRules([rule]), withoutLast: '\n' }, quote];
  if (rule) throw new Unexplorable(`Its parameter ${name} is not a list, and its rule is for one.`);
  if (family === 'int' || family === 'float')
    return numberSlot(name, cue, {
      places: Number(family === 'float'),
      spell,
      ...(/unsigned|size_t/.test(type) && { limits: [0, 2e9] }),
    });
  if (family === 'bool') return choiceSlot(name, cue, [program.notation.true, program.notation.false]);
  if (family === 'char' || (family === 'text' && asksForLetter(name)))
    return textSlot(name, cue, { extent: 'letter', takesSpaces: false, spell });
  if (family !== 'text')
    throw new Unexplorable(
      `The grader cannot make a value of the type ${type} for ${name}. Write one example of a call.`,
    );
  const isLine = !setting.isNested && !/word/i.test(name) && (asksForLine(name) || clues.splitsWords);
  return textSlot(name, cue, { extent: isLine ? 'line' : 'word', spell });
}

function formOfCollection(
  type: string,
  family: (typeof COLLECTIONS)[number],
  rule: InputRule | undefined,
  setting: ValueSetting,
): Form {
  const spelling = setting.solution.language.spelling as Spelling;
  const { name, items } = parseType(type);
  const brackets = spelling.brackets(type, family);
  if (!brackets || (rule !== undefined && (typeof rule === 'string' || !('repeat' in rule || 'line' in rule))))
    throw new Unexplorable(
      brackets
        ? `The rule for ${setting.name} must be a \`repeat\`.`
        : `The grader cannot make a value of the type ${type}. Write one example of a call.`,
    );
  const [open, close, pair = ', '] = brackets;
  const rules = rule && ('line' in rule ? rule.line : rule.inputs);
  const inner = { ...setting, length: undefined, isShared: false, isNested: true };
  const parts = (between: string): Form[] =>
    items.map((item, at) => [
      at > 0 ? between : '',
      formOfValue(item, rules?.[at], { ...inner, name: `${setting.name}, part ${at + 1}` }),
    ]);
  if (family === 'tuple' && items.length > 1) return [open, parts(', '), close];
  const each =
    family === 'map'
      ? parts(pair)
      : formOfValue(items[0] ?? 'int', rules && rules.length > 1 ? { line: rules } : rules?.[0], inner);
  // The rows of a table are as long as each other.
  const isRow = setting.isNested && rule === undefined;
  const times = isRow ? 3 : (setting.length ?? lengthFor(rule, setting, 0));
  const list = { each, between: ', ', times: setting.isShared && typeof times === 'object' ? { again: times } : times };
  const own: Form = [open, { ...list, alone: family === 'tuple' && open === '(' ? ',' : '' }, close];
  const [tupleOpen = open, tupleClose = close] = (name === 'Sequence' && spelling.brackets(type, 'tuple')) || [];
  if (tupleOpen === open) return own;
  const cases = new Map<string, Form>([
    ['a list', own],
    ['a tuple', [tupleOpen, { ...list, alone: ',' }, tupleClose]],
  ]);
  return { by: choiceSlot(setting.name, setting.cue, [...cases.keys()]), cases };
}

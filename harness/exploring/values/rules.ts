import type { InputRule } from '../../checks/input-rules.ts';
import { choiceSlot, type Form, type Interval, isSlot, MAX_COUNT, MORE, numberSlot, slotsIn } from './form.ts';

/** What the instructor's rules allow, as a form in which each line ends with a line break. */
export function formOfRules(rules: InputRule[]): Form {
  let made = 0;
  const nameFor = (): string => `input ${++made}`;
  const sequence = (some: InputRule[], end: string): Form[] => {
    const forms = some.map((rule) => formOf(rule, end));
    for (const [at, rule] of some.entries()) {
      const [before] = [forms[at - 1] ?? []].flat();
      if (startsWithCounted(rule) && before && isSlot(before) && before.kind === 'number')
        Object.assign(before, countOver(before.limits));
    }
    return forms;
  };
  const formOf = (rule: InputRule, end: string): Form => {
    if (typeof rule === 'string') return [rule, end];
    if ('line' in rule) {
      const { between = ' ' } = rule;
      return [{ whole: sequence(rule.line, between), withoutLast: between }, end];
    }
    if ('either' in rule) {
      const cases = new Map(rule.either.map(({ inputs }, at) => [`choice ${at + 1}`, sequence(inputs, end)]));
      return { by: choiceSlot(nameFor(), '', [...cases.keys()], { isGiven: true }), cases };
    }
    if (!('repeat' in rule)) return [slotOfRule(rule, nameFor()), end];
    const { repeat } = rule;
    const each = sequence(rule.inputs, end);
    if (!Array.isArray(repeat)) return { each, between: '', times: repeat };
    // What starts each round with a choice is a menu, and its gate goes by the name of that choice.
    const [first] = slotsIn(each);
    const isMenu = first?.kind === 'choice' && slotsIn(each).length > 1 && end === '\n' && rule.inputs.some(hasOptions);
    const gate = choiceSlot(first?.name ?? nameFor(), '', [MORE, ''], {
      gate: isMenu ? 'menu' : 'list',
      isGiven: true,
    });
    return { loop: each, gate, rounds: repeat };
  };
  return sequence(rules, '\n');
}

export function slotOfRule(
  rule: Extract<InputRule, { int: unknown } | { decimal: unknown } | { oneOf: unknown }>,
  name: string,
): Form {
  if ('oneOf' in rule) return choiceSlot(name, '', [...new Set(rule.oneOf)], { isGiven: true });
  const [limits, places] = 'int' in rule ? [rule.int, 0] : [rule.decimal, rule.places ?? 1];
  return numberSlot(name, '', { limits, usual: limits, places, isGiven: true, isSettled: true });
}

export function countSlot(limits: Interval, name: string): ReturnType<typeof numberSlot> {
  return numberSlot(name, '', { limits, ...countOver(limits), isGiven: true, isSettled: true });
}

function countOver([low, high]: Interval): { isCount: true; usual: Interval } {
  return { isCount: true, usual: [low, Math.max(low, Math.min(high, MAX_COUNT))] };
}

/** A choice between kinds of number is no menu. */
function hasOptions(rule: InputRule): boolean {
  if (typeof rule === 'string') return true;
  if ('either' in rule) return rule.either.every(({ inputs: [first] }) => first !== undefined && hasOptions(first));
  return 'oneOf' in rule || ('line' in rule && rule.line.slice(0, 1).some(hasOptions));
}

function startsWithCounted(rule: InputRule | undefined): boolean {
  if (typeof rule !== 'object') return false;
  if ('either' in rule) return rule.either.some(({ inputs }) => startsWithCounted(inputs[0]));
  return 'line' in rule ? startsWithCounted(rule.line[0]) : 'repeat' in rule && rule.repeat === 'previous';
}

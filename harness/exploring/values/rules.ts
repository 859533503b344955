import type { InputRule } from '../../checks/transcript/inputs.ts';
import { choiceSlot, type Form, isSlot, MAX_COUNT, numberSlot, type Span } from './form.ts';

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
    const times = Array.isArray(repeat) ? countSlot(repeat, nameFor()) : repeat;
    return { each: sequence(rule.inputs, end), between: '', times };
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

export function countSlot(limits: Span, name: string): ReturnType<typeof numberSlot> {
  return numberSlot(name, '', { limits, ...countOver(limits), isGiven: true, isSettled: true });
}

function countOver([low, high]: Span): { isCount: true; usual: Span } {
  return { isCount: true, usual: [low, Math.max(low, Math.min(high, MAX_COUNT))] };
}

function startsWithCounted(rule: InputRule | undefined): boolean {
  if (typeof rule !== 'object') return false;
  return 'line' in rule ? startsWithCounted(rule.line[0]) : 'repeat' in rule && rule.repeat === 'previous';
}

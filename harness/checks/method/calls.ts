import * as z from 'zod';
import type { FieldProblem } from '../../core/yaml-file.ts';
import type { Language } from '../../languages/language.ts';
import type { MethodSpec } from '../../session/session.ts';
import { parseConversation } from '../conversation.ts';
import { lineSchema } from '../fields.ts';
import { isKnownType, valueOfType, valueParams } from './types.ts';

export const callSchema = z.strictObject({
  args: z
    .array(z.unknown())
    .default([])
    .describe('One for each parameter but a Scanner. A Random is given as its seed.'),
  returns: z.unknown().optional().describe('The value that must come back.'),
  types: z.array(lineSchema).optional().describe('Lines to type. The method must read them all and no more.'),
  console: z.string().optional().describe('What the method must print, with typed input marked «30».'),
  optionalOpening: z.string().optional().describe('Text that the method may print first, or leave to main.'),
});

export type Call = z.infer<typeof callSchema>;

/** Where a check's calls do not agree with the method that they are for. */
export function* callProblems(method: MethodSpec, calls: Call[], usesScanner: boolean): Generator<FieldProblem> {
  const { name } = method;
  const params = valueParams(method);
  for (const [index, call] of calls.entries()) {
    const report = (field: string, message: string): FieldProblem => [['calls', index, field], message];
    if (call.args.length !== params.length)
      yield report('args', `${name} takes ${params.length}, and ${call.args.length} are given.`);
    else if (!params.every((type, at) => valueOfType(call.args[at], type)))
      yield report('args', `these do not fit (${params.join(', ')}).`);
    const unknown = params.find((type, at) => !isKnownType(type) && call.args[at] !== null);
    if (unknown) yield report('args', `the grader cannot make a value of the type "${unknown}".`);
    if (call.returns !== undefined && call.returns !== null && !valueOfType(call.returns, method.returns))
      yield report('returns', `this does not fit ${method.returns}.`);
    if (call.types && call.console !== undefined)
      yield report('types', 'with "console", mark the input there instead.');
    if (call.returns === undefined && call.console === undefined && !call.types && !usesScanner) {
      yield report('returns', 'a call needs "returns", "console" or "types", or it checks nothing.');
    }
    try {
      parseConversation(call.console ?? '');
    } catch (error) {
      yield report('console', (error as Error).message);
    }
  }
}

/** The types of a method that one of the assignment's languages cannot pass or show. */
export function typeProblems({ name, params, returns }: MethodSpec, languages: Language[]): FieldProblem[] {
  return languages.flatMap(({ title, spelling }) =>
    [
      ...params.filter((type) => spelling?.callTypes?.params.test(type) === false).map((type) => `take ${type}`),
      ...(spelling?.callTypes?.returns.test(returns) === false ? [`return ${returns}`] : []),
    ].map((what): FieldProblem => [['method'], `in ${title}, ${name} cannot ${what} here. Check it with examples.`]),
  );
}

import { existsSync } from 'node:fs';
import { didYouMean } from '../core/suggest.ts';
import { CHECK_KINDS, type Check, type Definition } from './schema.ts';
import { parseConversation } from './transcript.ts';
import type { FieldPath } from './yaml-file.ts';

type Problem = [FieldPath, string];

const KIND_OF_FIELD = {
  inputs: 'transcript',
  seed: 'transcript',
  freeAfter: 'transcript',
  calls: 'method',
  usesScanner: 'method',
  file: 'manual',
} as const;

/** What a schema cannot say: how the fields of an assignment must agree. */
export function inconsistencies(definition: Definition, resolve: (path: string) => string): Problem[] {
  const missing = (field: FieldPath, exported: string | undefined): Problem[] => {
    const path = exported?.replace(/#.*/, '');
    return path && !existsSync(resolve(path)) ? [[field, `there is no file ${path}.`]] : [];
  };
  return [
    ...missing(['hints'], definition.hints),
    ...definition.checks.flatMap((check, index) =>
      [...problemsOf(check, index, definition), ...missing(['scenario'], check.scenario)].map(
        ([field, message]): Problem => [['checks', index, ...field], message],
      ),
    ),
  ];
}

function* problemsOf(check: Check, index: number, definition: Definition): Generator<Problem> {
  const earlier = definition.checks.slice(0, index);
  if (earlier.some(({ id }) => id === check.id)) yield [['id'], `"${check.id}" is used twice.`];
  if (CHECK_KINDS.filter((kind) => check[kind] !== undefined).length !== 1) {
    yield [[], `a check needs exactly one of ${CHECK_KINDS.join(', ')}.`];
  }
  for (const [field, kind] of Object.entries(KIND_OF_FIELD)) {
    if (field in check && check[kind] === undefined) yield [[field], `this belongs with "${kind}".`];
  }
  for (const [position, id] of (check.needs ?? []).entries()) {
    const needed = earlier.find((other) => other.id === id);
    if (!needed)
      yield [
        ['needs', position],
        `no earlier check is named "${id}".${didYouMean(
          id,
          earlier.map((other) => other.id),
        )}`,
      ];
    else if (needed.hidden && !check.hidden) yield [['needs', position], 'a visible check cannot need a hidden one.'];
  }
  if (check.source && definition.language !== 'java') yield [['source'], 'source checks need language: java.'];
  if (check.method !== undefined) yield* methodProblems(check, check.method, definition);
}

function* methodProblems(
  { calls, usesScanner }: Check,
  name: string,
  { methods = {}, language }: Definition,
): Generator<Problem> {
  const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
  if (typeof language === 'object' && !Array.isArray(language))
    yield [['method'], 'method checks need Java, Python, JavaScript or TypeScript.'];
  if (!method)
    return yield [['method'], `"${name}" is not listed under methods.${didYouMean(name, Object.keys(methods))}`];
  if (!calls) return yield [['calls'], 'this field is required.'];
  const params = method.params.filter((type) => type !== 'Scanner');
  for (const [index, call] of calls.entries()) {
    const report = (field: string, message: string): Problem => [['calls', index, field], message];
    if (call.args.length !== params.length)
      yield report('args', `${name} takes ${params.length}, and ${call.args.length} are given.`);
    else if (!params.every((type, at) => fits(call.args[at], type)))
      yield report('args', `these do not fit (${params.join(', ')}).`);
    if (call.returns !== undefined && call.returns !== null && !fits(call.returns, method.returns))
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

function fits(value: unknown, type: string): boolean {
  if (type.endsWith('[]')) return Array.isArray(value) && value.every((item) => fits(item, type.slice(0, -2)));
  if (/^(int|long|Random)$/.test(type)) return Number.isSafeInteger(value);
  if (/^(double|float)$/.test(type)) return typeof value === 'number';
  if (type === 'char') return typeof value === 'string' && value.length === 1;
  if (type === 'String') return typeof value === 'string' || value === null;
  return type === 'boolean' ? typeof value === 'boolean' : type !== 'void';
}

import { existsSync } from 'node:fs';
import type * as z from 'zod';
import type { CheckContext } from '../checks/kind.ts';
import type { Check } from '../checks/registry.ts';
import { CHECK_KINDS, kindOfCheck, usesOf } from '../checks/registry.ts';
import { didYouMean } from '../core/suggest.ts';
import type { FieldProblem } from '../core/yaml-file.ts';
import type { Language } from '../languages/language.ts';
import { LANGUAGES, titlesOf } from '../languages/registry.ts';
import { splitExport } from '../modules/exports.ts';
import type { Definition, UnsortedCheck } from './schema.ts';

/** A check with its kind, or what keeps it from having exactly one. */
export function classify(check: UnsortedCheck): { check?: Check; problems: FieldProblem[] } {
  const [kind, ...others] = CHECK_KINDS.filter(({ name }) => name in check);
  if (!kind || others.length > 0)
    return { problems: [[[], `a check needs exactly one of ${CHECK_KINDS.map(({ name }) => name).join(', ')}.`]] };
  const strays = Object.keys(check).flatMap((field): FieldProblem[] => {
    const owners = CHECK_KINDS.filter(({ fields }) => field in fields).map(({ name }) => `"${name}"`);
    return owners.length === 0 || field in kind.fields ? [] : [[[field], `this belongs with ${owners.join(' or ')}.`]];
  });
  const missing = Object.entries<z.ZodType>(kind.fields).flatMap(([field, schema]): FieldProblem[] =>
    field in check || schema.safeParse(undefined).success ? [] : [[[field], 'this field is required.']],
  );
  const problems = [...strays, ...missing];
  return problems.length > 0 ? { problems } : { check: { ...check, kind: kind.name } as Check, problems };
}

/** What a schema cannot say: how the fields of an assignment must agree. */
export function* inconsistencies(definition: Definition, context: CheckContext): Generator<FieldProblem> {
  yield* missingModules('hints', definition.hints ? [definition.hints] : [], context);
  if (
    !definition.entry &&
    (definition.checks.length === 0 ||
      definition.checks.some(
        (check) =>
          !check.entry && kindOfCheck(check).judges !== 'paperwork' && kindOfCheck(check).runs !== 'other checks',
      ))
  )
    yield [['entry'], 'this field is required.'];
  for (const [index, path] of (definition.provided ?? []).entries())
    if (typeof path === 'string' && !existsSync(context.resolve(path)))
      yield [['provided', index], `there is no file ${path}.`];
  for (const field of Object.keys(definition)) {
    const owners = LANGUAGES.filter(({ settings = {} }) => field in settings);
    if (owners.length > 0 && !owners.some((owner) => context.languages.includes(owner)))
      yield [[field], `this is for an assignment in ${titlesOf(owners)}.`];
  }
  for (const [index, check] of definition.checks.entries()) {
    for (const [field, message] of problemsOf(check, definition.checks.slice(0, index), context))
      yield [['checks', index, ...field], message];
  }
}

function* problemsOf(check: Check, earlier: Check[], context: CheckContext): Generator<FieldProblem> {
  const ids = earlier.map(({ id }) => id);
  if (ids.includes(check.id)) yield [['id'], `"${check.id}" is used twice.`];
  for (const [position, id] of (check.needs ?? []).entries()) {
    const needed = earlier.find((other) => other.id === id);
    if (!needed) yield [['needs', position], `no earlier check is named "${id}".${didYouMean(id, ids)}`];
    else if (needed.hidden && !check.hidden) yield [['needs', position], 'a visible check cannot need a hidden one.'];
  }
  const kind = kindOfCheck(check);
  const isAble = (language: Language): boolean => kind.suits?.(language) ?? true;
  if (!context.languages.every(isAble))
    yield [[kind.name], `${kind.name} checks need ${titlesOf(LANGUAGES.filter(isAble))}.`];
  yield* missingModules(kind.name, usesOf(check).exports, context);
  yield* kind.problems?.(check, context) ?? [];
}

function missingModules(field: string, references: string[], { resolve }: CheckContext): FieldProblem[] {
  return references
    .map((reference) => splitExport(reference).path)
    .flatMap((path): FieldProblem[] => (existsSync(resolve(path)) ? [] : [[[field], `there is no file ${path}.`]]));
}

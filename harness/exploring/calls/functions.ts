/** Chooses the functions to explore: only those that students are known to have. */
import type { Assignment } from '../../assignment/load.ts';
import { readStarter } from '../../assignment/starter.ts';
import { GradewrightError } from '../../core/errors.ts';
import { sourceTextOf } from '../../core/notebook.ts';
import { didYouMean } from '../../core/suggest.ts';
import type { Code, OwnFunction } from '../../syntax/code.ts';
import { isExplored } from '../names.ts';
import type { Solution } from '../solution.ts';
import { callOf, type Existing } from './existing.ts';

export async function chosenFunctions(
  assignment: Assignment,
  { spec, files: [entryFile] }: Solution,
  code: Code,
  { isWholeProgram, files }: { isWholeProgram: boolean; files: Existing[] },
  skipped: (what: string, why: string) => void,
): Promise<OwnFunction[]> {
  const { explore, checks } = assignment.definition;
  const callable = [...code.functions.values()].filter(
    (own) =>
      !code.functionAround(own.node) &&
      (!own.owner || own.isStatic) &&
      !own.isConstructor &&
      own.name.text !== 'main' &&
      (own.node.file === entryFile || own.isStatic),
  );
  const named = (names: (name: string) => boolean): OwnFunction[] => callable.filter(({ name }) => names(name.text));
  if (explore?.functions) {
    const known = [...code.functions.values()].map(({ name }) => name.text);
    const unknown = Object.keys(explore.functions).find((name) => !known.includes(name));
    if (unknown && new Set(checks.map(({ entry }) => entry)).size < 2)
      throw new GradewrightError(
        `${assignment.file}: explore.functions names ${unknown}, which your solution does not have.${didYouMean(unknown, known)}`,
      );
    return named((name) => Object.hasOwn(explore.functions ?? {}, name));
  }
  const mentions =
    (text: string) =>
    (name: string): boolean =>
      text.split(/[^\p{L}\d_$]+/u).includes(name);
  const isOwn = (check: (typeof checks)[number]): boolean =>
    (check.entry ?? assignment.spec.entry) === spec.entry && !isExplored(check.id);
  const calling = checks.filter((check) => isOwn(check) && /^(examples|tests|method)$/.test(check.kind));
  if (calling.length > 0) {
    const methods = calling.flatMap((check) => (check.kind === 'method' ? check.method : []));
    const aliased = spec.methods
      .filter(({ name, aliases }) => methods.includes(name) && aliases.length > 0)
      .map(({ name }) => name);
    for (const name of aliased) skipped(name, 'It has aliases, and an example can call it by one name only.');
    const isCalled = (name: string): boolean =>
      files.some(({ steps }) =>
        steps.some(({ code: step }) => callable.some((own) => own.name.text === name && callOf(own, step))),
      );
    const inTests = calling.some(({ kind }) => kind === 'tests') ? mentions(spec.instructorCode) : () => false;
    return named((name) => !aliased.includes(name) && (methods.includes(name) || isCalled(name) || inTests(name)));
  }
  if (isWholeProgram) return [];
  const starter = (await readStarter(assignment))?.map(sourceTextOf).join('\n') ?? '';
  const inStarter = named(mentions(starter));
  if (inStarter.length > 0) return inStarter;
  // Students need not have the same helpers.
  const isHelper = (own: OwnFunction): boolean =>
    callable.some((other) => other !== own && calleesOf(code, other).includes(own.name.text));
  for (const { name } of callable.filter((own) => isHelper(own) && !own.isPrivate))
    skipped(name.text, 'It may be only a helper. If the handout asks for it, list it under explore.functions.');
  return callable.filter((own) => !isHelper(own) && !own.isPrivate);
}

export function calleesOf(code: Code, { body }: OwnFunction): string[] {
  return body
    .all()
    .flatMap((node) => code.grammar.callOf(node)?.name ?? (node.isName && code.grammar.isScript ? node.text : []));
}

import { distance } from 'fastest-levenshtein';
import { matchesPattern } from '../../core/paths.ts';
import type { Explanation } from '../../session/describe-ending.ts';
import type { MethodSpec } from '../../session/session.ts';
import type { ClassFile, ClassMethod } from './class-file.ts';

const PRIMITIVES: Record<string, string> = {
  I: 'int',
  J: 'long',
  D: 'double',
  F: 'float',
  C: 'char',
  Z: 'boolean',
  B: 'byte',
  S: 'short',
  V: 'void',
};
/** A caller cannot tell these from the type asked for, so they are accepted for it. */
const SAME_AS: Record<string, string> = {
  Integer: 'int',
  Long: 'long',
  Double: 'double',
  Float: 'float',
  Character: 'char',
  Boolean: 'boolean',
};
const MAIN = '([Ljava/lang/String;)V';
export const FIRST_WITH_INSTANCE_MAIN = 25;

export interface Target {
  owner: string;
  method?: string;
  descriptor: string;
  /** For this run alone, in place of the program's own. */
  classes?: Record<string, string>;
  jars?: { framework: string[]; provided: string[] };
}

type Declared = ClassMethod & { owner: string };
export type Lookup = { target: Target } | (Explanation & { nearest?: string });

/** The methods of a program, those of the expected class first. */
export function declaredMethods(classes: Map<string, ClassFile>, entry: string, entryFile: string): Declared[] {
  const rank = (owner: string): number => {
    const simple = owner.slice(owner.lastIndexOf('.') + 1);
    return Number(`${simple}.java` === entryFile) + Number(matchesPattern(entry, simple));
  };
  return [...classes]
    .sort(([a], [b]) => rank(b) - rank(a))
    .flatMap(([owner, { methods }]) =>
      methods.filter(({ isSynthetic }) => !isSynthetic).map((method) => ({ ...method, owner })),
    );
}

export function findMain(methods: Declared[], javaFeature: number): Lookup {
  const relaxed = javaFeature >= FIRST_WITH_INSTANCE_MAIN;
  const mains = methods.filter(
    ({ name, access }) => name === 'main' && (relaxed ? access !== 'private' : access === 'public'),
  );
  const main =
    mains.find(({ descriptor, isStatic }) => descriptor === MAIN && (isStatic || relaxed)) ??
    mains.find(({ descriptor }) => relaxed && descriptor === '()V');
  if (main) return { target: { owner: main.owner, descriptor: main.descriptor } };
  if (methods.some(({ name, descriptor, isStatic }) => name === 'main' && descriptor === MAIN && isStatic))
    return {
      message: 'main is not public, so Java cannot start the program.',
      hint: 'Write public static void main(String[] args).',
      nearest: 'main',
    };
  return mismatch({ name: 'main', aliases: [], params: ['String[]'], returns: 'void' }, methods);
}

export function findMethod(methods: Declared[], spec: MethodSpec): Lookup {
  const wanted = [...spec.params, spec.returns].map(comparable).join();
  for (const name of [spec.name, ...spec.aliases]) {
    const found = methods.find(
      (method) => method.name === name && method.isStatic && typesOf(method).map(comparable).join() === wanted,
    );
    if (found) return { target: { owner: found.owner, method: name, descriptor: found.descriptor } };
  }
  return mismatch(spec, methods);
}

function mismatch(spec: MethodSpec, methods: Declared[]): Lookup {
  const names = [spec.name, ...spec.aliases];
  const gap = ({ name }: Declared): number =>
    Math.min(...names.map((wanted) => distance(wanted.toLowerCase(), name.toLowerCase())));
  const [nearest] = methods
    .filter((method) => gap(method) <= Math.floor(spec.name.length / 4))
    .sort((a, b) => gap(a) - gap(b));
  const isNamedRight = nearest !== undefined && names.includes(nearest.name);
  const expected = `static ${spec.returns} ${isNamedRight ? nearest.name : spec.name}(${spec.params.join(', ')})`;
  const hint =
    'Copy the first line of the method from the assignment: the name, the types and their order must all match.';
  if (!nearest) return { message: `There is no method ${spec.name}.\nExpected: ${expected}`, hint };
  const types = typesOf(nearest);
  const found = `${nearest.isStatic ? 'static ' : ''}${types.at(-1)} ${nearest.name}(${types.slice(0, -1).join(', ')})`;
  const problem = isNamedRight
    ? `${nearest.name} has the wrong signature.`
    : `There is no method ${spec.name}, but one has a similar name.`;
  return { message: `${problem}\nExpected: ${expected}\nFound:    ${found}`, hint, nearest: nearest.name };
}

/** Its parameter types, then its return type, as they are written in source. */
function typesOf({ descriptor }: ClassMethod): string[] {
  return [...descriptor.matchAll(/(\[*)(?:L([^;]+);|([A-Z]))/g)].map(
    ([, brackets = '', name, code = '']) =>
      (name?.replace(/.*[/$]/, '') ?? PRIMITIVES[code]) + '[]'.repeat(brackets.length),
  );
}

function comparable(type: string): string {
  const erased = type.replace(/<.*>/, '');
  return SAME_AS[erased] ?? erased;
}

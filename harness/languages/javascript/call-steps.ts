import type { Value } from '../../core/value.ts';
import type { CallArgument } from '../../session/session.ts';
import type { CallSteps } from '../call-steps.ts';

/** `__grader` comes from the host's functions.ts. A function that gives no promise must not let the top level go on. */
export const nodeCallSteps: CallSteps = ({ method: { name, aliases }, args }) => [
  `const __function = __grader.find(${JSON.stringify([name, ...aliases])});`,
  `const __result = __function(${args.map(nodeArgument).join(', ')}); __grader.isPromise(__result) ? await __grader.watched(__result) : __result`,
];

function nodeArgument(argument: CallArgument): string {
  if (argument.kind === 'keyboard') return '__grader.keyboard';
  const literal = nodeLiteral(argument.value, argument.type);
  return argument.kind === 'generator' ? `new __grader.JavaRandom(${literal})` : literal;
}

function nodeLiteral(value: Value, type: string): string {
  const literal = (item: Value): string => nodeLiteral(item, type);
  switch (value[0]) {
    case 'int':
      return type.startsWith('bigint') || !Number.isSafeInteger(Number(value[1])) ? `${value[1]}n` : value[1];
    case 'float':
      return value[1];
    case 'list':
    case 'tuple':
      return `[${value[1].map(literal)}]`;
    case 'set':
      return `new globalThis.Set([${value[1].map(literal)}])`;
    case 'map':
      return `{${value[1].map(([key, item]) => `[${literal(key)}]: ${literal(item)}`)}}`;
    default:
      return JSON.stringify(value[1] ?? null);
  }
}

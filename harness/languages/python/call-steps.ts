import type { Value } from '../../core/value.ts';
import type { CallArgument } from '../../session/session.ts';
import type { CallSteps } from '../call-steps.ts';

/** `__grader` comes from the host's functions.py. No step uses a built-in name, since a program may have taken any. */
export const pythonCallSteps: CallSteps = ({ method: { name, aliases }, args }) => [
  `__function = __grader.find(${JSON.stringify([name, ...aliases])}, ${args.length})`,
  `__function(${args.map(pythonArgument).join(', ')})`,
];

function pythonArgument(argument: CallArgument): string {
  if (argument.kind === 'keyboard') return '__grader.sys.stdin';
  const literal = pythonLiteral(argument.value);
  return argument.kind === 'generator' ? `__grader.Random(${literal})` : literal;
}

function pythonLiteral(value: Value): string {
  const items = (all: Value[]): string => all.map((item) => `${pythonLiteral(item)},`).join('');
  switch (value[0]) {
    case 'bool':
      return value[1] ? 'True' : 'False';
    case 'int':
      return value[1];
    case 'float':
      return `__grader.fraction("${value[1]}")`;
    case 'text':
    case 'char':
      return JSON.stringify(value[1]);
    case 'list':
      return `[${items(value[1])}]`;
    case 'tuple':
      return `(${items(value[1])})`;
    case 'set':
      return `{*[${items(value[1])}]}`;
    case 'map':
      return `{${value[1].map((pair) => pair.map(pythonLiteral).join(': ')).join(', ')}}`;
    default:
      return 'None';
  }
}

import type { Value } from '../../core/value.ts';
import type { CallArgument, MethodCall } from '../../session/session.ts';
import type { Spelling } from '../language.ts';

const SCALAR = '(int|long|short|double|float|char|bool|boolean|String|string|(const )?char ?\\*)';
const VECTOR = `((std::)?vector|List|ArrayList)<${SCALAR}>`;
/** A function may write into the text that it is given, as strcat does. */
const SPARE_BYTES = 256;

export function nativeCallTypes(isCpp: boolean): Spelling['callTypes'] {
  const whole = isCpp ? `${SCALAR}|${VECTOR}` : SCALAR;
  return { params: new RegExp(`^(${whole}|${SCALAR}\\[\\])$`), returns: new RegExp(`^(${whole}|void)$`) };
}

/** A step for each argument, and then the call. As variables, they suit a parameter that is a reference too. */
export function nativeCallSteps(name: string, { method, args }: MethodCall, isCpp: boolean): string[] {
  const names = args.map((_, at) => `__argument${at}`);
  const call = `${name}(${names.join(', ')})`;
  // A function in C says yes with any number but 0.
  const last = method.returns.startsWith('bool') ? `(${isCpp ? 'bool' : '_Bool'}) ${call}` : call;
  return [
    ...args.map((argument, at) => `${declaration(argument, names[at] as string, isCpp)};`),
    method.returns === 'void' ? `${call};` : last,
  ];
}

function declaration(argument: CallArgument, name: string, isCpp: boolean): string {
  if (argument.kind !== 'value') throw new Error(`C has no ${argument.kind} to pass`);
  const { value } = argument;
  const type = argument.type
    .replace(/\bbool(ean)?\b/, isCpp ? 'bool' : '_Bool')
    .replace(/\b[Ss]tring\b/, isCpp ? 'std::string' : 'char *')
    .replace(/^.*</, 'std::vector<');
  if (value[0] === 'none') return `${type.replace('[]', ' *')} ${name} = 0`;
  if (value[0] === 'text' && type.endsWith('*'))
    return `char ${name}[${Buffer.byteLength(value[1]) + SPARE_BYTES}] = ${nativeLiteral(value)}`;
  if (value[0] !== 'list' || !type.endsWith('[]')) return `${type} ${name} = ${nativeLiteral(value)}`;
  // An array cannot be empty.
  const items = value[1].length > 0 ? nativeLiteral(value) : isCpp ? '{}' : '{0}';
  return `${type.slice(0, -2)} ${name}[${Math.max(1, value[1].length)}] = ${items}`;
}

function nativeLiteral(value: Value): string {
  const escaped = (text: string): string =>
    [...Buffer.from(text)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  switch (value[0]) {
    case 'bool':
      return String(Number(value[1]));
    case 'int':
      return value[1];
    case 'float':
      return value[1].replace('Infinity', '__builtin_inf()').replace('NaN', '__builtin_nan("")');
    case 'text':
      return `"${escaped(value[1])}"`;
    case 'char':
      return `'${escaped(value[1])}'`;
    case 'list':
      return `{${value[1].map(nativeLiteral).join(', ')}}`;
    default:
      return '0';
  }
}

/** Reads as much of a class file (JVM specification, chapter 4) as the harness needs. */

export const TAG = {
  utf8: 1,
  long: 5,
  double: 6,
  class: 7,
  field: 9,
  method: 10,
  interfaceMethod: 11,
  nameAndType: 12,
  methodHandle: 15,
} as const;

const CONSTANT_SIZES: Record<number, number> = {
  3: 4,
  4: 4,
  5: 8,
  6: 8,
  7: 2,
  8: 2,
  9: 4,
  10: 4,
  11: 4,
  12: 4,
  15: 3,
  16: 2,
  17: 4,
  18: 4,
  19: 2,
  20: 2,
};
const PUBLIC = 0x0001;
const PRIVATE = 0x0002;
const STATIC = 0x0008;
const FINAL = 0x0010;
const SYNTHETIC = 0x1000;

export class ClassFormatError extends Error {}

export interface Member {
  owner: string;
  name: string;
  descriptor: string;
}

export interface ClassMethod {
  name: string;
  descriptor: string;
  isStatic: boolean;
  access: 'public' | 'private' | 'other';
  /** Made by the compiler, as a lambda's body is. */
  isSynthetic: boolean;
  code?: { start: number; length: number };
}

export interface ClassFile {
  bytes: Buffer;
  /** Where each constant's tag is, by index. */
  constants: number[];
  constantsEnd: number;
  /** The fields and methods that it refers to, by constant index. */
  members: Map<number, Member>;
  /** The classes and array types that it names. */
  types: string[];
  /** The same, by constant index. */
  typeAt: Map<number, string>;
  methods: ClassMethod[];
  hasStaticVariables: boolean;
}

export function parseClass(bytes: Buffer): ClassFile {
  try {
    return parse(bytes);
  } catch (error) {
    if (error instanceof RangeError) throw new ClassFormatError('the class file is cut short');
    throw error;
  }
}

function parse(bytes: Buffer): ClassFile {
  if (bytes.readUInt32BE(0) !== 0xcafebabe) throw new ClassFormatError('it is not a class file');
  const constants: number[] = new Array(bytes.readUInt16BE(8));
  let at = 10;
  for (let index = 1; index < constants.length; index++) {
    const tag = bytes.readUInt8(at);
    const size = tag === TAG.utf8 ? 2 + bytes.readUInt16BE(at + 1) : CONSTANT_SIZES[tag];
    if (size === undefined) throw new ClassFormatError(`constant ${index} has the unknown tag ${tag}`);
    constants[index] = at;
    at += 1 + size;
    if (tag === TAG.long || tag === TAG.double) index++;
  }
  const constantsEnd = at;

  /** The constant whose index is stored at an offset. */
  const follow = (offset: number, tag: number): number => {
    const target = constants[bytes.readUInt16BE(offset)];
    if (target === undefined || bytes[target] !== tag) throw new ClassFormatError('a constant is of the wrong kind');
    return target;
  };
  const text = (offset: number): string => {
    const start = follow(offset, TAG.utf8) + 3;
    return bytes.toString('utf8', start, start + bytes.readUInt16BE(start - 2));
  };
  const members = new Map<number, Member>();
  constants.forEach((offset, index) => {
    const tag = bytes[offset];
    if (tag !== TAG.field && tag !== TAG.method && tag !== TAG.interfaceMethod) return;
    const pair = follow(offset + 3, TAG.nameAndType);
    members.set(index, {
      owner: text(follow(offset + 1, TAG.class) + 1),
      name: text(pair + 1),
      descriptor: text(pair + 3),
    });
  });

  const typeAt = new Map(
    constants.flatMap((offset, index): [number, string][] =>
      bytes[offset] === TAG.class ? [[index, text(offset + 1)]] : [],
    ),
  );
  const types = [...typeAt.values()];

  const count = (): number => {
    at += 2;
    return bytes.readUInt16BE(at - 2);
  };
  const readMember = (): ClassMethod => {
    const flags = bytes.readUInt16BE(at);
    const member: ClassMethod = {
      name: text(at + 2),
      descriptor: text(at + 4),
      isStatic: (flags & STATIC) !== 0,
      access: flags & PUBLIC ? 'public' : flags & PRIVATE ? 'private' : 'other',
      isSynthetic: (flags & SYNTHETIC) !== 0,
    };
    at += 6;
    for (let attributes = count(); attributes > 0; attributes--) {
      if (text(at) === 'Code') member.code = { start: at + 14, length: bytes.readUInt32BE(at + 10) };
      at += 6 + bytes.readUInt32BE(at + 2);
    }
    return member;
  };
  at += 6;
  const interfaces = count();
  at += 2 * interfaces;
  let hasStaticVariables = false;
  for (let fields = count(); fields > 0; fields--) {
    hasStaticVariables ||= (bytes.readUInt16BE(at) & (STATIC | FINAL)) === STATIC;
    readMember();
  }
  return {
    bytes,
    constants,
    constantsEnd,
    members,
    types,
    typeAt,
    hasStaticVariables,
    methods: Array.from({ length: count() }, readMember),
  };
}

/** The offset of each instruction of a method. */
export function* instructions({ bytes }: ClassFile, { code }: ClassMethod): Generator<number> {
  if (!code) return;
  if (code.start + code.length > bytes.length) throw new ClassFormatError('a method runs past the end of the file');
  for (let at = code.start; at < code.start + code.length; ) {
    const length = instructionLength(bytes, at, code.start);
    if (length < 1 || at + length > code.start + code.length)
      throw new ClassFormatError('an instruction runs past its method');
    yield at;
    at += length;
  }
}

function instructionLength(bytes: Buffer, at: number, codeStart: number): number {
  const opcode = bytes[at] ?? 0;
  const within = (first: number, last: number): boolean => opcode >= first && opcode <= last;
  if (opcode === 0xaa || opcode === 0xab) {
    // The two switches pad their tables to a multiple of four.
    const table = at + 4 - ((at - codeStart) % 4);
    if (table + 12 > bytes.length) return 0;
    const [first, second] = [bytes.readInt32BE(table + 4), bytes.readInt32BE(table + 8)];
    return table - at + (opcode === 0xaa ? 12 + 4 * (second - first + 1) : 8 + 8 * first);
  }
  if (opcode === 0xc4) return bytes[at + 1] === 0x84 ? 6 : 4;
  if (within(0xb9, 0xba) || within(0xc8, 0xc9)) return 5;
  if (opcode === 0xc5) return 4;
  if ([0x10, 0x12, 0xa9, 0xbc].includes(opcode) || within(0x15, 0x19) || within(0x36, 0x3a)) return 2;
  if ([0x11, 0x13, 0x14, 0x84, 0xbb, 0xbd, 0xc0, 0xc1, 0xc6, 0xc7].includes(opcode)) return 3;
  return within(0x99, 0xa8) || within(0xb2, 0xb8) ? 3 : 1;
}

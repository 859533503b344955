import { type ClassFile, ClassFormatError, instructions, type Member, TAG } from './class-file.ts';
import { standInFor } from './stand-ins.ts';

const OPCODE = {
  nop: 0x00,
  pop: 0x57,
  dup: 0x59,
  invokeVirtual: 0xb6,
  invokeSpecial: 0xb7,
  invokeStatic: 0xb8,
  invokeInterface: 0xb9,
  new: 0xbb,
} as const;
const STATIC_HANDLE = 6;
const CONSTRUCTOR_HANDLE = 8;
const RANDOM = 'java/util/Random';
const SEEDED_RANDOM: Member = { owner: 'gradewright/SteadyRandom', name: '<init>', descriptor: '(J)V' };
const MAX_CONSTANTS = 0xffff;

/**
 * Points a class's calls for chance, time and exit at the host's stand-ins. Each new instruction takes the room of the
 * old one, so jumps, line numbers and stack maps stay as they are.
 */
export function redirect(classFile: ClassFile, skipsSleep: boolean): Buffer {
  const bytes = Buffer.from(classFile.bytes);
  const added = new AddedConstants(classFile.constants.length);
  const hookAt = (offset: number): number | undefined => {
    const member = classFile.members.get(bytes.readUInt16BE(offset));
    const hook = member && (skipsSleep || member.name !== 'sleep') ? standInFor(member) : undefined;
    return hook && added.method(hook);
  };
  const callHook = (at: number, length: number, hook: number | undefined): void => {
    if (hook === undefined) return;
    bytes.fill(OPCODE.nop, at, at + length).writeUInt8(OPCODE.invokeStatic, at);
    bytes.writeUInt16BE(hook, at + 1);
  };

  for (const method of classFile.methods) {
    /** Where each Random that is still being constructed was made. */
    const newRandoms: number[] = [];
    for (const at of instructions(classFile, method)) {
      const opcode = classFile.bytes[at];
      const memberAt = (offset: number): Member | undefined =>
        classFile.members.get(classFile.bytes.readUInt16BE(offset));
      if (opcode === OPCODE.invokeVirtual || opcode === OPCODE.invokeStatic) {
        // A line that is read only to be thrown away is meant to be empty.
        if (memberAt(at + 1)?.name !== 'nextLine' || classFile.bytes[at + 3] !== OPCODE.pop)
          callHook(at, 3, hookAt(at + 1));
      } else if (opcode === OPCODE.invokeInterface) callHook(at, 5, hookAt(at + 1));
      else if (opcode === OPCODE.new) {
        if (classFile.typeAt.get(classFile.bytes.readUInt16BE(at + 1)) === RANDOM) newRandoms.push(at);
        const isBare =
          classFile.bytes[at + 3] === OPCODE.dup &&
          classFile.bytes[at + 4] === OPCODE.invokeSpecial &&
          at + 7 <= bytes.length;
        const made = isBare ? memberAt(at + 5) : undefined;
        const hook = made && standInFor(made);
        callHook(at, 7, hook && added.method(hook));
      } else if (
        opcode === OPCODE.invokeSpecial &&
        memberAt(at + 1)?.owner === RANDOM &&
        memberAt(at + 1)?.name === '<init>'
      ) {
        const made = newRandoms.pop();
        if (made === undefined || memberAt(at + 1)?.descriptor !== SEEDED_RANDOM.descriptor) continue;
        bytes.writeUInt16BE(added.type(SEEDED_RANDOM.owner), made + 1);
        bytes.writeUInt16BE(added.method(SEEDED_RANDOM), at + 1);
      }
    }
  }
  // Method references such as Math::random.
  classFile.constants.forEach((at) => {
    const hook =
      bytes[at] === TAG.methodHandle && [STATIC_HANDLE, CONSTRUCTOR_HANDLE].includes(bytes[at + 1] ?? 0)
        ? hookAt(at + 2)
        : undefined;
    if (hook !== undefined) bytes.writeUInt16BE(hook, bytes.writeUInt8(STATIC_HANDLE, at + 1));
  });

  if (added.count > MAX_CONSTANTS) throw new ClassFormatError('the class has too many constants');
  bytes.writeUInt16BE(added.count, 8);
  return Buffer.concat([
    bytes.subarray(0, classFile.constantsEnd),
    ...added.chunks,
    bytes.subarray(classFile.constantsEnd),
  ]);
}

class AddedConstants {
  readonly chunks: Buffer[] = [];
  readonly #indexes = new Map<string, number>();
  count: number;

  constructor(count: number) {
    this.count = count;
  }

  type(name: string): number {
    return this.#add(TAG.class, [this.#text(name)]);
  }

  method({ owner, name, descriptor }: Member): number {
    return this.#add(TAG.method, [
      this.type(owner),
      this.#add(TAG.nameAndType, [this.#text(name), this.#text(descriptor)]),
    ]);
  }

  #text(text: string): number {
    return this.#add(TAG.utf8, [Buffer.byteLength(text)], text);
  }

  #add(tag: number, words: number[], text: string = ''): number {
    const key = `${tag} ${words} ${text}`;
    if (!this.#indexes.has(key)) {
      this.chunks.push(Buffer.from([tag, ...words.flatMap((word) => [word >> 8, word & 0xff])]), Buffer.from(text));
      this.#indexes.set(key, this.count++ & MAX_CONSTANTS);
    }
    return this.#indexes.get(key) ?? 0;
  }
}

import { type ClassFile, ClassFormatError, instructions, type Member, TAG } from './class-file.ts';

const OPCODE = {
  nop: 0x00,
  dup: 0x59,
  invokeVirtual: 0xb6,
  invokeSpecial: 0xb7,
  invokeStatic: 0xb8,
  invokeInterface: 0xb9,
  new: 0xbb,
} as const;
const STATIC_HANDLE = 6;
const MAX_CONSTANTS = 0xffff;

const GENERATOR =
  /^java\/(util\/(Random|SplittableRandom|concurrent\/ThreadLocalRandom|random\/RandomGenerator)|security\/SecureRandom)$/;
const DRAW = /^(nextInt\(I{0,2}\)|nextLong\(J{0,2}\)|nextDouble\(D{0,2}\)|nextFloat\(\)|nextBoolean\(\)|ints\(J?II\))/;
const STATIC_CALL = /^java\/lang\/((Strict)?Math\.random\(|System\.exit\(|Thread\.sleep\(J\))/;
const INSTANCE_CALL =
  /^java\/(lang\/Runtime\.(exit|halt|(add|remove)ShutdownHook)|util\/concurrent\/TimeUnit\.sleep)\(/;

/**
 * Points a class's calls for chance, sleep and exit at the host's Hooks. Each new instruction takes the room of the
 * old one, so jumps, line numbers and stack maps stay as they are.
 */
export function redirect(classFile: ClassFile, skipsSleep: boolean): Buffer {
  const bytes = Buffer.from(classFile.bytes);
  const added = new AddedConstants(classFile.constants.length);
  const hookAt = (offset: number): number | undefined => {
    const member = classFile.members.get(bytes.readUInt16BE(offset));
    const descriptor = member && (skipsSleep || member.name !== 'sleep') ? hookDescriptor(member) : undefined;
    return member && descriptor ? added.hook(member.name, descriptor) : undefined;
  };
  const callHook = (at: number, length: number, hook: number | undefined): void => {
    if (hook === undefined) return;
    bytes.fill(OPCODE.nop, at, at + length).writeUInt8(OPCODE.invokeStatic, at);
    bytes.writeUInt16BE(hook, at + 1);
  };

  for (const method of classFile.methods) {
    for (const at of instructions(classFile, method)) {
      const opcode = classFile.bytes[at];
      if (opcode === OPCODE.invokeVirtual || opcode === OPCODE.invokeStatic) callHook(at, 3, hookAt(at + 1));
      else if (opcode === OPCODE.invokeInterface) callHook(at, 5, hookAt(at + 1));
      else if (opcode === OPCODE.new && isUnseededRandom(classFile, at)) {
        callHook(at, 7, added.hook('newRandom', '()Ljava/util/Random;'));
      }
    }
  }
  // Method references such as Math::random.
  classFile.constants.forEach((at) => {
    const hook = bytes[at] === TAG.methodHandle && bytes[at + 1] === STATIC_HANDLE ? hookAt(at + 2) : undefined;
    if (hook !== undefined) bytes.writeUInt16BE(hook, at + 2);
  });

  if (added.count > MAX_CONSTANTS) throw new ClassFormatError('the class has too many constants');
  bytes.writeUInt16BE(added.count, 8);
  return Buffer.concat([
    bytes.subarray(0, classFile.constantsEnd),
    ...added.chunks,
    bytes.subarray(classFile.constantsEnd),
  ]);
}

function hookDescriptor({ owner, name, descriptor }: Member): string | undefined {
  const withReceiver = (type: string): string => `(L${type};${descriptor.slice(1)}`;
  if (GENERATOR.test(owner) && DRAW.test(name + descriptor)) return withReceiver('java/util/random/RandomGenerator');
  const call = `${owner}.${name}${descriptor}`;
  if (INSTANCE_CALL.test(call)) return withReceiver(owner);
  return STATIC_CALL.test(call) ? descriptor : undefined;
}

function isUnseededRandom({ bytes, members }: ClassFile, at: number): boolean {
  if (bytes[at + 3] !== OPCODE.dup || bytes[at + 4] !== OPCODE.invokeSpecial || at + 7 > bytes.length) return false;
  const member = members.get(bytes.readUInt16BE(at + 5));
  return member?.owner === 'java/util/Random' && member.descriptor === '()V';
}

class AddedConstants {
  readonly chunks: Buffer[] = [];
  readonly #indexes = new Map<string, number>();
  count: number;

  constructor(count: number) {
    this.count = count;
  }

  hook(name: string, descriptor: string): number {
    const owner = this.#add(TAG.class, [this.#text('gradewright/Hooks')]);
    return this.#add(TAG.method, [owner, this.#add(TAG.nameAndType, [this.#text(name), this.#text(descriptor)])]);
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

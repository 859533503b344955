import { type ClassFile, instructions, type Member } from './class-file.ts';
import { touchesFiles } from './self-contained.ts';

/** What a program's classes call for, as far as it changes how the program must be run. */
export interface CodeTraits {
  /** It has threads of its own, so its sleeps must be real. */
  startsThreads: boolean;
  /** It can reach stdout without System.out, so the host must not hold output back. */
  writesDirectly: boolean;
  /** It can reach stdin without System.in, where the host has its own commands. */
  readsDirectly: boolean;
  /** It can leave something behind in the JVM, so each run gets a new one. */
  needsOwnJvm: boolean;
  /** It may list enums or objects in the order of their identity hashes, and cannot tell if those are all the same. */
  hashesByIdentity: boolean;
  /** Its classes hold nothing but constants, so one run leaves nothing in them for the next. */
  isStateless: boolean;
  usesFiles: boolean;
  undrivable?: string;
}

const GET_STATIC = 0xb2;
const THREADS =
  /^java\/lang\/Thread\.(<init>|start|of)|^java\/util\/(Timer|concurrent\/(?!ThreadLocalRandom|TimeUnit|atomic))|\.parallel/;
const DIRECT_OUTPUT = /^java\/(io\/FileDescriptor|lang\/(Process|Runtime\.exec|reflect\/))/;
const SHARED_STATE =
  /^(java\/lang\/(IO|Class|ClassLoader|ThreadGroup)\.(?!getName|getSimpleName|desired)|java\/(net|nio\/channels|awt|util\/logging)\/|javax\/|sun\/|jdk\/)|TimeZone\.setDefault|Lookup\.|\.setDefaultUncaught/;
export const HASHED = /(?<!Linked)Hash(Map|Set|table)|Collectors/;
const UNDRIVABLE: [RegExp, string][] = [
  [
    /^(javax\/swing\/J|java\/awt\/(Frame|Window|Dialog|FileDialog|Toolkit|Desktop|Robot|Graphics\w+)\.)/,
    'windows or dialog boxes',
  ],
  [/^java\/lang\/System\.console$/, 'System.console()'],
];

export function traitsOf(classes: ClassFile[]): CodeTraits {
  const used = classes.flatMap(({ members }) => [...members.values()].map(({ owner, name }) => `${owner}.${name}`));
  const uses = (pattern: RegExp): boolean => used.some((member) => pattern.test(member));
  const [startsThreads, writesDirectly] = [uses(THREADS), uses(DIRECT_OUTPUT)];
  return {
    startsThreads,
    writesDirectly,
    readsDirectly: uses(/^java\/io\/FileDescriptor\.in$/),
    needsOwnJvm: startsThreads || writesDirectly || uses(SHARED_STATE),
    hashesByIdentity: uses(HASHED) && !uses(/^java\/lang\/System\.identityHashCode$/) && !classes.some(lacksHashCode),
    isStateless: classes.every(
      ({ hasStaticVariables, methods }) => !hasStaticVariables && methods.every(({ name }) => name !== '<clinit>'),
    ),
    usesFiles: classes.some(touchesFiles),
    undrivable: UNDRIVABLE.find(([pattern]) => uses(pattern))?.[1],
  };
}

/** Whether the program takes System.in once, as a class loads, under tests that each give it another. */
export function keepsOldInput(program: ClassFile[], tests: ClassFile[]): boolean {
  const isSystems = (member: Member | undefined, name: string): boolean =>
    member?.owner === 'java/lang/System' && member.name === name;
  const takesOnLoad = (file: ClassFile): boolean =>
    file.methods
      .flatMap((method) => (method.name === '<clinit>' ? [...instructions(file, method)] : []))
      .some(
        (at) => file.bytes[at] === GET_STATIC && isSystems(file.members.get(file.bytes.readUInt16BE(at + 1)), 'in'),
      );
  return (
    program.some(takesOnLoad) &&
    tests.some(({ members }) => [...members.values()].some((each) => isSystems(each, 'setIn')))
  );
}

/** With equal hashes for all, this mistake would go unseen. */
function lacksHashCode({ methods }: ClassFile): boolean {
  const declares = (wanted: string): boolean => methods.some(({ name }) => name === wanted);
  return declares('equals') && !declares('hashCode');
}

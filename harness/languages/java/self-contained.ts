import type { ClassFile } from './class-file.ts';

/** Classes that compute on what they are given, and reach no file, thread, process, setting or other class. */
const WHOLLY_ALLOWED = new RegExp(
  `^java/(${[
    'lang/(Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Number|Integer|Long|Short|Byte|Double|Float|Boolean|Character|Enum|Record|Comparable|Iterable|Runnable|AutoCloseable|Throwable)',
    '(lang|util|io|util/regex)/\\w*(Exception|Error)',
    'util/(Scanner|Random|Arrays|Objects|Optional(Int|Long|Double)?|StringJoiner|Iterator|Comparator|Collections?|(Array|Linked)?List|(Hash|Tree|LinkedHash)?(Map|Set)|Map\\$Entry|(Array)?Deque|Queue|Stack)',
    'util/(function/\\w+|regex/(Pattern|Matcher)|stream/((Int|Long|Double)?Stream|Collectors))',
    'math/(BigInteger|BigDecimal|RoundingMode)',
    'io/(InputStream|InputStreamReader|BufferedReader|Reader|Writer|OutputStream|OutputStreamWriter|BufferedWriter|Closeable|Serializable)',
    'nio/charset/(Charset|StandardCharsets)',
    'text/(Decimal|Number)Format',
    'time/(Local(Date|Time|DateTime)|Duration|Instant|format/DateTimeFormatter)',
    'util/(StringTokenizer|ListIterator|PriorityQueue|EnumMap|EnumSet|concurrent/(ThreadLocalRandom|TimeUnit))',
  ].join('|')})$`,
);

const PARTLY_ALLOWED: Record<string, RegExp> = {
  'java/lang/System': /^(in|out|err|exit|lineSeparator|arraycopy|currentTimeMillis|nanoTime)$/,
  'java/io/PrintStream': /^(print|println|printf|format|append|flush|close)$/,
  'java/lang/Thread': /^(sleep|currentThread|interrupt)$/,
  'java/security/SecureRandom': /^(<init>|next\w+)$/,
  'java/lang/Class': /^desiredAssertionStatus$/,
  'java/util/Locale': /^([A-Z_]+)$/,
  // javac's own links for lambdas and records. Their arguments cannot be made from what is allowed here.
  'java/lang/invoke/LambdaMetafactory': /^metafactory$/,
  'java/lang/runtime/ObjectMethods': /^bootstrap$/,
  'java/lang/invoke/MethodHandles': /(?!)/,
  'java/lang/invoke/MethodHandles$Lookup': /(?!)/,
};

/** Plain reading and writing of files by name. None of it gives a channel, a descriptor or a file's attributes. */
const FILE_ACCESS: [type: RegExp, member: RegExp][] = [
  [/^java\/io\/(File(Reader|Writer)|Print(Writer|Stream))$/, /./],
  [/^java\/io\/File(In|Out)putStream$/, /^(<init>|read\w*|write|flush|close|available)$/],
  [/^java\/io\/File$/, /^(?!deleteOnExit)/],
  [/^java\/nio\/file\/(Paths?|\w*Exception|(Standard)?(Open|Copy)Option|LinkOption|attribute\/FileAttribute)$/, /./],
  [
    /^java\/nio\/file\/Files$/,
    /^(read(AllLines|AllBytes|String)|write(String)?|lines|newBuffered(Reader|Writer)|(notE|e)xists|is(RegularFile|Directory|Readable|Writable)|size|create(File|Director(y|ies))|delete(IfExists)?|move|copy)$/,
  ],
];

export function touchesFiles({ members }: ClassFile): boolean {
  return [...members.values()].some(
    ({ owner, name }) => !PARTLY_ALLOWED[owner]?.test(name) && FILE_ACCESS.some(([type]) => type.test(owner)),
  );
}

/**
 * Whether a program can touch nothing but its own objects, its console and, `withFiles`, the files that it names. Such
 * programs may follow one another in a JVM. The class files come from our own javac, and with no reflection allowed, they list all that the code can call.
 */
export function isSelfContained(classes: Map<string, ClassFile>, withFiles: boolean): boolean {
  const isAllowed = (type: string, member?: string): boolean => {
    const name = type.replace(/^\[+L|;$/g, '');
    if (name.startsWith('[') || classes.has(name.replaceAll('/', '.')) || WHOLLY_ALLOWED.test(name)) return true;
    if (withFiles && FILE_ACCESS.some((each) => each[0].test(name) && (member === undefined || each[1].test(member))))
      return true;
    return Object.hasOwn(PARTLY_ALLOWED, name) && (member === undefined || PARTLY_ALLOWED[name]?.test(member) === true);
  };
  return [...classes.values()].every(
    ({ types, members, methods }) =>
      types.every((type) => isAllowed(type)) &&
      // Parallel work and finalizers run on the JVM's own threads, and could outlive the run.
      [...members.values()].every(({ owner, name }) => isAllowed(owner, name) && !/parallel/i.test(name)) &&
      methods.every(({ name }) => name !== 'finalize'),
  );
}

import type { ClassFile } from './class-file.ts';

/** Classes that compute on what they are given, and reach no file, thread, process, setting or other class. */
const WHOLLY_ALLOWED = new RegExp(
  `^java/(${[
    'lang/(Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Number|Integer|Long|Short|Byte|Double|Float|Boolean|Character|Enum|Record|Comparable|Iterable|Runnable|AutoCloseable|Throwable)',
    '(lang|util|io|util/regex)/\\w*(Exception|Error)',
    'util/(Scanner|Random|Arrays|Objects|Optional(Int|Long|Double)?|StringJoiner|Iterator|Comparator|Collections?|(Array|Linked)?List|(Hash|Tree|LinkedHash)?(Map|Set)|Map\\$Entry|(Array)?Deque|Queue|Stack)',
    'util/(function/\\w+|regex/(Pattern|Matcher)|stream/((Int|Long|Double)?Stream|Collectors))',
    'math/(BigInteger|BigDecimal|RoundingMode)',
    'io/(InputStream|InputStreamReader|BufferedReader)',
  ].join('|')})$`,
);

const PARTLY_ALLOWED: Record<string, RegExp> = {
  'java/lang/System': /^(in|out|err|exit|lineSeparator|arraycopy|currentTimeMillis|nanoTime)$/,
  // Its constructors can open a file.
  'java/io/PrintStream': /^(print|println|printf|format|append|flush|close)$/,
  'java/lang/Thread': /^sleep$/,
  'java/lang/Class': /^desiredAssertionStatus$/,
  'java/util/Locale': /^([A-Z_]+)$/,
  // javac's own links for lambdas and records. Their arguments cannot be made from what is allowed here.
  'java/lang/invoke/LambdaMetafactory': /^metafactory$/,
  'java/lang/runtime/ObjectMethods': /^bootstrap$/,
  'java/lang/invoke/MethodHandles': /(?!)/,
  'java/lang/invoke/MethodHandles$Lookup': /(?!)/,
};

/**
 * Whether a program can touch nothing but its own objects and its console. Such programs may follow one another in a
 * JVM. The class files come from our own javac, and with no reflection allowed, they list all that the code can call.
 */
export function isSelfContained(classes: Map<string, ClassFile>): boolean {
  const isAllowed = (type: string, member?: string): boolean => {
    const name = type.replace(/^\[+L|;$/g, '');
    if (name.startsWith('[') || classes.has(name.replaceAll('/', '.')) || WHOLLY_ALLOWED.test(name)) return true;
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

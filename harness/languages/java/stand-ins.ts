import { baseName } from '../../core/paths.ts';
import type { Member } from './class-file.ts';

const GENERATOR =
  'java/(util/(Random|SplittableRandom|concurrent/ThreadLocalRandom|random/RandomGenerator)|security/SecureRandom)';
const DRAW = new RegExp(
  `^${GENERATOR}\\.(nextInt\\(I{0,2}\\)|nextLong\\(J{0,2}\\)|nextDouble\\(D{0,2}\\)|next(Float|Boolean|Gaussian)\\(\\)|ints\\(J?II\\))`,
);

/** How a stand-in's name and type follow from those of the call. */
type Form = 'static' | 'instance' | 'constructor' | 'named by owner';

/** The JDK's calls that the host replaces, each with the host's class that does it. */
const STAND_INS: [call: RegExp, owner: string, form: Form][] = [
  [/^java\/lang\/((Strict)?Math\.random|System\.exit)\(/, 'Hooks', 'static'],
  [
    /^java\/util\/(Collections\.shuffle\(Ljava\/util\/List;(Ljava\/util\/Random;)?\)|UUID\.randomUUID|random\/RandomGenerator\.(getDefault|of)\()/,
    'Hooks',
    'static',
  ],
  [/^java\/(lang\/Runtime\.(exit|halt|(add|remove)ShutdownHook)|util\/Scanner\.nextLine)\(/, 'Hooks', 'instance'],
  [/^java\/(util\/(Splittable)?|security\/Secure)Random\.<init>\(\)/, 'Hooks', 'constructor'],
  [
    /^java\/(lang\/(Thread\.sleep|System\.(currentTimeMillis|nanoTime))\(|util\/Calendar\.getInstance\(\))/,
    'ProgramClock',
    'static',
  ],
  [/^java\/util\/concurrent\/TimeUnit\.sleep\(/, 'ProgramClock', 'instance'],
  [/^java\/util\/(Date|GregorianCalendar)\.<init>\(\)/, 'ProgramClock', 'constructor'],
  [
    /^java\/time\/(Instant|Local(Date|Time|DateTime)|ZonedDateTime|Year(Month)?)\.now\(\)/,
    'ProgramClock',
    'named by owner',
  ],
  [
    /^java\/util\/(Set\.of\((\[|L[^;]+;L)|Map\.of\((L[^;]+;){4}|Map\.ofEntries\(|(Set|Map)\.copyOf\()/,
    'FixedOrder',
    'named by owner',
  ],
];

/** The static method of the host that replaces a call. A receiver becomes its first parameter. */
export function standInFor({ owner, name, descriptor }: Member): Member | undefined {
  const call = `${owner}.${name}${descriptor}`;
  const withReceiver = (type: string): string => `(L${type};${descriptor.slice(1)}`;
  if (DRAW.test(call))
    return { owner: 'gradewright/Hooks', name, descriptor: withReceiver('java/util/random/RandomGenerator') };
  const [, host, form] = STAND_INS.find(([pattern]) => pattern.test(call)) ?? [];
  const standIn = { owner: `gradewright/${host}`, name, descriptor };
  if (form === 'instance') return { ...standIn, descriptor: withReceiver(owner) };
  if (form === 'constructor') return { ...standIn, name: `new${baseName(owner)}`, descriptor: `()L${owner};` };
  return form && (form === 'static' ? standIn : { ...standIn, name: name + baseName(owner) });
}

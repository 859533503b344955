import { join } from 'node:path';
import { readText } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import { kept } from '../../core/remember.ts';
import type { Submission } from '../../core/submission.ts';
import type { Limits } from '../../sandbox/limits.ts';
import { CAN_SEE_READS } from '../../sandbox/reads.ts';
import type { ExampleRequest, RunRequest, Session, TestRequest } from '../../session/session.ts';
import { endedSession } from '../../session/session.ts';
import { TimeoutBudget } from '../../session/timeout-budget.ts';
import { type CallSteps, withCallsAsExamples } from '../call-steps.ts';
import { doesNotCompile } from '../compile-errors.ts';
import { dataFiles } from '../data-files.ts';
import { reportingBroken } from '../example-steps.ts';
import type { LeakRule, Program, ProgramSpec, Retrial } from '../program.ts';
import { PLAIN_NOTATION } from '../program.ts';
import { suitsPool } from '../reuse.ts';
import { buildProgram } from './build.ts';
import { nativeCallSteps } from './call-steps.ts';
import { askCompiler, BINARY, type Binary, compile, type NativeBuild, type Recipe } from './compile.ts';
import { canFill } from './compiler.ts';
import { type BuiltExample, buildExample } from './examples.ts';
import { hasFixedSeed } from './fixed-seed.ts';
import { canWatch, watchedParts } from './memory-faults.ts';
import { globalsIn } from './own-names.ts';
import { locatingCrashes, withLocatingSanitizers } from './sanitizers.ts';
import { readNativeSources } from './sources.ts';
import { programFiles, startBinary } from './start.ts';
import { type BuiltTests, buildTests, withoutTestCode } from './test-build.ts';
import { startNativeTests } from './test-run.ts';
import type { NativeTools } from './tools.ts';
import { mayLeaveUnset, UnsetVariables } from './unset.ts';

/** The parts of C++'s `<random>` that a program may draw with, by the flag that steers them. The first that it names counts. */
const RANDOM_PARTS = {
  STEERS_DISTRIBUTIONS: /_distribution\b/,
  STEERS_ENGINES: /\b(mt19937|minstd_rand|default_random_engine)/,
  STEERS_DEVICE: /\brandom_device\b/,
};

const GENERATOR = /mt19937|random_engine|minstd_rand|ranlux|knuth_b|rand_r/;
const CLOCK = /\b(time|now|gettimeofday|clock_gettime)\s*\(/;
const LARGE_LOCALS = ['-S', '-Wframe-larger-than=2048', '-Wvla'];

/** How a run differs from the usual one. */
interface Way {
  rebuilt?: Partial<Recipe>;
  /** Makes a build that traps what the usual one lets by. */
  stricter?(usual: Recipe): Partial<Recipe>;
  leaks?: LeakRule;
  isHostless?: boolean;
  isLocating?: boolean;
}

export async function prepareNative(handedIn: Submission, spec: ProgramSpec, tools: NativeTools): Promise<Program> {
  const context = { spec, tools };
  const { submission, testHelpers } = withoutTestCode(handedIn, spec);
  const sources = readNativeSources(submission, spec, tools.dialect);
  const { texts, helpers } = sources;
  const built = await buildProgram(sources, spec.isLibrary, context);
  const compileErrors = 'errors' in built ? built.errors : [];
  const leftOut = 'units' in built ? helpers.filter((path) => !built.units.includes(path)) : [];
  const code = [...texts.values()].join('\n');
  const { data, notes: dataNotes } = dataFiles(
    { ...submission, files: submission.files.filter(({ path }) => !texts.has(path)) },
    code,
    spec.limits,
  );
  const pool = suitsPool(`${code}\n${spec.instructorCode}`) ? tools.pool : undefined;
  const common = { tools: { ...tools, pool }, data, hasOwnGenerator: GENERATOR.test(code) };
  const unset = new UnsetVariables(context);

  let library: Promise<NativeBuild> | undefined;
  /** A program with no main yet can still have its functions tried. */
  const asLibrary = (): Promise<NativeBuild> => {
    library ??= compileErrors.some(({ cause }) => cause === 'no main')
      ? buildProgram(sources, true, context)
      : Promise.resolve(built);
    return library;
  };
  const examples = new Map<string, Promise<BuiltExample>>();
  const exampleFor = (example: ExampleRequest): Promise<BuiltExample> =>
    kept(examples, JSON.stringify(example), async () => {
      const base = await asLibrary();
      return 'binary' in base ? buildExample(example, base, context) : base;
    });
  const suites = new Map<string, Promise<BuiltTests>>();
  const testsFor = (tests: TestRequest): Promise<BuiltTests> =>
    kept(suites, `${tests.main}\n${tests.files[tests.main]}`, async () => {
      const base = await asLibrary();
      return 'binary' in base ? buildTests(tests, testHelpers, base, context) : base;
    });

  // Templates are compiled into the program, so the companion cannot stand in for them. That takes a build of its own.
  const [steered] =
    Object.entries(RANDOM_PARTS).find(([, names]) => tools.companions !== undefined && names.test(code)) ?? [];
  const mayUseClock = tools.companions !== undefined && common.hasOwnGenerator && CLOCK.test(code);
  const flagFor = ({ steerable, steering, keepsValues }: RunRequest, { isHostless }: Way): string | undefined => {
    if (!steerable || !steered) return mayUseClock && !isHostless ? 'STEERS_NOTHING' : undefined;
    // A steerable engine has other values than the real one, which shows where its seed is fixed.
    const isWatched = steering?.rest === 'own' && steering.draws.length === 0 && (keepsValues || hasFixedSeed(code));
    return steered === 'STEERS_ENGINES' && isWatched ? 'WATCHES_ENGINES' : steered;
  };
  const withSteering = new Map<string, Promise<NativeBuild>>();
  const wholeFor = async (request: RunRequest, way: Way): Promise<NativeBuild> => {
    const flag = flagFor(request, way);
    if ('errors' in built || !flag) return built;
    const prelude = `${built.prelude ?? ''}\n${readText(runtimeFile('c/steered.h'))}`;
    const other = await kept(withSteering, `-D${flag}`, () =>
      compile({ ...built, prelude, flags: [...built.flags, '-w', `-D${flag}`] }, context),
    );
    return 'binary' in other ? other : built;
  };

  const sanitized = new Map<Binary, Promise<NativeBuild>>();
  const startLocating = async (plain: Binary, request: RunRequest, way: Way): Promise<Session | undefined> => {
    const flags = withLocatingSanitizers(plain.flags);
    const again = await kept(sanitized, plain, () => compile({ ...plain, flags }, context));
    const options = { ...common, ...way, isLocating: true };
    if ('errors' in again) return undefined;
    return startBinary(again, request, { ...options, timeouts: new TimeoutBudget(withRoomFor(again, spec.limits)) });
  };

  // A function of the library's, such as abs, must not pass for the student's.
  const callSteps: CallSteps = (call) => {
    const own = globalsIn([...texts.values()]);
    const name = [call.method.name, ...call.method.aliases].find((each) => own.includes(each));
    const mayBeUnread = compileErrors.some(({ cause }) => cause !== 'no main');
    if (!name && !mayBeUnread) return [];
    return nativeCallSteps(name ?? call.method.name, call, tools.dialect.compilerLanguage !== 'c');
  };

  let outOfTime: Binary | undefined;
  const startingIn = (way: Way): Program['start'] => {
    const budgets = new Map<number, TimeoutBudget>();
    const others = new Map<Binary, Promise<NativeBuild>>();
    const launch = async (usual: Binary, request: RunRequest): Promise<Session> => {
      const recipe = { ...usual, ...way.rebuilt, ...way.stricter?.(usual) };
      const other = (way.rebuilt ?? way.stricter) && (await kept(others, usual, () => compile(recipe, context)));
      if (way.stricter && other && 'errors' in other) return endedSession(doesNotCompile(other.errors));
      const binary = other && 'binary' in other ? other : usual;
      const limits = withRoomFor(binary, spec.limits);
      const timeouts = kept(budgets, limits.fileMegabytes, () => new TimeoutBudget(limits));
      const started = unset.watching(await startBinary(binary, request, { ...common, ...way, timeouts }), binary);
      const next: Session['next'] = async () => {
        const turn = await started.next();
        if (turn.ending?.kind === 'limit' && turn.ending.limit === 'cpuSeconds') outOfTime = usual;
        return turn;
      };
      // A crash with zeros or with a trap is never the one that is reported.
      return binary.filling === 'zero' || way.stricter
        ? { ...started, next }
        : locatingCrashes({ ...started, next }, () => startLocating(binary, request, way));
    };
    return withCallsAsExamples(async (request) => {
      const { tests, example } = request;
      if (tests) {
        const made = await testsFor(tests);
        if ('errors' in made) return endedSession(doesNotCompile(made.errors));
        return startNativeTests(made, { ...request, tests }, (each) => launch(made, each));
      }
      const usual: BuiltExample = await (example ? exampleFor(example) : wholeFor(request, way));
      if ('errors' in usual) return endedSession(doesNotCompile(usual.errors));
      const session = await launch(usual, request);
      return usual.broken ? reportingBroken(session, usual.broken) : session;
    }, callSteps);
  };
  const watched = new Map<LeakRule, Pick<Program, 'start'>>();
  const retrial = (way: Way): Retrial => ({
    isHostless: way.isHostless,
    prepare: async () => ({ start: startingIn(way) }),
  });
  // Filling a large array at each call of its function can take far longer than the function's own work.
  const unfilled: Retrial = {
    repeats: () => outOfTime !== undefined,
    prepare: async () =>
      /\[-W(frame-larger|vla)/.test(await askCompiler(outOfTime as Binary, LARGE_LOCALS, context))
        ? { start: startingIn({ rebuilt: { filling: 'none' } }) }
        : undefined,
  };

  return {
    notes: [
      ...sources.notes,
      ...dataNotes,
      ...leftOut.map((path) => `${path} was left out: the program builds without it, and not with it.`),
    ],
    deviations: sources.deviations,
    compileErrors,
    sources: texts,
    unused: sources.unused,
    notation: { ...PLAIN_NOTATION, none: 'NULL' },
    seesReads: CAN_SEE_READS,
    hintFor: ({ kind }) =>
      kind === 'newline after prompt'
        ? 'The cursor should stay on the line of the prompt. End the prompt without a newline.'
        : undefined,
    retrials: [
      ...(tools.companions ? [retrial({ isHostless: true })] : []),
      ...(sources.asSaved.size > 0 ? [retrial({ rebuilt: { isAsSaved: true } })] : []),
      {
        ...retrial({ rebuilt: { filling: 'zero' } }),
        isForEachCheck: mayLeaveUnset(sources),
        doubt: () => unset.doubt(),
      },
      ...(canFill(tools.compiler) ? [unfilled] : []),
    ],
    trappingOverflow: async () => ({
      start: startingIn({ stricter: ({ flags }) => ({ flags: [...flags, '-ftrapv'] }) }),
    }),
    watchingMemory: async (leaks) => {
      const stricter: Way['stricter'] = (usual) =>
        watchedParts({ ...usual, flags: withLocatingSanitizers(usual.flags) }, leaks);
      if (!(await canWatch(tools, leaks))) return undefined;
      return kept(watched, leaks, () => ({ start: startingIn({ stricter, leaks, isLocating: true }) }));
    },
    clue: (ending) => unset.clue(ending),
    start: startingIn({}),
    standalone: () => ({
      files: 'binary' in built ? programFiles(built, tools) : {},
      command: (folder) => [join(folder, BINARY)],
    }),
    close: async () => undefined,
  };
}

/** The binary lies in the program's folder, and with a sanitizer in it may be over the limit for a file that it writes. */
function withRoomFor({ binary }: Binary, limits: Limits): Limits {
  const megabytes = Math.ceil((binary.length + 1) / 2 ** 20);
  return binary.length < limits.fileMegabytes * 2 ** 20
    ? limits
    : { ...limits, fileMegabytes: megabytes, diskMegabytes: limits.diskMegabytes + megabytes };
}

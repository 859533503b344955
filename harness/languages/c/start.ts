import type { FileContents } from '../../sandbox/scratch.ts';
import { startProcess } from '../../session/process-session.ts';
import { printsMuch, type RunRequest, type Session, type Steering } from '../../session/session.ts';
import type { TimeoutBudget } from '../../session/timeout-budget.ts';
import type { LeakRule } from '../program.ts';
import { BINARY, type Binary, toolsOf } from './compile.ts';
import type { UnsetFilling } from './compiler.ts';
import { crashOf } from './crashes.ts';
import { crashingAtReports, isSanitized, sanitizerOptions } from './sanitizers.ts';
import { COMPANION, type NativeTools } from './tools.ts';

const OVERHEAD = { cpuSeconds: 0.05, memoryMegabytes: 8, threads: 1 };
const ALLOCATES_IN_LIBRARY =
  /\b(getline|getdelim)\s*\(\s*&|\b(v?asprintf|realpath|getcwd|open_memstream|opendir)\s*\(|%m[s[]/;
const FRAMEWORK_OVERHEAD = { ...OVERHEAD, memoryMegabytes: 64 };
const SANITIZED_OVERHEAD = { cpuSeconds: 5, memoryMegabytes: 512, threads: 8 };
/** The byte that runtime/heap.c fills new memory with. The pattern is gcc's. */
const HEAP_FILLINGS: Record<UnsetFilling, Record<string, string>> = {
  pattern: { GRADEWRIGHT_FILL: '254' },
  zero: { GRADEWRIGHT_FILL: '0' },
  none: {},
};
/** runtime/chance.c takes its next draws from this file. */
const STEERING_FILE = '.steering';
const RAND_MAX = 2 ** 31 - 1;

/** How to start a binary. */
export interface NativeRunOptions {
  tools: NativeTools;
  data: FileContents;
  timeouts: TimeoutBudget;
  /** It draws from a generator of `<random>`, where the companion cannot see it. */
  hasOwnGenerator: boolean;
  isHostless?: boolean;
  /** It runs only to show where another run crashed. */
  isLocating?: boolean;
  leaks?: LeakRule;
}

export async function startBinary(built: Binary, request: RunRequest, options: NativeRunOptions): Promise<Session> {
  const { tools, data, timeouts, isHostless, isLocating, leaks = 'none' } = options;
  const steeringFiles = (steering?: Steering): FileContents =>
    request.steerable ? { [STEERING_FILE]: steeringText(steering) } : {};
  const sanitized = isSanitized(built.flags);
  const sanitizing = sanitizerOptions([
    // What an example's steps leave unfreed is not the student's to free.
    ...(leaks !== 'none' ? ['detect_leaks=1', 'max_leaks=5'] : isLocating || request.example ? ['detect_leaks=0'] : []),
    // The quick way to trace a call stops inside the C library.
    ...(leaks !== 'none' && [...built.sources.texts.values()].some((text) => ALLOCATES_IN_LIBRARY.test(text))
      ? ['fast_unwind_on_malloc=0']
      : []),
    ...(isLocating
      ? ['handle_abort=1', 'handle_sigill=1', 'new_delete_type_mismatch=0', 'detect_container_overflow=0']
      : []),
  ]);
  // In the order in which runtime/companion.c reads them.
  const driver = {
    seed: request.seed,
    secondsAhead: request.secondsAhead ?? 0,
    steerable: Number(request.steerable ?? false),
    hasOwnGenerator: Number(options.hasOwnGenerator),
    printsMuch: Number(printsMuch(request)),
    isSanitized: Number(sanitized),
  };
  const unbuffered = isHostless && !printsMuch(request) ? ['stdbuf', '-o0'] : [];
  const started = await startProcess(
    {
      sandbox: tools.sandbox,
      // Looking for leaks takes system calls that only a sandbox of its own allows.
      pool: sanitized ? undefined : tools.pool,
      command: [...tools.fixedAddresses, ...unbuffered, `./${BINARY}`, ...(request.args ?? [])],
      env: { ...HEAP_FILLINGS[built.filling], ...(sanitized && sanitizing) },
      toolchain: toolsOf(built, tools).toolchain,
      runtime: [],
      code: { ...programFiles(built, tools, isHostless), ...steeringFiles(request.steering) },
      data,
      overhead: sanitized ? SANITIZED_OVERHEAD : request.tests ? FRAMEWORK_OVERHEAD : OVERHEAD,
      reservesAddresses: sanitized || undefined,
      timeouts,
      driver: isHostless ? undefined : driver,
      locate: () => undefined,
      readCrash: crashOf,
    },
    request,
  );
  const session: Session = { ...started, steer: (steering) => started.plant(steeringFiles(steering)) };
  return sanitized ? crashingAtReports(session, built.sources.texts) : session;
}

export function programFiles({ binary }: Binary, { companions }: NativeTools, isHostless = false): FileContents {
  return { [BINARY]: binary, ...(companions && { [COMPANION]: isHostless ? companions.bare : companions.host }) };
}

function steeringText({ draws, ignoredSites, rest }: Steering = { draws: [], ignoredSites: [] }): string {
  const whole = (fraction: number): number => Math.floor(fraction * RAND_MAX);
  const others = rest === undefined ? -1 : rest === 'own' ? -2 : whole(rest);
  return `${others} ${ignoredSites.join('')}\n${draws.map(whole).join(' ')}`;
}

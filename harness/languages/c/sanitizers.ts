import { Replayable } from '../../session/replay.ts';
import type { Session } from '../../session/session.ts';
import { type Crash, DIVISION_BY_ZERO, MAX_DETAIL_LENGTH, SEGMENTATION_FAULT } from './crashes.ts';
import { lineAt } from './diagnostics.ts';
import { memoryFaultIn } from './memory-faults.ts';

const REPORT = /:\d+:\d+: runtime error: (.*)|(?:ERROR|WARNING): (\w+Sanitizer): (.*)/;
const CANNOT_RUN =
  /\w+Sanitizer has encountered a fatal error|FATAL: \w+Sanitizer.*|(Shadow memory|ReserveShadowMemory).*/;

/** By the first line of a report. */
const KINDS: [RegExp, Omit<Crash, 'kind'>][] = [
  [/^(SEGV|BUS|stack-overflow)/, SEGMENTATION_FAULT],
  [/^(FPE|division by zero)/, DIVISION_BY_ZERO],
  [
    /^detected memory leaks/,
    { error: 'a memory leak', message: 'it ended without freeing the memory that it took here.' },
  ],
  [
    /^data race/,
    { error: 'a data race', message: 'two threads used the same variable at once, and one of them changed it.' },
  ],
];

const CAUSES: [RegExp, string][] = [
  [/stack-overflow/, 'The stack ran out. Either a function keeps calling itself, or a local array is very large.'],
  [/null pointer|points to the zero page/, 'A pointer is NULL, or a plain value was given where an address belongs.'],
  [/out of bounds|buffer-(over|under)flow/, 'An index is outside its array. The last index is one less than the size.'],
  [/use-after-(free|return|scope)/, 'The memory was used after it had been freed or had gone out of scope.'],
  [/detected memory leaks/, 'Each malloc needs a free, and each new needs a delete.'],
];

export function isSanitized(flags: string[]): boolean {
  return flags.some((flag) => flag.startsWith('-fsanitize='));
}

/** The flags with the grader's own sanitizers in place of any others, which may not go with them. */
export function withLocatingSanitizers(flags: string[]): string[] {
  return [
    ...flags.filter((flag) => !flag.startsWith('-fsanitize')),
    ...['-g', '-O0', '-w', '-fsanitize=address,integer-divide-by-zero,null,bounds', '-fno-sanitize-recover=all'],
  ];
}

/** Each sanitizer stops the program at its first report, and names lines even where LLVM's own tool for that is missing. */
export function sanitizerOptions(more: string[]): Record<string, string> {
  const options = ['halt_on_error=1', 'allow_addr2line=1', 'color=never', ...more].join(':');
  return {
    // stdbuf loads its own library first.
    ASAN_OPTIONS: `${options}:print_legend=0:verify_asan_link_order=0`,
    UBSAN_OPTIONS: `${options}:print_stacktrace=1`,
    LSAN_OPTIONS: options,
    TSAN_OPTIONS: options,
    MSAN_OPTIONS: options,
  };
}

/** For a program that the assignment builds with a sanitizer. The report becomes its crash, and is no part of its output. */
export function crashingAtReports(session: Session, texts: Map<string, string>): Session {
  return {
    ...session,
    next: async () => {
      const turn = await session.next();
      if (turn.ending?.kind !== 'exit' && turn.ending?.kind !== 'crash') return turn;
      const crash = REPORT.test(turn.stdout) ? undefined : readReport(turn.output, texts);
      if (crash) return { ...turn, output: turn.stdout, ending: crash };
      const [failure] = CANNOT_RUN.exec(turn.output) ?? [];
      if (failure) throw new Error(`the assignment's sanitizer cannot run on this machine: ${failure}`);
      return turn;
    },
  };
}

/**
 * Plays a run that crashed once more under the sanitizers, to name the student's line. The verdict never depends on
 * that second run, so where it cannot be made, the crash is reported without a line.
 */
export function locatingCrashes(session: Session, startSanitized: () => Promise<Session | undefined>): Session {
  const replayable = new Replayable(session);
  const investigate = async (): Promise<Pick<Crash, 'source' | 'hint'>> => {
    const again = await startSanitized();
    if (!again) return {};
    try {
      const { ending } = await replayable.playTo(again);
      return ending?.kind === 'crash' ? { source: ending.source, hint: ending.hint } : {};
    } finally {
      await again.close();
    }
  };
  return replayable.reviewedBy(async (turn) =>
    turn.ending?.kind === 'crash' && !turn.ending.source
      ? { ...turn, ending: { ...turn.ending, ...(await investigate().catch(() => ({}))) } }
      : turn,
  );
}

function readReport(printed: string, texts: Map<string, string>): Crash | undefined {
  const found = REPORT.exec(printed);
  if (!found) return undefined;
  const [, undefinedBehaviour, tool, finding = undefinedBehaviour ?? ''] = found;
  const report = printed.slice(printed.lastIndexOf('\n', found.index) + 1);
  const places = [...report.matchAll(/^(.*?):(\d+)(?::\d+)?(?:$| \(|: runtime error)/gm)];
  const source = places.map(([, place = '', line]) => lineAt(texts, place, Number(line))).find(Boolean);
  const hint = CAUSES.find(([pattern]) => pattern.test(report))?.[1];
  // Addresses and process ids mean nothing to a student, and differ between machines.
  const detail = finding.replace(/(?: on| at)?(?: address:?)? 0x[0-9a-f]+(?: at pc.*| in thread.*)?| \(pid=\d+\)/g, '');
  const kind = KINDS.find(([pattern]) => pattern.test(finding))?.[1] ?? {
    error: tool ? 'a memory error' : 'undefined behaviour',
    message: `${tool ? `${tool} reports ` : ''}${detail.trim().slice(0, MAX_DETAIL_LENGTH)}.`,
  };
  return { kind: 'crash', ...kind, source, hint, memory: memoryFaultIn(printed, report, texts) };
}

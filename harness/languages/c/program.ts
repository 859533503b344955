import { join } from 'node:path';
import type { Submission } from '../../core/submission.ts';
import { CAN_SEE_READS } from '../../sandbox/reads.ts';
import { Patience } from '../../session/patience.ts';
import type { ProcessRecipe } from '../../session/process-session.ts';
import { startProcess } from '../../session/process-session.ts';
import type { ExampleRequest, RunRequest, Session, Steering } from '../../session/session.ts';
import { endedSession } from '../../session/session.ts';
import { doesNotCompile } from '../compile-errors.ts';
import { dataFiles } from '../data-files.ts';
import { reportingBroken } from '../example-steps.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { PLAIN_NOTATION } from '../program.ts';
import { suitsPool } from '../reuse.ts';
import type { Binary, NativeBuild } from './build.ts';
import { BINARY, buildProgram, compileNative } from './build.ts';
import { crashOf } from './crashes.ts';
import { NO_MAIN } from './diagnostics.ts';
import { buildExample } from './examples.ts';
import { locatingCrashes } from './locate-crash.ts';
import type { NativeSources } from './sources.ts';
import { readNativeSources } from './sources.ts';
import type { NativeTools } from './tools.ts';

const OVERHEAD = { cpuSeconds: 0.05, memoryMegabytes: 8, threads: 1 };
const SANITIZED_OVERHEAD = { cpuSeconds: 5, memoryMegabytes: 512, threads: 8 };
const SANITIZER_FLAGS = [
  '-g',
  '-O0',
  '-w',
  '-fsanitize=address,integer-divide-by-zero,null,bounds',
  '-fno-sanitize-recover=all',
];
const SANITIZER_OPTIONS = { ASAN_OPTIONS: 'detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0' };
/** runtime/companion.c takes its next draws from this file. */
const STEERING_FILE = '.steering';
const RAND_MAX = 2 ** 31 - 1;

export async function prepareNative(submission: Submission, spec: ProgramSpec, tools: NativeTools): Promise<Program> {
  const sources = readNativeSources(submission, spec, tools.dialect);
  const { texts, helpers } = sources;
  const built = await buildProgram(sources, spec, tools);
  const compileErrors = 'errors' in built ? built.errors : [];
  const leftOut = 'units' in built ? helpers.filter((path) => !built.units.includes(path)) : [];
  const { data, notes: dataNotes } = dataFiles(
    { ...submission, files: submission.files.filter(({ path }) => !texts.has(path)) },
    [...texts.values()].join('\n'),
    spec.limits,
  );
  const patience = new Patience(spec.limits);
  const pool = suitsPool([...texts.values(), spec.instructorCode].join('\n')) ? tools.pool : undefined;

  const startBinary = (binary: Buffer, request: RunRequest, changes: Partial<ProcessRecipe> = {}): Promise<Session> => {
    const steeringFiles = (steering?: Steering): Record<string, string> =>
      request.steerable ? { [STEERING_FILE]: steeringText(steering) } : {};
    const recipe: ProcessRecipe = {
      sandbox: tools.sandbox,
      pool,
      command: [...tools.fixedAddresses, `./${BINARY}`, ...(request.args ?? [])],
      toolchain: tools.compiler.toolchain,
      runtime: [],
      code: { [BINARY]: binary, ...steeringFiles(request.steering) },
      data,
      overhead: OVERHEAD,
      patience,
      driver: { seed: request.seed, steerable: Number(request.steerable ?? false) },
      locate: () => undefined,
      readCrash: crashOf,
      ...changes,
    };
    return startProcess(recipe, request).then((session) => ({
      ...session,
      steer: (steering) => session.plant(steeringFiles(steering)),
    }));
  };
  const sanitized = new Map<Binary, Promise<NativeBuild>>();
  const startSanitized = async (
    plain: Binary,
    from: NativeSources,
    request: RunRequest,
  ): Promise<Session | undefined> => {
    if (!sanitized.has(plain))
      sanitized.set(plain, compileNative(plain.units, [...plain.flags, ...SANITIZER_FLAGS], from, spec, tools));
    const again = (await sanitized.get(plain)) as NativeBuild;
    const changes = { env: SANITIZER_OPTIONS, overhead: SANITIZED_OVERHEAD, reservesAddresses: true, pool: undefined };
    return 'binary' in again
      ? startBinary(again.binary, request, { ...changes, patience: new Patience(spec.limits) })
      : undefined;
  };
  let library: Promise<NativeBuild> | undefined;
  const startExample = async (request: RunRequest, example: ExampleRequest): Promise<Session> => {
    // A program with no main yet can still have its functions tried.
    library ??= compileErrors.some(({ message }) => message === NO_MAIN)
      ? buildProgram(sources, { ...spec, isLibrary: true }, tools)
      : Promise.resolve(built);
    const base = await library;
    const made =
      'binary' in base ? await buildExample(example, sources, base, { ...spec, isLibrary: false }, tools) : base;
    if ('errors' in made) return endedSession(doesNotCompile(made.errors));
    const session = await startBinary(made.built.binary, request);
    return reportingBroken(
      locatingCrashes(session, () => startSanitized(made.built, made.sources, request), texts),
      made.broken,
    );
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
    start: async (request) => {
      if (request.example) return startExample(request, request.example);
      if (!('binary' in built)) return endedSession(doesNotCompile(compileErrors));
      return locatingCrashes(
        await startBinary(built.binary, request),
        () => startSanitized(built, sources, request),
        texts,
      );
    },
    standalone: () => ({
      files: 'binary' in built ? { [BINARY]: built.binary } : {},
      command: (folder) => [join(folder, BINARY)],
    }),
    close: async () => undefined,
  };
}

function steeringText({ draws, ignoredSites }: Steering = { draws: [], ignoredSites: [] }): string {
  return `${ignoredSites.join('')}\n${draws.map((draw) => Math.floor(draw * RAND_MAX)).join(' ')}`;
}

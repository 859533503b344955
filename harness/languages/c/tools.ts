import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { cacheFolder, readSealed, writeSealed } from '../../core/cache.ts';
import { GradewrightError } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { findOnPath } from '../../core/find-on-path.ts';
import { buildInfo, runtimeFile } from '../../core/installation.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { runBuild } from '../../sandbox/build.ts';
import { DEFAULT_LIMITS } from '../../sandbox/limits.ts';
import type { SandboxPool } from '../../sandbox/pool.ts';
import { shellSpawner } from '../../sandbox/spawner.ts';
import type { RunnerOptions } from '../language.ts';
import { poolFor } from '../reuse.ts';
import { findCompiler, HOW_TO_INSTALL, type NativeCompiler } from './compiler.ts';
import type { Dialect } from './dialect.ts';

/** A program looks for a library of this name beside itself. */
export const COMPANION = '.companion.so';

const LIBRARY_FLAGS = ['-shared', '-fPIC', '-fvisibility=hidden', '-fno-builtin', '-nostdlib', '-s', '-Wl,-Bsymbolic'];

/** Each is put beside a program under the name `COMPANION`, so one build serves with a host and without. */
export interface Companions {
  host: Buffer;
  /** It only fills new memory. */
  bare: Buffer;
}

/** What all of a run's C or C++ submissions share. */
export interface NativeTools {
  dialect: Dialect;
  compiler: NativeCompiler;
  sandbox: Sandbox | undefined;
  pool?: SandboxPool;
  /** On Linux. */
  companions?: Companions;
  /** The text of runtime/c23.h. */
  c23Header: string;
  /** Starts a program with the same addresses every time, so that a stray read finds the same value. */
  fixedAddresses: string[];
}

export async function nativeTools(dialect: Dialect, options: RunnerOptions): Promise<NativeTools> {
  const { sandbox } = options;
  const compiler = findCompiler(dialect);
  const tools = { dialect, compiler, sandbox, c23Header: readText(runtimeFile('c/c23.h')), fixedAddresses: [] };
  if (process.platform !== 'linux') return tools;
  const common = { sandbox, toolchain: compiler.toolchain, limits: DEFAULT_LIMITS };
  const fixedAddresses = ['setarch', machine(), '-R'];
  const [host, bare, fixing] = await Promise.all([
    libraryOf(['companion.c', 'chance.c', 'clock.c', 'steps.c', 'heap.c'], tools),
    libraryOf(['heap.c'], tools),
    findOnPath('setarch') && runBuild({ ...common, command: [...fixedAddresses, 'true'] }, {}),
    // A compiler that lacks its library's headers would otherwise fail every student.
    compileOurs(
      ['-x', dialect.compilerLanguage, '-M', 'probe'],
      { probe: dialect.emptyProgram.split('\n')[0] ?? '' },
      tools,
    ),
  ]);
  const wrapper = fixing && 'files' in fixing ? fixedAddresses : [];
  const pool = poolFor(options, () => shellSpawner(wrapper));
  return { ...tools, pool, companions: { host, bare }, fixedAddresses: wrapper };
}

async function libraryOf(units: string[], tools: NativeTools): Promise<Buffer> {
  const key = createHash('sha256')
    .update(JSON.stringify([tools.compiler, buildInfo().runtimes.c, units]))
    .digest('hex');
  const keptAt = join(cacheFolder(), `companion-${key.slice(0, 16)}.so`);
  const kept = readSealed(keptAt);
  if (kept) return kept;
  const files = Object.fromEntries(
    ['companion.h', ...units].map((name) => [name, readFileSync(runtimeFile(`c/${name}`))]),
  );
  // g++ holds to a language for one file only.
  const inC = units.flatMap((unit) => ['-x', 'c', unit]);
  const args = [...LIBRARY_FLAGS, `-Wl,-soname,${COMPANION}`, '-o', COMPANION, ...inC, '-lc', '-ldl'];
  const library = (await compileOurs(args, files, tools))[COMPANION] as Buffer;
  writeSealed(keptAt, library);
  return library;
}

async function compileOurs(
  args: string[],
  files: Record<string, string | Buffer>,
  { compiler, dialect, sandbox }: NativeTools,
): Promise<Record<string, Buffer>> {
  const { path, toolchain } = compiler;
  const built = await runBuild({ sandbox, toolchain, limits: DEFAULT_LIMITS, command: [path, ...args] }, files);
  if ('files' in built) return built.files;
  throw new GradewrightError(
    `${path} cannot compile ${dialect.title}: ${built.complaint.split('\n')[0]}\n${HOW_TO_INSTALL}`,
  );
}

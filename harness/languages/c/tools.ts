import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { cacheFolder, readSealed, writeSealed } from '../../core/cache.ts';
import { GradewrightError } from '../../core/errors.ts';
import { findOnPath } from '../../core/find-on-path.ts';
import { buildInfo, runtimeFile } from '../../core/installation.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { runBuild } from '../../sandbox/build.ts';
import { DEFAULT_LIMITS } from '../../sandbox/limits.ts';
import type { SandboxPool } from '../../sandbox/pool.ts';
import { shellStarter } from '../../sandbox/starter.ts';
import type { RunnerOptions } from '../language.ts';
import { installationOf } from '../linter.ts';
import { poolFor } from '../reuse.ts';
import type { Dialect } from './dialect.ts';

const HOW_TO_INSTALL = `Install one, then open a new terminal:
  Debian, Ubuntu, WSL   sudo apt install build-essential
  macOS                 xcode-select --install
  Windows               use WSL, or install MinGW-w64 and add its bin folder to PATH`;

export interface NativeCompiler {
  path: string;
  version: string;
  /** What a sandbox must show for it to run. */
  toolchain: string[];
}

/** What all of a run's C or C++ submissions share. */
export interface NativeTools {
  dialect: Dialect;
  compiler: NativeCompiler;
  sandbox: Sandbox | undefined;
  pool?: SandboxPool;
  /** The object file of runtime/companion.c, on Linux. */
  companion?: Buffer;
  /** Starts a program with the same addresses every time, so that a variable that was never set has one value. */
  fixedAddresses: string[];
}

export function findCompiler({ compilers, title }: Dialect): NativeCompiler {
  for (const path of compilers.flatMap((name) => findOnPath(name) ?? [])) {
    const { failed, stdout } = execaSync(path, ['--version'], { reject: false });
    if (failed) continue;
    return { path, version: stdout.split('\n')[0] ?? '', toolchain: installationOf(path) };
  }
  throw new GradewrightError(`Grading ${title} needs a compiler, and none was found.\n${HOW_TO_INSTALL}`);
}

export async function nativeTools(dialect: Dialect, options: RunnerOptions): Promise<NativeTools> {
  const { sandbox } = options;
  const compiler = findCompiler(dialect);
  if (process.platform !== 'linux') return { dialect, compiler, sandbox, fixedAddresses: [] };
  const common = { sandbox, toolchain: compiler.toolchain, limits: DEFAULT_LIMITS };
  // A compiler that lacks its library's headers would otherwise fail every student.
  const files = {
    'companion.c': readFileSync(runtimeFile('c/companion.c')),
    probe: dialect.emptyProgram.split('\n')[0] ?? '',
  };
  const fixedAddresses = ['setarch', machine(), '-R'];
  const key = createHash('sha256')
    .update(JSON.stringify([compiler, buildInfo().runtimes.c]))
    .digest('hex');
  const keptAt = join(cacheFolder(), `companion-${key.slice(0, 16)}.o`);
  const kept = readSealed(keptAt);
  const [built, headers, fixing] = await Promise.all([
    kept
      ? { files: { 'companion.o': kept } }
      : runBuild({ ...common, command: [compiler.path, '-x', 'c', '-fPIC', '-c', 'companion.c'] }, files),
    runBuild({ ...common, command: [compiler.path, '-x', dialect.compilerLanguage, '-M', 'probe'] }, files),
    findOnPath('setarch') && runBuild({ ...common, command: [...fixedAddresses, 'true'] }, {}),
  ]);
  const refuse = (complaint: string): never => {
    throw new GradewrightError(
      `${compiler.path} cannot compile ${dialect.title}: ${complaint.split('\n')[0]}\n${HOW_TO_INSTALL}`,
    );
  };
  if ('complaint' in headers) refuse(headers.complaint);
  const companion = 'complaint' in built ? refuse(built.complaint) : built.files['companion.o'];
  if (companion && !kept) writeSealed(keptAt, companion);
  const wrapper = fixing && 'files' in fixing ? fixedAddresses : [];
  const pool = poolFor(options, () => shellStarter(wrapper));
  return { dialect, compiler, sandbox, pool, companion, fixedAddresses: wrapper };
}

import { KILLED, type Launch, launch, wasKilled } from './launch.ts';
import type { Limits } from './limits.ts';
import type { SandboxPool } from './pool.ts';
import type { FileContents } from './scratch.ts';
import { FORBIDDEN_CALL } from './system-calls.ts';
import { watch } from './watchdog.ts';

const MAX_COMPLAINT_LENGTH = 400_000;
/** A compiler needs more room than the program that it makes. */
const BUILD_FLOOR = { memoryMegabytes: 1024, fileMegabytes: 64, diskMegabytes: 256, threads: 256, processes: 64 };

export type Built = { files: Record<string, Buffer> } | { complaint: string; wasStopped: boolean };

interface Tool extends Pick<Launch, 'sandbox' | 'command' | 'toolchain' | 'limits' | 'env'> {
  pool?: SandboxPool;
}

/** What a tool printed, and its exit status. */
export interface ToolRun {
  printed: string;
  status: number | string;
  /** It met a limit, and `printed` says which. */
  wasStopped: boolean;
}

export function roomToBuild(limits: Limits): Limits {
  const floors = Object.entries(BUILD_FLOOR).map(([name, floor]) => [
    name,
    Math.max(floor, limits[name as keyof Limits]),
  ]);
  return { ...limits, ...Object.fromEntries(floors) };
}

/** Runs a build command on some files, and returns all that is in its folder afterwards. */
export async function runBuild(build: Tool, files: FileContents): Promise<Built> {
  return runTool(build, files, ({ printed, status, wasStopped }, folder) =>
    status === 0
      ? { files: folder() }
      : { complaint: printed.trim() || `The build ended with status ${status}.`, wasStopped },
  );
}

/** Runs a compiler or the like on some files. `use` may read its folder, which is gone afterwards. */
export async function runTool<Value>(
  build: Tool,
  files: FileContents,
  use: (run: ToolRun, folder: () => Record<string, Buffer>) => Value,
): Promise<Value> {
  const { compileSeconds } = build.limits;
  const limits = { ...roomToBuild(build.limits), cpuSeconds: compileSeconds, wallSeconds: compileSeconds };
  const request: Launch = { ...build, limits, runtime: [], plant: (scratch) => scratch.plant(files, 0o755) };
  const process = await (build.pool?.launch(request) ?? launch(request));
  let [printed, wasStopped] = ['', false];
  const note = (text: string): string => (printed = (printed + text).slice(0, MAX_COMPLAINT_LENGTH));
  process.listen({ stdout: note, stderr: note });
  process.endInput();
  const stopWatching = watch({
    process,
    limits,
    overhead: { cpuSeconds: 0, memoryMegabytes: 0, threads: 0 },
    isWaiting: () => false,
    onBreach: (limit) => {
      wasStopped = true;
      printed = `The build was stopped at its limit: ${limit} is ${limits[limit]}.`;
      void process.kill();
    },
  });
  try {
    const status = await process.exited;
    if (build.pool && (status === FORBIDDEN_CALL || (status !== 0 && /Bad system call|signal 31/.test(printed))))
      return await runTool({ ...build, pool: undefined }, files, use);
    const lostAPart = /Killed signal terminated|terminated with signal 9|command: Killed/.test(printed);
    if (!wasStopped && (wasKilled(status) || lostAPart)) throw new Error(`the build failed: ${KILLED}`);
    return use({ printed, status, wasStopped }, () => process.scratch.read(limits.fileMegabytes * 2 ** 20));
  } finally {
    stopWatching();
    await process.dispose();
  }
}

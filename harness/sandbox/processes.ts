import { existsSync, readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

export const HAS_PROC: boolean =
  process.platform === 'linux' && existsSync('/proc/self/stat') && !process.env.GRADEWRIGHT_NO_PROC;

export const CAN_LIST_CHILDREN: boolean = HAS_PROC && existsSync(`/proc/${process.pid}/task/${process.pid}/children`);

export interface Usage {
  cpuSeconds: number;
  memoryMegabytes: number;
  threads: number;
  processes: number;
  isRunnable(): boolean;
}

/** A process may end at any moment, so whatever cannot be read is empty. */
export function readProc(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

export function numberedFolders(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (/^\d+$/.test(name) ? [`${folder}/${name}`] : []));
  } catch {
    return [];
  }
}

/** Those of its first thread. */
export function childrenOf(pid: number): number[] {
  return (readProc(`/proc/${pid}/task/${pid}/children`).match(/\d+/g) ?? []).map(Number);
}

/** The fields of `stat` from the state on. The name before them is the program's to choose. */
function statFields(folder: string): string[] {
  const stat = readProc(`${folder}/stat`);
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

export function threadsOf(processFolders: string[]): string[] {
  return processFolders.flatMap((folder) => numberedFolders(`${folder}/task`));
}

export function isRunnable(threadFolder: string): boolean {
  return /^[RD]$/.test(statFields(threadFolder)[0] ?? '');
}

/** Lists the processes of one session. Those known to be another's are not read again. */
export function sessionLister(sessionId: number): () => string[] {
  const others = new Set<string>();
  return () =>
    (HAS_PROC ? numberedFolders('/proc') : []).filter((folder) => {
      if (!others.has(folder) && Number(statFields(folder)[3]) !== sessionId) others.add(folder);
      return !others.has(folder);
    });
}

export function measure(processFolders: string[]): Usage | undefined {
  if (!HAS_PROC) return undefined;
  const usage = { cpuSeconds: 0, memoryMegabytes: 0, threads: 0, processes: processFolders.length };
  for (const folder of processFolders) {
    const fields = statFields(folder).map(Number);
    // Its own user and system time, then that of the children it has waited for.
    for (const ticks of fields.slice(11, 15)) usage.cpuSeconds += ticks / TICKS_PER_SECOND;
    usage.threads += fields[17] ?? 0;
    for (const [, kilobytes] of readProc(`${folder}/status`).matchAll(/^Rss(?:Anon|Shmem):\s*(\d+)/gm)) {
      usage.memoryMegabytes += Number(kilobytes) / 1024;
    }
  }
  return { ...usage, isRunnable: () => threadsOf(processFolders).some(isRunnable) };
}

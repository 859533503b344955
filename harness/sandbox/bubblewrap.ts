import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { execa } from 'execa';
import { liesIn } from '../core/files.ts';
import { findOnPath } from '../core/find-on-path.ts';
import { HAS_PROC } from './processes.ts';

export const WORK_FOLDER = '/scratch';

const SYSTEM = [
  ...['bin', 'sbin', 'lib', 'lib32', 'lib64'].map((name) => `/${name}`),
  ...['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'share'].map((name) => `/usr/${name}`),
  ...['bin', 'lib', 'include'].map((name) => `/usr/local/${name}`),
  ...['alternatives', 'ld.so.cache', 'crypto-policies'].map((name) => `/etc/${name}`),
];

export interface Sandbox {
  bwrap: string;
  /** Older releases lack these two options. The watchdog still holds the folder to its size. */
  canSizeFolders: boolean;
  canForbidNamespaces: boolean;
  /** Paths to keep out of sight even if they lie inside a toolchain. */
  secrets: string[];
}

export interface Mounts {
  /** Folders of a compiler or interpreter. */
  toolchain: string[];
  /** The grader's own files that the run needs. */
  runtime: string[];
  diskMegabytes: number;
  /** For a program that starts no other. Its /proc then holds only a link to this, by which it finds its libraries. */
  onlyProgram?: string;
  /** Gives it a /dev/shm, where locks between processes are made. Only for a sandbox that is used once. */
  hasSharedMemory?: boolean;
}

export type SandboxProbe = { sandbox: Sandbox } | { missing: string };

/** Finds out by starting one whether this machine can make a sandbox. */
export async function probeSandbox(): Promise<SandboxProbe> {
  if (!HAS_PROC) return { missing: 'the sandbox needs Linux' };
  const bwrap = findOnPath('bwrap');
  if (!bwrap) return { missing: 'bubblewrap is not installed' };
  let failure = '';
  for (const [canSizeFolders, canForbidNamespaces] of [
    [true, true],
    [true, false],
    [false, false],
  ] as const) {
    const sandbox = { bwrap, canSizeFolders, canForbidNamespaces, secrets: [] };
    const options = sandboxOptions(sandbox, { toolchain: [], runtime: [], diskMegabytes: 1 });
    const trial = await execa(bwrap, [...options, 'prlimit', '--core=0', 'sh', '-c', ':'], {
      reject: false,
      env: { PATH: '/usr/bin:/bin' },
    });
    if (!trial.failed) return { sandbox };
    failure = trial.stderr || (trial.shortMessage ?? '');
  }
  return { missing: `bubblewrap cannot start here (${failure.split('\n')[0]})` };
}

export function sandboxOptions(
  sandbox: Sandbox,
  { toolchain, runtime, diskMegabytes, onlyProgram, hasSharedMemory }: Mounts,
  more: string[] = [],
): string[] {
  const javaSettings = readdirSync('/etc').flatMap((name) => (/^java/.test(name) ? [`/etc/${name}`] : []));
  const system = [...SYSTEM, ...javaSettings].filter((path) => existsSync(path));
  const extra = toolchain.filter((path) => existsSync(path) && !system.some((folder) => liesIn(path, folder)));
  const exposed = sandbox.secrets
    .flatMap((path) => (existsSync(path) ? [realpathSync(path)] : []))
    .filter((path) => [...system, ...extra].some((folder) => path !== folder && liesIn(path, folder)))
    .filter((path) => !toolchain.some((needed) => liesIn(needed, path)));
  const masks = [...new Set(exposed)].filter((path) => !exposed.some((outer) => outer !== path && liesIn(path, outer)));
  const maskedFolders = masks.filter((path) => lstatSync(path).isDirectory());
  const size = sandbox.canSizeFolders ? ['--size', String(Math.ceil(diskMegabytes * 2 ** 20))] : [];
  return [
    ...['--unshare-all', '--unshare-user', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...(sandbox.canForbidNamespaces ? ['--disable-userns'] : []),
    ...['--hostname', 'sandbox', '--dev', '/dev'],
    ...(onlyProgram ? ['--symlink', onlyProgram, '/proc/self/exe'] : ['--proc', '/proc']),
    ...system.flatMap((path) =>
      lstatSync(path).isSymbolicLink() && !path.startsWith('/etc/')
        ? ['--symlink', readlinkSync(path), path]
        : ['--ro-bind', path, path],
    ),
    ...extra.flatMap((path) => ['--ro-bind', path, path]),
    ...masks.flatMap((path) => (maskedFolders.includes(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path])),
    ...runtime.flatMap((path) => ['--ro-bind', path, path]),
    ...(hasSharedMemory && sandbox.canSizeFolders ? [...size, '--tmpfs', '/dev/shm'] : []),
    ...[...size, '--tmpfs', WORK_FOLDER, '--chdir', WORK_FOLDER],
    ...more,
    ...[...maskedFolders, '/dev', '/'].flatMap((path) => ['--remount-ro', path]),
  ];
}

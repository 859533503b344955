import { createHash } from 'node:crypto';
import {
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { execa } from 'execa';
import { cacheFolder, readSealed, writeSealed } from '../../core/cache.ts';
import { GradewrightError } from '../../core/errors.ts';
import { buildInfo, runtimeFile } from '../../core/installation.ts';
import { discardFolder } from '../../core/temporary.ts';
import { MessageReader } from '../../session/messages.ts';
import { parseClass } from './class-file.ts';
import type { Jdk } from './jdk.ts';
import { redirect } from './redirect.ts';

export type HostRole = 'CompilerHost' | 'ProgramHost';

/** The same console and locale on every machine. */
export const PORTABLE_FLAGS: string[] = [
  '-Duser.language=en',
  '-Duser.country=US',
  '-Dfile.encoding=UTF-8',
  '-Dsun.stdout.encoding=UTF-8',
  '-Dstdout.encoding=UTF-8',
  '-Dsun.stdin.encoding=UTF-8',
  '-Dstdin.encoding=UTF-8',
  '-Dline.separator=\n',
  '-Djava.awt.headless=true',
  '-Duser.home=.',
  '-Djava.io.tmpdir=.',
];

/** A short-lived JVM does best with the simplest collector and compiler. */
const TUNED_FLAGS = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:CICompilerCount=1'];

/** How a JVM is set up. `steady` gives every object the same identity hash, so that no order depends on one. */
export type JvmKind = 'tuned' | 'steady' | 'standard';

const FLAGS_BY_KIND: Record<JvmKind, string[]> = {
  tuned: TUNED_FLAGS,
  steady: [...TUNED_FLAGS, '-XX:+UnlockExperimentalVMOptions', '-XX:hashCode=2'],
  // What a student's own `java` chooses on a laptop.
  standard: ['-XX:+UseG1GC'],
};

const HOST_FLAGS = [
  '-XX:-UsePerfData',
  '-XX:+DisableAttachMechanism',
  '-Xlog:disable',
  '-Xshare:auto',
  '-XX:+SuppressFatalErrorMessage',
  '-XX:-OmitStackTraceInFastThrow',
  ...PORTABLE_FLAGS,
];

/** Java reads a path by the locale, and takes options from the environment. Neither may depend on the user's. */
const TOOL_OPTIONS = {
  env: { LC_ALL: 'C.UTF-8', JAVA_TOOL_OPTIONS: undefined, _JAVA_OPTIONS: undefined, JDK_JAVA_OPTIONS: undefined },
};

/** The JVM host, compiled for one JDK, with archives of the classes that it loads at start-up. */
export interface HostBuild {
  jdk: Jdk;
  folder: string;
  jar: string;
}

export function hostCommand({ jdk, folder, jar }: HostBuild, role: HostRole, kind: JvmKind, flags: string[]): string[] {
  return [
    jdk.java,
    ...FLAGS_BY_KIND[kind],
    ...HOST_FLAGS,
    `-XX:SharedArchiveFile=${join(folder, `${role}.jsa`)}`,
    ...flags,
    '-cp',
    jar,
    `gradewright.${role}`,
  ];
}

function locateHost(jdk: Jdk): HostBuild & { isBuilt: boolean } {
  const key = createHash('sha256').update(`${jdk.identity}${buildInfo().runtimes.java}${HOST_FLAGS}`).digest('hex');
  const folder = join(cacheFolder(), `java-${jdk.feature}-${key.slice(0, 16)}`);
  const jar = join(folder, 'host.jar');
  return { jdk, folder, jar, isBuilt: readSealed(join(folder, 'built'))?.toString() === stateOf(folder) };
}

/** Changes if a file of the host is lost, cut short or written to. */
function stateOf(folder: string): string {
  const states = ['host.jar', 'CompilerHost.jsa', 'ProgramHost.jsa'].map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name), { throwIfNoEntry: false }) ?? {};
    return [name, size, mtimeMs];
  });
  const jar = join(folder, 'host.jar');
  return JSON.stringify([states, existsSync(jar) && crc32(readFileSync(jar))]);
}

/** Builds the host on first use, and again if it has been damaged. Graders that do so at the same time share whichever jar lands first. */
export async function buildHost(jdk: Jdk, onFirstUse?: () => void): Promise<HostBuild> {
  const host = locateHost(jdk);
  if (host.isBuilt) return host;
  onFirstUse?.();
  mkdirSync(host.folder, { recursive: true });
  const work = mkdtempSync(join(host.folder, 'work-'));
  try {
    await makeJar(host, work);
    await makeArchives(host, work).catch(() => {
      // Without them it is only slower, but a damaged one must not stay.
      for (const role of ['CompilerHost', 'ProgramHost']) rmSync(join(host.folder, `${role}.jsa`), { force: true });
    });
    writeSealed(join(host.folder, 'built'), Buffer.from(stateOf(host.folder)));
  } finally {
    discardFolder(work);
  }
  return host;
}

async function makeJar({ jdk, jar }: HostBuild, work: string): Promise<void> {
  const sourceFolder = runtimeFile('java/gradewright');
  // javac gets copies under plain names, as it may not be able to spell the path of a kit.
  const sources = readdirSync(sourceFolder);
  for (const name of sources) writeFileSync(join(work, name), readFileSync(join(sourceFolder, name)));
  const flags = [
    '-J-XX:TieredStopAtLevel=1',
    '-J-XX:+UseSerialGC',
    '-Xlint:all',
    '-Werror',
    '-XDstringConcat=inline',
    '-proc:none',
    '-cp',
    '.',
  ];
  const compiled = await execa(jdk.javac, [...flags, '-d', '.', ...sources], {
    ...TOOL_OPTIONS,
    cwd: work,
    reject: false,
  });
  if (compiled.failed)
    throw new GradewrightError(`The JDK in ${jdk.home} cannot compile the grader's host:\n${compiled.stderr}`);
  await execa(jdk.java, [...TUNED_FLAGS, '-cp', '.', 'gradewright.JdkIndex'], { ...TOOL_OPTIONS, cwd: work });
  const { zipSync } = await import('fflate');
  const classes = readdirSync(join(work, 'gradewright')).map((name) => `gradewright/${name}`);
  const made = join(work, 'host.jar');
  writeFileSync(
    made,
    zipSync(Object.fromEntries(classes.map((name) => [name, readFileSync(join(work, name))])), {
      level: 0,
      mtime: '2020-01-01T12:00',
    }),
  );
  // An archive is tied to its jar's date, so a sound jar that is already in place must stay.
  try {
    linkSync(made, jar);
  } catch {
    if (!existsSync(jar) || !readFileSync(jar).equals(readFileSync(made))) renameSync(made, jar);
  }
}

async function makeArchives({ jdk, folder, jar }: HostBuild, work: string): Promise<void> {
  const java = (args: string[], input: string = ''): Promise<{ stdout: string }> =>
    execa(jdk.java, [...TUNED_FLAGS, ...HOST_FLAGS, '-cp', jar, ...args], {
      ...TOOL_OPTIONS,
      cwd: work,
      input,
      stripFinalNewline: false,
    });
  const rehearse = async (role: HostRole, commands: object[]): Promise<string> => {
    const input = [{ token: 'T' }, ...commands].map((command) => `${JSON.stringify(command)}\n`).join('');
    return (await java([`-XX:DumpLoadedClassList=${role}.list`, `gradewright.${role}`], input)).stdout;
  };
  const archive = async (role: HostRole): Promise<void> => {
    await java(['-Xshare:dump', `-XX:SharedClassListFile=${role}.list`, `-XX:SharedArchiveFile=${role}.jsa`]);
    renameSync(join(work, `${role}.jsa`), join(folder, `${role}.jsa`));
  };

  const sources = [{ name: 'Warmup.java', text: readFileSync(runtimeFile('java/Warmup.java'), 'utf8') }];
  const answer = new MessageReader('T').read(await rehearse('CompilerHost', [{ sources, options: [] }])).at(-1);
  const { Warmup } = (answer as { output: { classes: { Warmup: string } } }).output.classes;
  const classes = { Warmup: redirect(parseClass(Buffer.from(Warmup, 'base64')), true).toString('base64') };
  const run = {
    owner: 'Warmup',
    descriptor: '([Ljava/lang/String;)V',
    args: [['list', []]],
    seed: 1,
    steerable: true,
    unbuffered: false,
    reportCpu: false,
  };
  const rehearsal = rehearse('ProgramHost', [{ classes }, { run }, { line: '1' }, { line: 'a' }]);
  await Promise.all([archive('CompilerHost'), rehearsal.then(() => archive('ProgramHost'))]);
}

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
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { cacheFolder } from '../../core/cache.ts';
import { GradewrightError } from '../../core/errors.ts';
import { buildInfo, runtimeFile } from '../../core/installation.ts';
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
  '-Djava.awt.headless=true',
  '-Duser.home=.',
  '-Djava.io.tmpdir=.',
];

/** A short-lived JVM starts sooner with the simplest collector and compiler. */
const HOST_FLAGS = [
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-XX:+DisableAttachMechanism',
  '-XX:CICompilerCount=1',
  '-Xlog:disable',
  '-Xshare:auto',
  '-XX:+SuppressFatalErrorMessage',
  '-XX:-OmitStackTraceInFastThrow',
  ...PORTABLE_FLAGS,
];

/** The JVM host, compiled for one JDK, with archives of the classes that it loads at start-up. */
export interface HostBuild {
  jdk: Jdk;
  folder: string;
  jar: string;
}

export function hostCommand({ jdk, folder, jar }: HostBuild, role: HostRole, flags: string[]): string[] {
  return [
    jdk.java,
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
  return { jdk, folder, jar, isBuilt: existsSync(jar) && existsSync(join(folder, 'built')) };
}

/** Builds the host on first use. Graders that do so at the same time share whichever jar lands first. */
export async function buildHost(jdk: Jdk, onFirstUse?: () => void): Promise<HostBuild> {
  const host = locateHost(jdk);
  if (host.isBuilt) return host;
  onFirstUse?.();
  mkdirSync(host.folder, { recursive: true });
  const work = mkdtempSync(join(host.folder, 'work-'));
  try {
    await makeJar(host, work);
    await makeArchives(host, work).catch(() => undefined); // Without them it is only slower.
    writeFileSync(join(host.folder, 'built'), '');
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  return host;
}

async function makeJar({ jdk, jar }: HostBuild, work: string): Promise<void> {
  const sourceFolder = runtimeFile('java/gradewright');
  const sources = readdirSync(sourceFolder).map((name) => join(sourceFolder, name));
  const flags = [
    '-J-XX:TieredStopAtLevel=1',
    '-J-XX:+UseSerialGC',
    '-Xlint:all',
    '-Werror',
    '-XDstringConcat=inline',
    '-proc:none',
    '-cp',
    work,
  ];
  const compiled = await execa(jdk.javac, [...flags, '-d', work, ...sources], { reject: false });
  if (compiled.failed)
    throw new GradewrightError(`The JDK in ${jdk.home} cannot compile the grader's host:\n${compiled.stderr}`);
  const { zipSync } = await import('fflate');
  const classes = readdirSync(join(work, 'gradewright')).map((name) => `gradewright/${name}`);
  const made = join(work, 'host.jar');
  writeFileSync(
    made,
    zipSync(Object.fromEntries(classes.map((name) => [name, readFileSync(join(work, name))])), { level: 0 }),
  );
  // An archive is tied to its jar's date, so a jar that is already in place must stay.
  try {
    linkSync(made, jar);
  } catch {
    if (!existsSync(jar)) renameSync(made, jar);
  }
}

async function makeArchives({ jdk, folder, jar }: HostBuild, work: string): Promise<void> {
  const java = (args: string[], input: string = ''): Promise<{ stdout: string }> =>
    execa(jdk.java, [...HOST_FLAGS, '-cp', jar, ...args], { cwd: work, input, stripFinalNewline: false });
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
    args: [[]],
    seed: 1,
    steerable: true,
    unbuffered: false,
    reportCpu: false,
  };
  const rehearsal = rehearse('ProgramHost', [{ classes }, { run }, { line: '1' }, { line: 'a' }]);
  await Promise.all([archive('CompilerHost'), rehearsal.then(() => archive('ProgramHost'))]);
}

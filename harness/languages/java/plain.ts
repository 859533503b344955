import { delimiter, join } from 'node:path';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { runBuild } from '../../sandbox/build.ts';
import type { Limits } from '../../sandbox/limits.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { type ProcessRecipe, startProcess } from '../../session/process-session.ts';
import type { Ending, RunRequest, Session } from '../../session/session.ts';
import type { TimeoutBudget } from '../../session/timeout-budget.ts';
import type { Standalone } from '../program.ts';
import type { JavaSource } from './compiler.ts';
import { type HostBuild, PORTABLE_FLAGS } from './host-build.ts';
import { STANDARD_OVERHEAD } from './jvm.ts';
import { invocationOf, type JvmProgram } from './jvm-session.ts';
import type { Target } from './signatures.ts';

const CLASS_FOLDER = '.classes';

/** The plain path, which the fast one is tested against: the javac command, then the java command for each run. */
export interface PlainJava {
  host: HostBuild;
  sandbox: Sandbox | undefined;
  limits: Limits;
}

/** Class files in base 64, by binary name. */
export async function compilePlainly(
  { host: { jdk }, sandbox, limits }: PlainJava,
  sources: JavaSource[],
  options: string[],
  jars: string[],
): Promise<Record<string, string>> {
  const files = Object.fromEntries(sources.map(({ name, text }, index) => [`${index}/${name}`, text]));
  const command = [
    jdk.javac,
    '-encoding',
    'UTF-8',
    '-proc:none',
    ...options,
    '-cp',
    ['.', ...jars].join(delimiter),
    '-d',
    CLASS_FOLDER,
    ...Object.keys(files),
  ];
  const built = await runBuild({ sandbox, command, toolchain: [...jdk.toolchain, ...jars], limits }, files);
  if ('complaint' in built) throw new Error(`javac refused code that the host compiled: ${built.complaint}`);
  const classes = Object.entries(built.files).filter(([path]) => path.endsWith('.class'));
  return Object.fromEntries(
    classes.map(([path, bytes]) => [
      path.slice(CLASS_FOLDER.length + 1, -'.class'.length).replaceAll('/', '.'),
      bytes.toString('base64'),
    ]),
  );
}

export function startPlainly(
  { host, sandbox, limits }: PlainJava,
  program: Pick<JvmProgram, 'classes' | 'data' | 'locate'> & { timeouts: TimeoutBudget; jars: string[] },
  target: Target,
  request: RunRequest,
): Promise<Session> {
  const start = request.call
    ? ['-cp', [CLASS_FOLDER, host.jar, ...program.jars].join(delimiter), 'gradewright.PlainCall']
    : ['-cp', [CLASS_FOLDER, ...program.jars].join(delimiter), target.owner, ...(request.args ?? [])];
  const recipe: ProcessRecipe = {
    ...program,
    sandbox,
    command: [host.jdk.java, `-Xmx${Math.ceil(limits.memoryMegabytes)}m`, ...PORTABLE_FLAGS, ...start],
    toolchain: host.jdk.toolchain,
    runtime: [host.jar, ...program.jars],
    code: classFiles(program.classes),
    overhead: STANDARD_OVERHEAD,
    driver: request.call && invocationOf(target, request),
    readCrash: (stderr) => readStackTrace(stderr, program.locate),
  };
  return startProcess(recipe, request);
}

export function standaloneJava(
  { jdk }: HostBuild,
  classes: Record<string, string>,
  jars: string[],
  mainClass: string,
): Standalone {
  return {
    files: classFiles(classes),
    command: (folder) => [jdk.java, '-cp', [join(folder, CLASS_FOLDER), ...jars].join(delimiter), mainClass],
  };
}

function classFiles(classes: Record<string, string>): FileContents {
  const path = (name: string): string => `${CLASS_FOLDER}/${name.replaceAll('.', '/')}.class`;
  return Object.fromEntries(Object.entries(classes).map(([name, bytes]) => [path(name), Buffer.from(bytes, 'base64')]));
}

function readStackTrace(stderr: string, locate: JvmProgram['locate']): Ending | undefined {
  const [, error, message = ''] = /^Exception in thread "main" ([\w.$]+)(?:: (.*))?/m.exec(stderr) ?? [];
  if (!error) return undefined;
  if (error.endsWith('OutOfMemoryError')) return { kind: 'limit', limit: 'memoryMegabytes' };
  const frames = [...stderr.matchAll(/^\tat [^/\n]+\((.+):(\d+)\)$/gm)];
  return {
    kind: 'crash',
    error,
    message,
    source: frames.map(([, file = '', line]) => locate(file, Number(line))).find(Boolean),
  };
}

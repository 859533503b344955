import type { SourceLine } from '../../core/result.ts';
import { type CompileError, sourceLine } from '../../core/result.ts';
import type { Submission } from '../../core/submission.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { Patience } from '../../session/patience.ts';
import { type Ending, endedSession, type RunRequest, type Session } from '../../session/session.ts';
import { DOES_NOT_COMPILE, doesNotCompile } from '../compile-errors.ts';
import { dataFiles } from '../data-files.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { cannotOperate, PLAIN_NOTATION } from '../program.ts';
import { type ClassFile, parseClass } from './class-file.ts';
import type { Compiler } from './compiler.ts';
import { HASHED, habitsOf } from './habits.ts';
import { javaHint } from './hints.ts';
import type { HostBuild, JvmKind } from './host-build.ts';
import { javaVersionOf } from './jdk.ts';
import { Jvm } from './jvm.ts';
import type { JvmProgram } from './jvm-session.ts';
import { mayNeedNewerJava, newerJavaNote } from './newer-java.ts';
import { outlineOf } from './outline.ts';
import { compilePlainly, standaloneJava, startPlainly } from './plain.ts';
import { redirect } from './redirect.ts';
import type { JavaRunTools } from './runs.ts';
import { JavaRuns } from './runs.ts';
import { salvage, stubbedError } from './salvage.ts';
import { otherScannerState } from './scanner-state.ts';
import { selectSources } from './select.ts';
import { isSelfContained } from './self-contained.ts';
import { declaredMethods, FIRST_WITH_INSTANCE_MAIN, findMain, findMethod } from './signatures.ts';

export interface JavaTools {
  host: HostBuild;
  compiler: Compiler;
  sandbox: Sandbox | undefined;
  plain: boolean;
  passedOn?: JavaRunTools['passedOn'];
}

export async function prepareJava(submission: Submission, spec: ProgramSpec, tools: JavaTools): Promise<Program> {
  const { host, sandbox, plain } = tools;
  const { limits } = spec;
  const { sources, notes, deviations } = selectSources(submission, spec);
  const version = javaVersionOf(spec);
  const options = version && version !== host.jdk.feature ? ['--release', String(version)] : [];
  const startJvm = (kind: JvmKind): Promise<Jvm> => Jvm.start(host, 'ProgramHost', sandbox, limits, { kind });
  // The first JVM starts while the code compiles.
  const likelyKind = sources.some(({ text }) => HASHED.test(text)) ? 'steady' : 'tuned';
  const spare = plain || tools.passedOn?.[likelyKind]?.length ? [] : [startJvm(likelyKind)];
  spare[0]?.catch(() => undefined);
  const dropSpare = async (): Promise<void> => (await spare.pop()?.catch(() => undefined))?.dispose();

  try {
    const { first, errors, working } = await salvage(sources, (texts) =>
      tools.compiler.compile(texts, limits.compileSeconds, options),
    );
    const texts = new Map(sources.map(({ path, text }) => [path, text]));
    const lineOf = (file: number, line: number): SourceLine | undefined => {
      const path = sources[file]?.path;
      return path && line > 0 ? sourceLine(texts, path, line) : undefined;
    };
    const compileErrors = errors.map(
      ({ file, line, message }): CompileError => ({
        message: message.replace(/\n\s*location:.*/, '').replace(/\s*\n\s*symbol:\s*/, ': '),
        source: lineOf(file, line),
      }),
    );
    const compiled =
      plain && working
        ? await compilePlainly({ host, sandbox, limits }, working.sources, options)
        : (working?.classes ?? {});
    const classes = new Map(
      Object.entries(compiled).map(([name, bytes]): [string, ClassFile] => [
        name,
        parseClass(Buffer.from(bytes, 'base64')),
      ]),
    );
    const habits = habitsOf([...classes.values()]);
    const dataOnly = submission.files.filter(({ path }) => !texts.has(path) && !path.endsWith('.java'));
    const { data, notes: dataNotes } = dataFiles(
      { ...submission, files: dataOnly },
      [...texts.values()].join('\n'),
      limits,
    );
    const patience = new Patience(limits);
    const program: Pick<JvmProgram, 'classes' | 'data' | 'habits' | 'locate'> = {
      classes: Object.fromEntries(
        [...classes].map(([name, file]) => [name, redirect(file, !habits.startsThreads).toString('base64')]),
      ),
      data,
      habits: { ...habits, needsOwnJvm: habits.needsOwnJvm || plain },
      locate: (name, line) =>
        lineOf(
          sources.findIndex((source) => source.name === name),
          line,
        ),
    };
    const sessions = new JavaRuns(
      program,
      { limits, patience },
      {
        passedOn: !plain && isSelfContained(classes) ? tools.passedOn : undefined,
        startJvm: (kind) => (kind === likelyKind ? spare.pop() : undefined) ?? startJvm(kind),
      },
    );
    const methods = declaredMethods(classes, spec.entry, sources[0]?.name ?? '');
    const outline = outlineOf(sources, first.methods);

    const needsNewer = version === undefined && mayNeedNewerJava(errors, sources);
    const hasNewerMain =
      version === undefined &&
      !('target' in findMain(methods, host.jdk.feature)) &&
      'target' in findMain(methods, FIRST_WITH_INSTANCE_MAIN);
    const newerNote = newerJavaNote(host.jdk.feature);
    const reasonForReview = (ending: Ending, { call }: RunRequest): string | undefined => {
      if (ending.kind === 'unrunnable') {
        const isExplained = needsNewer
          ? ending.message.startsWith(DOES_NOT_COMPILE)
          : hasNewerMain && !call && errors.length === 0;
        return isExplained ? `${ending.message}\n${newerNote}` : undefined;
      }
      return habits.undrivable && (!call || ending.kind !== 'finished') ? cannotOperate(habits.undrivable) : undefined;
    };

    const start = async (request: RunRequest): Promise<Session> => {
      if (!working || (!request.call && compileErrors.length > 0)) return endedSession(doesNotCompile(compileErrors));
      const found = request.call
        ? findMethod(methods, request.call.method)
        : findMain(methods, version ?? host.jdk.feature);
      if (!('target' in found)) {
        const source = outline.filter(({ name }) => name === found.nearest).map(({ header }) => header);
        return endedSession({ kind: 'unrunnable', message: found.message, hint: found.hint, source });
      }
      // Chance cannot be steered without the host, so there the plain path is a new JVM for each run.
      const session = await (plain && !request.steerable
        ? startPlainly({ host, sandbox, limits }, { ...program, classes: compiled, patience }, found.target, request)
        : sessions.start(found.target, request));
      return compileErrors.length > 0 ? namingBrokenMethods(session, compileErrors) : session;
    };
    return {
      notes: [...notes, ...dataNotes, ...(needsNewer || hasNewerMain ? [newerNote] : [])],
      deviations,
      compileErrors,
      sources: texts,
      outline: first.parsed ? outline : undefined,
      notation: { ...PLAIN_NOTATION, pairSeparator: '=', marksFractions: true },
      reasonForReview,
      seesReads: true,
      hintFor: javaHint,
      otherWayToCall: otherScannerState,
      start,
      standalone: () =>
        standaloneJava(host, compiled, methods.find(({ name }) => name === 'main')?.owner ?? spec.entry),
      close: async () => void (await Promise.all([dropSpare(), sessions.close()])),
    };
  } catch (error) {
    await dropSpare();
    throw error;
  }
}

function namingBrokenMethods(session: Session, errors: CompileError[]): Session {
  const explain = (ending: Ending | undefined): Ending | undefined => {
    const error = ending?.kind === 'crash' ? errors[stubbedError(ending.message) ?? -1] : undefined;
    return error ? doesNotCompile([error]) : ending;
  };
  return {
    ...session,
    next: async () => {
      const turn = await session.next();
      return { ...turn, ending: explain(turn.ending) };
    },
  };
}

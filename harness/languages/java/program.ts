import { sourceLine } from '../../core/result.ts';
import type { Submission } from '../../core/submission.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { CAN_LIST_CHILDREN } from '../../sandbox/processes.ts';
import { CAN_SEE_READS } from '../../sandbox/reads.ts';
import {
  type Ending,
  endedSession,
  isWholeProgram,
  type MethodSpec,
  type RunRequest,
  type Session,
} from '../../session/session.ts';
import { TimeoutBudget } from '../../session/timeout-budget.ts';
import { doesNotCompile } from '../compile-errors.ts';
import { dataFiles } from '../data-files.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { cannotOperate, PLAIN_NOTATION } from '../program.ts';
import { lineByLine } from '../retrials.ts';
import type { CodeTools } from './code-runs.ts';
import { CodeRuns } from './code-runs.ts';
import { compileErrorsOf, locatorOf, namingBrokenMethods, parseClasses, redirectAll } from './compiled.ts';
import type { Compiled, Compiler, JavaSource } from './compiler.ts';
import { withExactArithmetic } from './exact.ts';
import { javaHint } from './hints.ts';
import type { HostBuild, JvmKind } from './host-build.ts';
import { storeJars } from './jar-store.ts';
import { javaVersionOf } from './jdk.ts';
import { isFrameworkJar } from './junit.ts';
import { Jvm } from './jvm.ts';
import { mayNeedNewerJava, newerJavaNote } from './newer-java.ts';
import { compilePlainly, standaloneJava, startPlainly } from './plain.ts';
import type { JavaRunTools } from './runs.ts';
import { JavaRuns } from './runs.ts';
import { salvage } from './salvage.ts';
import { otherScannerState } from './scanner-state.ts';
import { selectSources } from './select.ts';
import { isSelfContained } from './self-contained.ts';
import {
  declaredMethods,
  FIRST_WITH_INSTANCE_MAIN,
  findMain,
  findMethod,
  type Lookup,
  type Target,
} from './signatures.ts';
import { HASHED, traitsOf } from './traits.ts';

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
  const { sources, sourcesFor, notes, deviations } = selectSources(submission, spec);
  const version = javaVersionOf(spec);
  const options = version && version !== host.jdk.feature ? ['--release', String(version)] : [];
  // Through /proc, a program that opens files could read what an earlier one left in the JVM.
  const canHideProc = sandbox !== undefined && CAN_LIST_CHILDREN;
  const startJvm = (kind: JvmKind, isShared: boolean): Promise<Jvm> =>
    Jvm.start(host, 'ProgramHost', sandbox, limits, { kind, hidesProc: isShared && canHideProc });
  // The first JVM starts while the code compiles.
  const likelyKind = sources.some(({ text }) => HASHED.test(text)) ? 'steady' : 'tuned';
  const spare = plain || !tools.passedOn || tools.passedOn[likelyKind]?.length ? [] : [startJvm(likelyKind, true)];
  spare[0]?.catch(() => undefined);
  const dropSpare = async (): Promise<void> => (await spare.pop()?.catch(() => undefined))?.dispose();

  const providedJars = storeJars(
    host,
    spec.provided.filter(({ path }) => /\.jar$/i.test(path) && !isFrameworkJar(path)),
  );
  const compile = (texts: JavaSource[], jars: string[]): Promise<Compiled> =>
    tools.compiler.compile(texts, limits.compileSeconds, options, jars);

  try {
    const { first, errors, working } = await salvage(sources, (texts) => compile(texts, providedJars));
    const texts = new Map(sources.map(({ path, text }) => [path, text]));
    const compileErrors = compileErrorsOf(errors, sources);
    const compiled =
      plain && working
        ? await compilePlainly({ host, sandbox, limits }, working.sources, options, providedJars)
        : (working?.classes ?? {});
    const classes = parseClasses(compiled);
    const traits = traitsOf([...classes.values()]);
    const dataOnly = submission.files.filter(({ path }) => !texts.has(path) && !path.endsWith('.java'));
    const { data, notes: dataNotes } = dataFiles(
      { ...submission, files: dataOnly },
      [...sourcesFor(spec.instructorCode), ...sources].map(({ text }) => text).join('\n') + spec.instructorCode,
      limits,
    );
    const methods = declaredMethods(classes, spec.entry, sources[0]?.name ?? '');
    const canStart = ({ call }: RunRequest): boolean => Boolean(working && (call || compileErrors.length === 0));
    const lookups = new Map<MethodSpec | undefined, Lookup>();
    const find = ({ call }: RunRequest): Lookup => {
      const lookup =
        lookups.get(call?.method) ??
        (call ? findMethod(methods, call.method) : findMain(methods, version ?? host.jdk.feature));
      lookups.set(call?.method, lookup);
      return lookup;
    };
    const withJars = (target: Target): Target => ({ ...target, jars: { framework: [], provided: providedJars } });
    const targetOf = (request: RunRequest): Target | undefined => {
      const found = find(request);
      return canStart(request) && 'target' in found ? withJars(found.target) : undefined;
    };
    let foreseen = (): RunRequest[] => [];
    const timeouts = new TimeoutBudget(limits);
    let exact: Promise<Program> | undefined;
    const allRuns: JavaRuns[] = [];
    const runsFor: CodeTools['runsFor'] = (own, all, locate) => {
      const [ownTraits, allTraits] = [traitsOf([...own.values()]), traitsOf([...all.values()])];
      // The instructor's code is trusted to leave a JVM fit to use. It may well compare hash codes.
      const shared = {
        ...ownTraits,
        needsOwnJvm: ownTraits.needsOwnJvm || plain,
        hashesByIdentity: allTraits.hashesByIdentity && !/hashCode/.test(spec.instructorCode),
      };
      const passedOn = !plain && isSelfContained(own, canHideProc) ? tools.passedOn : undefined;
      const isShared = (kind: JvmKind): boolean => passedOn !== undefined && kind !== 'standard';
      const made = new JavaRuns(
        { classes: own === all ? redirectAll(all) : {}, data, traits: shared, locate },
        { limits, timeouts },
        {
          passedOn,
          ahead: own === all ? { foreseen: () => foreseen(), targetOf } : undefined,
          startJvm: (kind) =>
            (kind === likelyKind && isShared(kind) ? spare.pop() : undefined) ?? startJvm(kind, isShared(kind)),
        },
      );
      allRuns.push(made);
      return made;
    };
    const locate = locatorOf(sources);
    const sessions = runsFor(classes, classes, locate);
    const codeRuns = new CodeRuns({ host, spec, sourcesFor, compile, providedJars, runsFor });

    const needsNewer = version === undefined && mayNeedNewerJava(errors, sources);
    const hasNewerMain =
      version === undefined &&
      !spec.isLibrary &&
      !('target' in findMain(methods, host.jdk.feature)) &&
      'target' in findMain(methods, FIRST_WITH_INSTANCE_MAIN);
    const newerNote = newerJavaNote(host.jdk.feature);
    // Only the host can steer chance or hand over a batch by the line, so there the plain path is a new JVM for each run.
    const isPlain = (request: RunRequest): boolean =>
      traits.readsDirectly && isWholeProgram(request) && (CAN_SEE_READS || request.input !== undefined)
        ? !request.steerable
        : plain && !request.steerable && !request.isLineByLine;
    const reasonForReview = (ending: Ending, request: RunRequest): string | undefined => {
      if (ending.kind === 'unrunnable') {
        const isExplained = needsNewer
          ? ending.compileErrors !== undefined
          : hasNewerMain && isWholeProgram(request) && errors.length === 0;
        return isExplained ? `${ending.message}\n${newerNote}` : undefined;
      }
      const obstacle = traits.undrivable ?? (traits.readsDirectly && !isPlain(request) && 'FileDescriptor.in');
      return obstacle && (isWholeProgram(request) || ending.kind !== 'finished') ? cannotOperate(obstacle) : undefined;
    };

    const start = async (request: RunRequest): Promise<Session> => {
      if (request.example || request.tests) {
        // A JVM that an earlier example has finished with can serve this one.
        await Promise.all(allRuns.filter((runs) => runs !== sessions).map((runs) => runs.release()));
        return codeRuns.start(request);
      }
      if (!canStart(request)) return endedSession(doesNotCompile(compileErrors));
      const found = find(request);
      if (!('target' in found)) {
        const source = first.methods
          .filter(({ name, file }) => name === found.nearest && !sources[file]?.isProvided)
          .map(({ file, bodyStart }) => {
            const { path, text } = sources[file] as JavaSource;
            return sourceLine(texts, path, text.slice(0, text.lastIndexOf('(', bodyStart)).split('\n').length);
          });
        return endedSession({ kind: 'unrunnable', message: found.message, hint: found.hint, source });
      }
      const session = await (isPlain(request)
        ? startPlainly(
            { host, sandbox, limits },
            { classes: compiled, data, locate, timeouts, jars: providedJars },
            found.target,
            request,
          )
        : sessions.start(withJars(found.target), request));
      return compileErrors.length > 0 ? namingBrokenMethods(session, compileErrors) : session;
    };
    return {
      notes: [...notes, ...dataNotes, ...(needsNewer || hasNewerMain ? [newerNote] : [])],
      deviations,
      compileErrors,
      sources: texts,
      notation: { ...PLAIN_NOTATION, pairSeparator: '=', marksFractions: true },
      reasonForReview,
      seesReads: true,
      hintFor: javaHint,
      otherWayToCall: otherScannerState,
      retrials: [lineByLine(start)],
      trappingOverflow: async () => {
        exact ??= prepareJava(await withExactArithmetic(submission), spec, tools);
        return (await exact).compileErrors.length === 0 ? exact : undefined;
      },
      foresee: (requests) => {
        foreseen = requests;
      },
      start,
      standalone: () =>
        standaloneJava(host, compiled, providedJars, methods.find(({ name }) => name === 'main')?.owner ?? spec.entry),
      close: async () =>
        void (await Promise.all([dropSpare(), (await exact)?.close(), ...allRuns.map((runs) => runs.close())])),
    };
  } catch (error) {
    await dropSpare();
    throw error;
  }
}

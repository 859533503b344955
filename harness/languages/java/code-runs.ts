import { MissingTool } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import { stemOf } from '../../core/paths.ts';
import type { CompileError } from '../../core/result.ts';
import type { Ending, ExampleRequest, RunRequest, Session, TestRequest } from '../../session/session.ts';
import { endedSession } from '../../session/session.ts';
import { doesNotCompile } from '../compile-errors.ts';
import { reportingBroken } from '../example-steps.ts';
import type { ProgramSpec } from '../program.ts';
import type { ClassFile } from './class-file.ts';
import { compileErrorsOf, locatorOf, namingBrokenMethods, parseClasses, redirectAll } from './compiled.ts';
import type { Compiled, JavaSource } from './compiler.ts';
import { compileExample, plainJavaError } from './examples.ts';
import { gradedTestStandIns } from './graded-test.ts';
import type { HostBuild } from './host-build.ts';
import { storeJars } from './jar-store.ts';
import type { JUnitVersion } from './junit.ts';
import { findJUnit, junitVersionOf, providedJava } from './junit.ts';
import type { JvmProgram } from './jvm-session.ts';
import type { JavaRuns } from './runs.ts';
import type { Salvaged } from './salvage.ts';
import { salvage } from './salvage.ts';
import { testSources, withoutDeclaration } from './tests.ts';
import { keepsOldInput } from './traits.ts';

export interface CodeTools {
  host: HostBuild;
  spec: ProgramSpec;
  sourcesFor(code: string): JavaSource[];
  compile(sources: JavaSource[], jars: string[]): Promise<Compiled>;
  /** The jars that the instructor provides, but for a test framework's. */
  providedJars: string[];
  /** The runs for a program with these classes of the student's. */
  runsFor(own: Map<string, ClassFile>, all: Map<string, ClassFile>, locate: JvmProgram['locate']): JavaRuns;
}

/** What does not depend on the student, by the cache folder and the jars. */
const frameworks = new Map<string, { jars: string[]; launcher: Promise<Record<string, string>> }>();

interface Ready {
  runs: JavaRuns;
  owner: string;
  extra: { classes: Record<string, string>; jars: { framework: string[]; provided: string[] } };
  args: string[];
  explain(session: Session): Session;
}

/** Runs the instructor's examples and JUnit tests against one submission. Each file is compiled by itself. */
export class CodeRuns {
  readonly #tools: CodeTools;
  readonly #tests = new Map<string, Promise<Ready | Ending>>();
  readonly #programs = new Map<string, Promise<Salvaged>>();

  constructor(tools: CodeTools) {
    this.#tools = tools;
  }

  async start(request: RunRequest): Promise<Session> {
    const { example, tests } = request;
    const key = JSON.stringify(tests?.files);
    if (tests && !this.#tests.has(key)) this.#tests.set(key, this.#readyTests(tests));
    const ready = (await (example ? this.#readyExample(example) : this.#tests.get(key))) as Ready | Ending;
    if ('kind' in ready) return endedSession(ready);
    const target = { owner: ready.owner, descriptor: '([Ljava/lang/String;)V', ...ready.extra };
    return ready.explain(await ready.runs.start(target, { ...request, args: [...ready.args, ...(tests?.only ?? [])] }));
  }

  async #readyExample(example: ExampleRequest): Promise<Ready | Ending> {
    const { host, sourcesFor, compile, providedJars } = this.#tools;
    const sources = sourcesFor(example.steps.join('\n'));
    const withJars = (texts: JavaSource[]): Promise<Compiled> => compile(texts, [host.jar, ...providedJars]);
    // Most programs compile, so the example is tried at once, and the program by itself only if that fails.
    let made = await compileExample(example, sources, withJars);
    let errors: CompileError[] = [];
    if ('errors' in made) {
      const key = sources.map(({ path }) => path).join();
      if (!this.#programs.has(key)) this.#programs.set(key, salvage(sources, withJars));
      const salvaged = (await this.#programs.get(key)) as Salvaged;
      errors = compileErrorsOf(salvaged.errors, sources);
      if (!salvaged.working) return doesNotCompile(errors);
      made = await compileExample(example, salvaged.working.sources, withJars);
      if ('errors' in made) throw new Error(`the example does not compile: ${made.errors[0]?.message}`);
    }
    const { owner, classes, broken } = made;
    const { runs, redirected } = this.#load(classes, (name) => !name.startsWith(owner), sources);
    const extra = { classes: redirected, jars: { framework: [], provided: providedJars } };
    return {
      runs,
      owner,
      extra,
      args: [],
      explain: (session) => reportingBroken(namingBrokenMethods(session, errors), broken),
    };
  }

  async #readyTests(request: TestRequest): Promise<Ready | Ending> {
    const { sourcesFor, compile, providedJars, spec } = this.#tools;
    const instructorCode = Object.values(request.files).join('\n');
    const version =
      junitVersionOf(request.files[request.main] ?? '') ?? junitVersionOf(instructorCode + providedJava(spec.provided));
    if (!version) throw new MissingTool(`${request.main} imports neither JUnit 4 nor JUnit 5.`);
    const { jars, launcher } = this.#framework(version);
    const { sources: given, program, testClass } = testSources(request, sourcesFor(instructorCode));
    const tests = [...given, ...gradedTestStandIns([...given, ...program], spec.provided)];
    const own = program.filter(({ name }) => !tests.some((test) => test.name === name));
    const sources = [...own, ...tests];
    const salvaged = await salvage(
      sources,
      (texts) => compile(texts, [...jars, ...providedJars]),
      (error, source) => (error.file >= own.length ? withoutDeclaration(error, source) : undefined),
    );
    const inTests = salvaged.errors.find(({ file }) => file >= own.length);
    const errors = compileErrorsOf(
      salvaged.errors.map((error) => {
        if (error.file < own.length) return error;
        // A field that was taken out is missed for the reason that it was taken out.
        const cause = /symbol:\s+variable [a-z]/.test(error.message) ? (inTests ?? error) : error;
        return { ...error, message: plainJavaError(cause.message) };
      }),
      sources,
    );
    if (!salvaged.working) return doesNotCompile(errors);
    const isOwn = (name: string): boolean =>
      !tests.some((test) => name.replace(/.*\./, '').split('$')[0] === stemOf(test.name));
    const { runs, redirected, signs } = this.#load(salvaged.working.classes, isOwn, own);
    // Build tools run tests with assertions on, and a plain `java` does not. So a student's own count only where a test is about them.
    const isGiven = (name: string): boolean =>
      !isOwn(name) || own.some((source) => source.isProvided && stemOf(source.name) === name.replace(/.*\./, ''));
    const extra = {
      asserting: Object.keys(redirected).filter((name) => isGiven(name) || instructorCode.includes('AssertionError')),
      classes: { ...redirected, ...(await launcher) },
      jars: { framework: jars, provided: providedJars },
    };
    return {
      runs,
      owner: `GradewrightJUnit${version}`,
      extra,
      args: [testClass],
      explain: (session) => withSigns(namingBrokenMethods(session, errors), signs),
    };
  }

  #framework(version: JUnitVersion): { jars: string[]; launcher: Promise<Record<string, string>> } {
    const { host, spec, compile } = this.#tools;
    const key = JSON.stringify([
      host.folder,
      version,
      spec.settings,
      spec.provided.map(({ path, bytes }) => [path, bytes.length]),
    ]);
    const known = frameworks.get(key);
    if (known) return known;
    const jars = storeJars(host, findJUnit(version, spec.provided));
    const name = `GradewrightJUnit${version}.java`;
    const launcher = compile(
      [{ name, path: name, text: readText(runtimeFile(`java/launchers/${name}`)) }],
      [host.jar, ...jars],
    ).then(({ classes, errors }) => {
      if (errors[0]) throw new Error(`this JUnit cannot be used: ${errors[0].message}`);
      return classes;
    });
    launcher.catch(() => frameworks.delete(key));
    frameworks.set(key, { jars, launcher });
    return { jars, launcher };
  }

  #load(
    compiled: Record<string, string>,
    isOwn: (name: string) => boolean,
    sources: JavaSource[],
  ): { runs: JavaRuns; redirected: Record<string, string>; signs: string[] } {
    const all = parseClasses(compiled);
    const own = new Map([...all].filter(([name]) => isOwn(name)));
    const signs = keepsOldInput([...own.values()], [...all.values()]) ? ['old input'] : [];
    return { runs: this.#tools.runsFor(own, all, locatorOf(sources)), redirected: redirectAll(all), signs };
  }
}

function withSigns(session: Session, signs: string[]): Session {
  return {
    ...session,
    next: async () => {
      const turn = await session.next();
      return { ...turn, signs: [...(turn.signs ?? []), ...signs] };
    },
  };
}

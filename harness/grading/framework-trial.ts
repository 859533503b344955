/** Runs a framework's own small tests on an empty program, just as a check would, to see that it starts. */
import { withProvided } from '../assignment/provided.ts';
import { Run } from '../checks/run.ts';
import { GradewrightError } from '../core/errors.ts';
import type { Framework, Language } from '../languages/language.ts';
import type { Program, ProgramSpec } from '../languages/program.ts';
import { languageOfFile } from '../languages/registry.ts';
import type { Runner } from '../languages/runner.ts';

const ENTRY = 'Empty';

/** Returns the framework that some tests need, unless it is the language's own. It rejects with the reason if that does not start. */
export async function startFramework(
  language: Language,
  assigned: ProgramSpec,
  runner: Runner,
): Promise<Framework | undefined> {
  const framework = language.testing?.findFramework(assigned);
  const files = Object.entries(language.starter(ENTRY)).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  // The instructor's classes may need the student's. Their libraries may be the framework itself.
  const provided = assigned.provided.filter(({ path }) => !languageOfFile(path));
  for (const [main, text] of Object.entries(framework?.trials ?? {})) {
    const spec = { ...assigned, entry: ENTRY, methods: [], isLibrary: true, instructorCode: text, provided };
    const submission = withProvided({ name: ENTRY, files, notes: [] }, spec);
    const program = await runner.preparerOf(language).prepare(submission, spec, true);
    const fault = await faultOfTrial(program, spec, main).finally(() => program.close());
    if (fault) throw new GradewrightError(`${framework?.name} does not start. ${fault}`);
  }
  return framework;
}

async function faultOfTrial(program: Program, spec: ProgramSpec, main: string): Promise<string | undefined> {
  const run = await Run.open({ program, spec }, main, { tests: { main, files: { [main]: spec.instructorCode } } });
  try {
    run.session.endInput();
    for (;;) {
      const { report, ending } = await run.advance();
      if (ending) return ending.kind === 'finished' ? 'It ran no test.' : run.explain(ending).message;
      if (report?.kind === 'test' && report.status === 'passed') return undefined;
      if (report?.kind === 'test' && report.status === 'failed') return report.message ?? 'Its test failed.';
    }
  } finally {
    await run.session.close();
  }
}

/** Runs a framework's own small tests on an empty program, just as a check would, to see that it starts. */

import { Run } from '../checks/run.ts';
import { GradewrightError } from '../core/errors.ts';
import { submissionOfTexts } from '../core/submission.ts';
import type { Framework, Language } from '../languages/language.ts';
import { partedByTester } from '../languages/outside-tests.ts';
import type { Program, ProgramSpec } from '../languages/program.ts';
import { languageOfFile } from '../languages/registry.ts';
import type { Runner } from '../languages/runner.ts';
import type { TestRequest } from '../session/session.ts';

const ENTRY = 'Empty';

/** Returns the framework that some tests need, unless it is the language's own. It rejects with the reason if that does not start. */
export async function startFramework(
  language: Language,
  assigned: ProgramSpec,
  runner: Runner,
): Promise<Framework | undefined> {
  const framework = language.testing?.findFramework(partedByTester(assigned, language).own);
  const empty = submissionOfTexts(ENTRY, language.emptyProgram(ENTRY));
  // The instructor's classes may need the student's. Their libraries may be the framework itself.
  const provided = assigned.provided.filter(({ path }) => !languageOfFile(path));
  const parts = assigned.suites
    .flatMap(({ files }) => Object.entries(files))
    .filter(([path]) => language.testing?.isFramework?.(path));
  for (const [main, text] of Object.entries(framework?.trials ?? {})) {
    const suite = { main, files: { ...Object.fromEntries(parts), [main]: text } };
    const own = { entry: ENTRY, methods: [], isLibrary: true, instructorCode: text, suites: [suite], provided };
    const spec = { ...assigned, ...own };
    const program = await runner.prepare(language, empty, spec, true);
    const fault = await faultOfTrial(program, spec, suite).finally(() => program.close());
    if (fault) throw new GradewrightError(`${framework?.name} does not start. ${fault}`);
  }
  return framework;
}

async function faultOfTrial(program: Program, spec: ProgramSpec, tests: TestRequest): Promise<string | undefined> {
  const run = await Run.open({ program, spec }, tests.main, { tests });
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

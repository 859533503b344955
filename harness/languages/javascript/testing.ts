import { decodeLines } from '../../core/decode.ts';
import { baseName } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { javaScriptName } from '../../modules/transpile.ts';
import type { TestRequest } from '../../session/session.ts';
import type { Testing } from '../language.ts';
import { packagesForTests } from './framework-run.ts';
import { NODE_FRAMEWORKS, NODE_TEST, nodeFrameworkOf, packagesNamedIn } from './frameworks.ts';
import { NODE_TEST_SHIM, testsBeside } from './test-files.ts';

const REPORTER = '.node-reporter.cjs';
const EXPORTED = ['test', 'it', 'describe', 'suite', 'before', 'after', 'beforeEach', 'afterEach', 'mock'];
const DECLARES_TEST = /(?<![\w$.])(?<!function )(test|it)(\.\w+)*\s*(\(\s*['"`[]|`)/;
const NAMED_AS_TEST = /(^|[/._-])(tests?|specs?|__tests__)[/._-]|[a-z](Test|Spec)s?\./;

export const nodeTesting: Testing = {
  isTestFile: (path, text) => {
    if (!/\.[mc]?[jt]s$/i.test(path)) return false;
    const importsOne = packagesNamedIn(text).some((name) => /^(vitest|@jest\/globals|mocha|chai)$/.test(name));
    return NODE_TEST.test(text) || (DECLARES_TEST.test(text) && (importsOne || NAMED_AS_TEST.test(path)));
  },
  usualImports: NODE_FRAMEWORKS.map(({ name }) => `import '${name}';`),
  findFramework: (spec) => {
    const texts = spec.suites.flatMap(({ main, files, command }) => (command ? [] : (files[main] ?? '')));
    const used = [...new Set(texts.flatMap((text) => nodeFrameworkOf(text, spec.settings.testFramework) ?? []))];
    if (used.length === 0) return undefined;
    const packages = used.flatMap((framework) => packagesForTests(framework, spec));
    const versions = [...new Set(packages.map(({ name, version }) => `${name}@${version}`))].join(' ');
    return {
      name: used.map(({ title }) => title).join(' and '),
      description: `from ${versions}, in ${packages[0]?.folder}`,
      identity: versions,
      files: () => ({}),
      trials: Object.fromEntries(used.map(({ name, trial }) => [`${name}.test.js`, trial])),
      install: `npm install ${versions}`,
      setUp: `npm install --prefix frameworks --no-audit --no-fund ${versions}`,
    };
  },
};

/** Tests that import no framework are written for the one that their project depends on. */
export function frameworkOfProject(
  _code: SubmittedFile[],
  project: SubmittedFile[],
): { settings: object; remarks: string[] } {
  const manifests = project
    .filter(({ path }) => baseName(path) === 'package.json')
    .map(({ bytes }) => decodeLines(bytes));
  const [only, other] = NODE_FRAMEWORKS.filter(({ name }) => manifests.some((text) => text.includes(`"${name}":`)));
  return { settings: only && !other ? { testFramework: only.name } : {}, remarks: [] };
}

/** The files and the arguments for Node to run some tests of its own kind on a program, whose files are `code`. */
export async function nodeTestRun(
  tests: TestRequest,
  code: Record<string, string>,
  entry: { path: string; name: string },
): Promise<{ code: Record<string, string>; args: string[] }> {
  const folder = '.tests/';
  const hosts = {
    [NODE_TEST_SHIM]: `module.exports = globalThis[Symbol.for('gradewright.test')];\n0 && (module.exports = { ${EXPORTED.join(', ')} });`,
    [REPORTER]:
      "module.exports = async function* (events) { for await (const event of events) globalThis[Symbol.for('gradewright.report')](event); };",
  };
  return {
    code: { ...(await testsBeside(tests, code, entry, { folder, fillsGaps: true })), ...hosts },
    args: [`--test-reporter=./${REPORTER}`, `./${folder}${javaScriptName(tests.main)}`],
  };
}

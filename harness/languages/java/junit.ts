import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { decodeLines } from '../../core/decode.ts';
import { MissingTool } from '../../core/errors.ts';
import { FRAMEWORKS_FOLDER, packageRoot } from '../../core/installation.ts';
import { baseName } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { codeOnly, JAVA_LEXIS } from '../../syntax/lexer.ts';
import type { Testing } from '../language.ts';

const DEBIAN = '/usr/share/java';
/** Each set of jars is enough by itself. A name with a ? may be absent. */
const JAR_SETS: Record<4 | 5, string[][]> = {
  4: [
    ['junit', 'hamcrest'],
    ['junit', 'hamcrest-core', 'hamcrest-library?'],
    ['junit', 'hamcrest-all'],
    ['junit-platform-console-standalone'],
  ],
  5: [
    ['junit-platform-console-standalone'],
    [
      ...['junit-jupiter-api', 'junit-jupiter-engine', 'junit-jupiter-params?', 'junit-platform-commons'],
      ...['junit-platform-engine', 'junit-platform-launcher', 'opentest4j', 'apiguardian-api?'],
    ],
  ],
};
const GROUPS: [RegExp, string][] = [
  [/^junit$/, 'junit'],
  [/^hamcrest/, 'org.hamcrest'],
  [/^junit-jupiter/, 'org.junit.jupiter'],
  [/^junit-platform/, 'org.junit.platform'],
  [/^opentest4j/, 'org.opentest4j'],
  [/^apiguardian/, 'org.apiguardian'],
];
const FRAMEWORK_JAR = /^(junit|hamcrest|opentest4j|apiguardian)/;

export type JUnitVersion = 4 | 5;

export function junitVersionOf(text: string): JUnitVersion | undefined {
  if (/\borg\.junit\.jupiter\b/.test(text)) return 5;
  return /\b(org\.junit|junit\.framework)\b/.test(text) ? 4 : undefined;
}

/** A class of tests may inherit all of them from one of these. */
export function providedJava(provided: SubmittedFile[]): string {
  return provided.flatMap(({ path, bytes }) => (/\.java$/i.test(path) ? decodeLines(bytes) : [])).join('\n');
}

export function isFrameworkJar(path: string): boolean {
  return FRAMEWORK_JAR.test(baseName(path));
}

/** JUnit's jars: from the assignment, a kit, Debian, Maven or Gradle, whichever first has a whole set. */
export function findJUnit(version: JUnitVersion, provided: SubmittedFile[]): SubmittedFile[] {
  const inFolder = (folder: string): string[] =>
    existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const places: ((artifact: string) => string[])[] = [
    () => provided.map(({ path }) => path),
    () => inFolder(join(packageRoot(), FRAMEWORKS_FOLDER, 'java')),
    () => inFolder(DEBIAN),
    (artifact) => repositoryJars(GROUPS.find(([pattern]) => pattern.test(artifact))?.[1] ?? '', artifact),
  ];
  for (const place of places) {
    for (const set of JAR_SETS[version]) {
      const paths = matchingSet(set, place);
      if (paths)
        return paths.map(
          (path) => provided.find((file) => file.path === path) ?? { path: basename(path), bytes: readFileSync(path) },
        );
    }
  }
  throw new MissingTool(
    `These tests need JUnit ${version}, and it was not found. List its jars under "provided", or install it with \`sudo apt install junit${version}\`, or run the tests once with Maven or Gradle.`,
  );
}

/** The newest jars that go together. Jupiter 5.9 goes with Platform 1.9, and so on. */
function matchingSet(set: string[], place: (artifact: string) => string[]): string[] | undefined {
  const versionOf = (path: string): string => /-(\d[\w.-]*)\.jar$/.exec(basename(path))?.[1] ?? '';
  const minorOf = (path: string): string => versionOf(path).replace(/^\d+\./, '');
  const choices = set.map((wanted) => {
    const artifact = wanted.replace('?', '');
    const pattern = new RegExp(
      artifact === 'junit' ? '^junit(4|4?-4\\.[\\w.-]+)\\.jar$' : `^${artifact}(-\\d[\\w.-]*)?\\.jar$`,
    );
    const found = place(artifact).filter((path) => pattern.test(basename(path)));
    return { wanted, found: found.sort((a, b) => versionOf(b).localeCompare(versionOf(a), 'en', { numeric: true })) };
  });
  for (const lead of choices[0]?.found ?? []) {
    const picks = choices.map(({ wanted, found }) => ({
      wanted,
      path: found.find((path) => !/^junit-(jupiter|platform)/.test(wanted) || minorOf(path) === minorOf(lead)),
    }));
    if (picks.every(({ wanted, path }) => path || wanted.endsWith('?'))) return picks.flatMap(({ path }) => path ?? []);
  }
  return undefined;
}

/** Every version of an artifact that Maven or Gradle has downloaded. */
function repositoryJars(group: string, artifact: string): string[] {
  const folders = [
    join(homedir(), '.m2/repository', ...group.split('.'), artifact),
    join(process.env.GRADLE_USER_HOME ?? join(homedir(), '.gradle'), 'caches/modules-2/files-2.1', group, artifact),
  ];
  return folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((path) => /(?<!-sources|-javadoc)\.jar$/.test(path));
}

export const javaTesting: Testing = {
  isTestFile: (path, text) => {
    if (!/\.java$/i.test(path)) return false;
    const [code, usesJUnit] = [codeOnly(text, JAVA_LEXIS), junitVersionOf(text) !== undefined];
    const declares = usesJUnit && /@([\w.]*Test|TestFactory)\b|extends\s+TestCase\b/.test(code);
    const inherits = (usesJUnit || /(^|\/)tests?\//.test(path)) && /\bclass\s+\w+Tests?\s+extends\b/.test(code);
    return (declares || inherits) && !/\babstract\s+class\b/.test(code);
  },
  findFramework: ({ instructorCode: tests, suites, provided }) => {
    const instructorCode = suites.length > 0 && !junitVersionOf(tests) ? providedJava(provided) : tests;
    const versions = ([4, 5] as const).filter((version) =>
      version === 5
        ? junitVersionOf(instructorCode) === 5
        : /\b(org\.junit\.(?!jupiter|platform)|junit\.framework)/.test(instructorCode),
    );
    if (versions.length === 0) return undefined;
    const jars = versions.flatMap((version) => findJUnit(version, provided));
    const names = jars.map(({ path }) => baseName(path)).join(', ');
    return {
      name: `JUnit ${versions.join(' and ')}`,
      description: `from ${names}`,
      identity: `${names} ${jars.map(({ bytes }) => bytes.length)}`,
      trials: Object.fromEntries(
        versions.map((version) => [
          `Trial${version}Test.java`,
          `public class Trial${version}Test { @org.junit${version === 5 ? '.jupiter.api' : ''}.Test public void starts() {} }`,
        ]),
      ),
      files: () =>
        Object.fromEntries(
          jars.filter(({ isProvided }) => !isProvided).map(({ path, bytes }) => [`java/${baseName(path)}`, bytes]),
        ),
    };
  },
  usualImports: ['import org.junit.Test;', 'import org.junit.jupiter.api.Test;'],
  dependenciesOf: (files) =>
    files
      .filter(({ path }) => /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(path))
      .map(({ bytes }) =>
        decodeLines(bytes).replace(/<(build|dependencyManagement)>[\s\S]*?<\/\1>|<!--[\s\S]*?-->/g, ''),
      )
      .flatMap((text) => [
        ...text.matchAll(
          /<dependency>\s*<groupId>(.*?)<\/groupId>\s*<artifactId>(.*?)<\/artifactId>(?:\s*<version>(.*?)<)?|['"]([\w.-]+):([\w.-]+):([\w.+-]+)['"]/g,
        ),
      ])
      .map((match) => match.slice(1).filter(Boolean))
      .filter(([, artifact = '']) => !FRAMEWORK_JAR.test(artifact))
      .map(([group = '', artifact = '', version = '']) => {
        const jars = repositoryJars(group, artifact);
        return {
          name: [group, artifact, version].filter(Boolean).join(':'),
          path: jars.find((path) => path.endsWith(`-${version}.jar`)),
        };
      }),
};

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { GradewrightError } from '../../core/errors.ts';
import { EXECUTABLE_SUFFIX, findOnPath, isExecutable } from '../../core/find-on-path.ts';
import type { ProgramSpec } from '../program.ts';

const OLDEST_SUPPORTED = 17;

const LONG_TERM_RELEASES = [17, 21, 25];

function howToInstall(version: number): string {
  const release = longTermRelease(version);
  return `Install one, then open a new terminal:
  Debian, Ubuntu, WSL   sudo apt install openjdk-${release}-jdk
  macOS                 brew install --cask temurin
  Windows               winget install EclipseAdoptium.Temurin.${release}.JDK
If you have one already, set JAVA_HOME to its folder.`;
}

export interface Jdk {
  java: string;
  javac: string;
  home: string;
  version: string;
  /** The 17 of 17.0.15. */
  feature: number;
  /** Changes when the JDK is replaced or updated. */
  identity: string;
  /** What a sandbox must show for it to run. */
  toolchain: string[];
}

/** The first JDK that is new enough: from JAVA_HOME, then PATH, then the folders where systems keep them. */
export function findJdk(version: number = OLDEST_SUPPORTED): Jdk {
  const oldest = Math.max(version, OLDEST_SUPPORTED);
  let tooOld: Jdk | undefined;
  const places = [() => [process.env.JAVA_HOME], () => [homeOfJavac()], () => [homeReportedByJava()]];
  // Only an assignment's own version is a reason to pass over the user's choice of JDK.
  for (const locate of [...places, ...(oldest > OLDEST_SUPPORTED ? [installedHomes] : [])]) {
    const jdks = locate()
      .flatMap((home) => inspect(home) ?? [])
      .sort((a, b) => a.feature - b.feature);
    const fit = jdks.find(({ feature }) => feature >= oldest);
    if (fit) return fit;
    tooOld ??= jdks.at(-1);
  }
  const found = tooOld ? `the one in ${tooOld.home} is ${tooOld.version}` : 'none was found';
  throw new GradewrightError(
    `Grading Java needs a JDK, version ${oldest} or later, and ${found}.\n${howToInstall(oldest)}`,
  );
}

/** The oldest long-term release that has this version of the language. */
export function longTermRelease(version: number = OLDEST_SUPPORTED): number {
  return LONG_TERM_RELEASES.find((release) => release >= version) ?? version;
}

function installedHomes(): string[] {
  const programFiles = ['Java', 'Eclipse Adoptium', 'Microsoft'].map((maker) =>
    join(process.env.ProgramFiles ?? '/', maker),
  );
  return ['/usr/lib/jvm', '/Library/Java/JavaVirtualMachines', ...programFiles]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) => [join(folder, name), join(folder, name, 'Contents/Home')]),
    );
}

function homeOfJavac(): string | undefined {
  const javac = findOnPath('javac');
  return javac && dirname(dirname(realpathSync(javac)));
}

/** On macOS and Windows, and under version managers, the command on PATH is only a stand-in. */
function homeReportedByJava(): string | undefined {
  const java = findOnPath('java');
  if (!java) return undefined;
  const { stderr } = execaSync(java, ['-XshowSettings:properties', '-version'], { reject: false });
  return /java\.home = (.*)/.exec(stderr ?? '')?.[1]?.trim();
}

function inspect(folder: string | undefined): Jdk | undefined {
  if (!folder || !existsSync(join(folder, 'release'))) return undefined;
  const home = realpathSync(folder);
  const [java, javac] = [join(home, 'bin', `java${EXECUTABLE_SUFFIX}`), join(home, 'bin', `javac${EXECUTABLE_SUFFIX}`)];
  if (!isExecutable(java) || !isExecutable(javac)) return undefined;
  const release = readFileSync(join(home, 'release'), 'utf8');
  const version = /^JAVA_VERSION="(.*)"/m.exec(release)?.[1] ?? 'unknown';
  // A JDK kept in <prefix>/lib/jvm links to libraries in <prefix>/lib.
  const toolchain = [home.endsWith('/lib/jvm') ? dirname(home) : home];
  const identity = `${home} ${statSync(java).mtimeMs} ${release}`;
  return { java, javac, home, version, feature: Number.parseInt(version, 10), identity, toolchain };
}

export function javaVersionOf(spec: ProgramSpec | undefined): number | undefined {
  return spec?.settings.javaVersion as number | undefined;
}

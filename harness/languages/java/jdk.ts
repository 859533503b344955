import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { GradewrightError } from '../../core/errors.ts';
import { EXECUTABLE_SUFFIX, findOnPath, isExecutable } from '../../core/find-on-path.ts';

const OLDEST_SUPPORTED = 17;

const HOW_TO_INSTALL_JAVA = `Install one, then open a new terminal:
  Debian, Ubuntu, WSL   sudo apt install default-jdk   (on Ubuntu 22.04: openjdk-17-jdk)
  macOS                 brew install --cask temurin
  Windows               winget install EclipseAdoptium.Temurin.21.JDK
If you have one already, set JAVA_HOME to its folder.`;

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

/** The first JDK that is new enough, from JAVA_HOME and then PATH. */
export function findJdk(): Jdk {
  let tooOld: Jdk | undefined;
  for (const locate of [() => process.env.JAVA_HOME, homeOfJavac, homeReportedByJava]) {
    const jdk = inspect(locate());
    if (jdk && jdk.feature >= OLDEST_SUPPORTED) return jdk;
    tooOld ??= jdk;
  }
  const found = tooOld ? `the one in ${tooOld.home} is ${tooOld.version}` : 'none was found';
  throw new GradewrightError(
    `Grading Java needs a JDK, version ${OLDEST_SUPPORTED} or later, and ${found}.\n${HOW_TO_INSTALL_JAVA}`,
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

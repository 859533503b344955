import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { findOnPath } from '../core/find-on-path.ts';

const TOOLCHAIN_PART = /^(bin|lib|lib64|libexec|include|pyvenv\.cfg|.*-linux-gnu)$/;

export interface LintFinding {
  file: string;
  line: number;
  message: string;
  /** The linter did not apply its rules to the file, so its other findings may be too few. */
  isFatal?: boolean;
}

/** Somebody else's style checker. */
export interface Linter {
  /** As the assignment file spells it, and as its command is named. */
  name: string;
  /** Completes "Install it with …". */
  install: string;
  /** The Debian package, if there is a fit one. */
  aptPackage?: string;
  /** It has no rules of its own. */
  needsConfig?: boolean;
  /** It lays the files out in place, and each line that it changes is a finding. */
  rewrites?: boolean;
  /** The comments by which a student could turn it off. */
  silencer?: RegExp;
  /** The parts of its settings that would give the source more ways to do that. */
  silencingSettings?: RegExp;
  /** What a sandbox must show besides its own installation. */
  runsOn?(): string[];
  argumentsFor(files: string[], config: string | undefined): string[];
  /** Nothing, if this output shows that it could not do its job. */
  findingsIn(output: string, status: number): LintFinding[] | undefined;
}

/**
 * For the many that print `file:line:column: message`, and exit with a small status when they find something. A group
 * named `fatal` matches where the code could not be parsed.
 */
export function findingsBy(line: RegExp, isSound: (output: string, status: number) => boolean): Linter['findingsIn'] {
  return (output, status) => {
    const findings = [...output.matchAll(line)].map(({ groups = {} }) => ({
      file: groups.file ?? '',
      line: Number(groups.line),
      message: groups.message ?? '',
      isFatal: groups.fatal !== undefined,
    }));
    return isSound(output, status) && (status === 0 || findings.length > 0) ? findings : undefined;
  };
}

/** What a sandbox must show of a tool outside /usr, which may keep its parts all over its own prefix. */
export function installationOf(path: string): string[] {
  return [path, realpathSync(path)].flatMap((each) => {
    const packages = each.indexOf(`${sep}node_modules${sep}`);
    if (packages >= 0) return [join(each.slice(0, packages), 'node_modules')];
    const prefix = dirname(dirname(each));
    const parts = ['/', '/usr', '/usr/local'].includes(prefix) ? [] : readdirSync(prefix);
    return parts.filter((name) => TOOLCHAIN_PART.test(name)).map((name) => join(prefix, name));
  });
}

/** The command that starts a tool, with the interpreter that its first line asks the PATH for. */
export function commandFor(path: string): string[] {
  const interpreter = /^#!\s*(?:\/usr\/bin\/env\s+(\w+)|(\/\S*python\S*))/.exec(
    readFileSync(path).toString('latin1', 0, 200),
  );
  const found = interpreter?.[1] ? findOnPath(interpreter[1]) : interpreter?.[2];
  return found ? [found, realpathSync(path)] : [path];
}

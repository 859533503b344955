import { realpathSync, statSync } from 'node:fs';
import { findOnPath } from '../../core/find-on-path.ts';
import { commandFor, installationOf, type Linter, type LintFinding } from '../../languages/linter.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { runTool } from '../../sandbox/build.ts';
import type { Limits } from '../../sandbox/limits.ts';
import type { SourceText } from '../../syntax/node.ts';

/** The student's files lie below the settings, so that no name of theirs is taken for settings or for an option. */
const WORK = 'work/';
const MAX_COMPLAINT = 500;

export function linterPath({ name, install }: Linter): string {
  const path = findOnPath(name);
  if (!path) throw new Error(`${name} is not installed. Install it with ${install}.`);
  return path;
}

/** Changes when the linter is replaced or updated. */
export function identityOf({ name }: Linter): string {
  const path = findOnPath(name);
  return path ? `${realpathSync(path)} ${statSync(path).mtimeMs}` : 'none';
}

/** The same finding twice on one line counts once. */
export async function lint(
  linter: Linter,
  files: SourceText[],
  { settings, sandbox, limits }: { settings?: { name: string; bytes: Buffer }; sandbox?: Sandbox; limits: Limits },
): Promise<LintFinding[] | { complaint: string; namesAFile: boolean }> {
  if (files.length === 0) return [];
  const start = commandFor(linterPath(linter));
  const unsilenced = (text: string): string => text.replace(linter.silencer, (found) => 'x'.repeat(found.length));
  const planted = Object.fromEntries(files.map(({ path, text }) => [WORK + path, Buffer.from(unsilenced(text))]));
  const runtime = linter.runsOn?.() ?? [];
  const { printed, status } = await runTool(
    {
      command: [...start, ...linter.argumentsFor(Object.keys(planted), settings?.name)],
      toolchain: [...start.flatMap(installationOf), ...runtime],
      sandbox,
      limits,
    },
    { ...planted, ...(settings && { [settings.name]: settings.bytes }) },
    (run) => run,
  );
  const findings = typeof status === 'number' ? linter.findingsIn(printed, status) : undefined;
  if (!findings) {
    const complaint = printed.trim().slice(0, MAX_COMPLAINT) || `it ended with status ${status}`;
    return { complaint, namesAFile: Object.keys(planted).some((path) => printed.includes(path)) };
  }
  const own = findings.flatMap((finding) => {
    const file = files.find(({ path }) => `/${finding.file.replaceAll('\\', '/')}`.endsWith(`/${WORK}${path}`));
    return file ? [{ ...finding, file: file.path }] : [];
  });
  return [...new Map(own.map((finding) => [JSON.stringify(finding), finding])).values()];
}

import { realpathSync, statSync } from 'node:fs';
import { findOnPath } from '../../core/find-on-path.ts';
import { commandFor, installationOf, type Linter, type LintFinding } from '../../languages/linter.ts';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { runTool } from '../../sandbox/build.ts';
import type { Limits } from '../../sandbox/limits.ts';
import type { SourceText } from '../../syntax/node.ts';
import { layoutFindings } from './layout.ts';

/** The settings lie apart, so that the student's files can be at the top. Only there does Ruff take them for a project. */
const SETTINGS = '.settings/';
const MAX_COMPLAINT = 500;
const STACK_FRAME = /^[ \t]+at .*\n?/gm;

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
  const read = files.map(({ path, text }) => ({ path, text: withoutSilencers(linter, text) }));
  const config = settings && { path: SETTINGS + settings.name, bytes: strictSettings(linter, settings.bytes) };
  // With its folder in front, no name is taken for an option.
  const names = files.map(({ path }) => `./${path}`);
  const runtime = linter.runsOn?.() ?? [];
  const { printed, status, after } = await runTool(
    {
      command: [...start, ...linter.argumentsFor(names, config?.path)],
      toolchain: [...start.flatMap(installationOf), ...runtime],
      sandbox,
      limits,
    },
    {
      ...Object.fromEntries(read.map(({ path, text }) => [path, Buffer.from(text)])),
      ...(config && { [config.path]: config.bytes }),
    },
    (run, folder) => ({ ...run, after: linter.rewrites ? folder() : undefined }),
  );
  const findings = typeof status === 'number' ? linter.findingsIn(printed, status) : undefined;
  if (!findings) {
    const complaint =
      printed.replace(STACK_FRAME, '').trim().slice(0, MAX_COMPLAINT) || `it ended with status ${status}`;
    return { complaint, namesAFile: names.some((name) => printed.includes(name)) };
  }
  if (after) return read.flatMap((file) => layoutFindings(file, rewritten(after, file.path)));
  const longestFirst = files.toSorted((a, b) => b.path.length - a.path.length);
  const own = findings.flatMap((finding) => {
    const file = longestFirst.find(({ path }) => `/${finding.file.replaceAll('\\', '/')}`.endsWith(`/${path}`));
    return file ? [{ ...finding, file: file.path }] : [];
  });
  return [...new Map(own.map((finding) => [JSON.stringify(finding), finding])).values()];
}

/** Every line keeps its length, which a linter may judge. */
function withoutSilencers({ silencer }: Linter, text: string): string {
  return silencer ? text.replace(silencer, (found) => 'x'.repeat(found.length)) : text;
}

/** Latin-1 keeps every other byte as it is. */
function strictSettings({ silencingSettings }: Linter, bytes: Buffer): Buffer {
  return silencingSettings ? Buffer.from(bytes.toString('latin1').replace(silencingSettings, ''), 'latin1') : bytes;
}

function rewritten(folder: Record<string, Buffer>, path: string): string {
  const bytes = folder[path];
  if (!bytes) throw new Error(`the formatter left no ${path}.`);
  return bytes.toString();
}

/** The options that a graded folder remembers, and where their files are now. */
import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import * as z from 'zod';
import { GradewrightError } from '../core/errors.ts';
import { readText, writeAtomically } from '../core/files.ts';
import { MEMORY } from '../core/output-folder.ts';
import { findRecord } from './class-record.ts';
import { publishedCommand } from './earlier-run.ts';

const OPTIONS = `${MEMORY}/options.json`;

/** A file may stay where it is when the folder moves, or move with it. */
const placeSchema = z.object({ path: z.string(), fromFolder: z.string() });
/** `content` is a copy, in base64. */
const fileSchema = placeSchema.extend({ content: z.string().optional() }).optional();
const rememberedSchema = z.object({
  format: z.literal(1),
  /** Where the graded folder was. An earlier release did not say. */
  folder: z.string().optional(),
  export: placeSchema,
  /** `named` is as it was typed, which may be a built-in name. */
  assignment: placeSchema.extend({ named: z.string() }),
  gradebook: fileSchema,
  roster: fileSchema,
  policy: fileSchema,
  column: z.string().optional(),
  scale: z.boolean().optional(),
  earlier: z.array(placeSchema),
});

export type RememberedPlace = z.infer<typeof placeSchema>;
export type RememberedOptions = z.infer<typeof rememberedSchema>;

export function placeFor(out: string, path: string): RememberedPlace {
  return { path: resolve(path), fromFolder: relative(out, path).replaceAll(sep, '/') };
}

export function rememberOptions(out: string, options: RememberedOptions): void {
  writeAtomically(join(out, OPTIONS), `${JSON.stringify(options, null, 2)}\n`, { flush: true });
}

export function recallOptions(out: string): RememberedOptions | undefined {
  const path = join(out, OPTIONS);
  if (!existsSync(path)) return fromLastCommand(out);
  const text = readText(path);
  try {
    return rememberedSchema.parse(JSON.parse(text));
  } catch {
    throw new GradewrightError(
      `${path} is damaged, or from a newer Gradewright, so the options of the last run are not known. Delete it, and give them all again.`,
    );
  }
}

/** The likeliest comes first. It is certain unless the folder has moved without its export. */
export function whereabouts(
  out: string,
  { folder, export: source }: RememberedOptions,
  { path, fromFolder }: RememberedPlace,
): { paths: string[]; isCertain: boolean } {
  const isCertain = folder === resolve(out) || existsSync(resolve(out, source.fromFolder));
  const near = resolve(out, fromFolder);
  return { paths: [...new Set(isCertain ? [near, path] : [path, near])].filter((each) => existsSync(each)), isCertain };
}

/** The earlier releases kept only a command line, and not the folder in which it was run. */
function fromLastCommand(out: string): RememberedOptions | undefined {
  const record = findRecord(out);
  const words = (record?.command ?? publishedCommand(out) ?? '').match(/(?:'[^']*'|"[^"]*"|\\'|\S)+/g) ?? [];
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args: words.map((word) => word.replace(/'([^']*)'|"([^"]*)"|\\(')/g, '$1$2$3')),
    options: {
      ...{ out: text, gradebook: text, column: text, policy: text, roster: text },
      assignment: { ...text, short: 'a' },
      earlier: { ...text, multiple: true },
    },
    strict: false,
  });
  const given = values as Partial<Record<string, string>> & { earlier?: string[] };
  const source = positionals[positionals.indexOf('class') + 1];
  if (!source || !given.assignment || !given.out) return undefined;
  const leadsBack = !isAbsolute(given.out) && !relative('.', given.out).startsWith('..');
  const then = leadsBack ? resolve(out, relative(given.out, '.')) : '.';
  const place = (path: string): RememberedPlace => placeFor(out, resolve(then, path));
  const file = (name: 'gradebook' | 'roster' | 'policy'): RememberedOptions[typeof name] =>
    given[name] === undefined ? undefined : { ...place(given[name]), content: record?.[name]?.content };
  const assignment = { ...place(given.assignment), named: given.assignment };
  return {
    format: 1,
    export: place(source),
    assignment: { ...assignment, path: record?.assignment.file ?? assignment.path },
    ...{ gradebook: file('gradebook'), roster: file('roster'), policy: file('policy') },
    column: given.column,
    scale: values.scale === true,
    earlier: (given.earlier ?? []).map(place),
  };
}

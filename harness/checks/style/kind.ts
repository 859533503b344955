import { basename } from 'node:path';
import * as z from 'zod';
import { isNotebook } from '../../core/cells.ts';
import { readBytes } from '../../core/files.ts';
import { plural } from '../../core/printable.ts';
import { roundPoints, sourceLine } from '../../core/result.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { FieldProblem } from '../../core/yaml-file.ts';
import type { Language } from '../../languages/language.ts';
import type { Linter, LintFinding } from '../../languages/linter.ts';
import { LANGUAGES } from '../../languages/registry.ts';
import type { SourceText } from '../../syntax/node.ts';
import { defineKind } from '../kind.ts';
import { ownSources } from '../own-sources.ts';
import { identityOf, lint } from './lint.ts';

const MAX_SHOWN = 20;
const LINTERS = new Map(LANGUAGES.flatMap(({ linters = [] }) => linters).map((linter) => [linter.name, linter]));

export const styleKind = defineKind({
  name: 'style',
  fields: {
    style: z.enum([...LINTERS.keys()]).describe("The course's own linter."),
    config: z.string().optional().describe("The linter's settings."),
    perFinding: z.number().positive().optional().describe('The points that each finding costs. The default is 1.'),
  },
  judges: 'source',
  runs: 'nothing',
  uses: ({ config, style }) => ({ paths: config ? [config] : [], linters: [LINTERS.get(style) as Linter] }),
  problems: ({ style, config }, { languages }): FieldProblem[] => {
    const linter = LINTERS.get(style) as Linter;
    const others = languages.filter((language) => !reads(language, linter)).map(({ title }) => title);
    if (others.length > 0)
      return [[['style'], `${style} does not read ${others.join(' or ')}, which the assignment allows.`]];
    return linter.needsConfig && !config
      ? [[['style'], `${style} needs your settings. Name their file under \`config\`.`]]
      : [];
  },
  load: ({ style, config, points, perFinding = 1 }, { languages, resolve }, { sandbox }) => {
    const linter = LINTERS.get(style) as Linter;
    const settings = config === undefined ? undefined : { name: basename(config), bytes: readBytes(resolve(config)) };
    return [
      {
        memo: identityOf(linter),
        judge: async (subject) => {
          const { files } = ownSources(subject, languages);
          if (files.some(({ path }) => isNotebook(path)))
            return {
              status: 'review',
              message: `${style} is not run on a notebook, so a person must judge its style.`,
            };
          const linted = await lint(linter, files, { settings, sandbox, limits: subject.spec.limits });
          if (Array.isArray(linted)) return verdictOn(linted, files, { style, points, perFinding });
          const isBroken = subject.program.compileErrors.length > 0 || linted.namesAFile;
          if (!isBroken) throw new Error(`${style} said: ${linted.complaint}`);
          return { status: 'review', message: `${style} could not read the code, so a person must judge its style.` };
        },
      },
    ];
  },
  packing: {
    packed: (check, move) => ({ ...check, config: check.config && move(check.config) }),
  },
});

function reads({ linters = [] }: Language, linter: Linter): boolean {
  return linters.includes(linter);
}

function verdictOn(
  findings: LintFinding[],
  files: SourceText[],
  { style, points, perFinding }: { style: string; points: number; perFinding: number },
): Verdict {
  if (findings.length === 0) return PASSED;
  const sources = new Map(files.map(({ path, text }) => [path, text]));
  const fatal = findings.find(({ isFatal }) => isFatal);
  if (fatal)
    return {
      status: 'review',
      message: `${style} could not check ${fatal.file}, so a person must judge its style.\n${fatal.file}:${fatal.line}: ${fatal.message}`,
    };
  const shown = findings.slice(0, MAX_SHOWN);
  const lost = Math.min(points, roundPoints(findings.length * perFinding));
  return {
    status: 'failed',
    credit: points > 0 ? 1 - lost / points : 0,
    message: [
      `${style} has ${plural(findings.length, 'finding')}, at ${plural(perFinding, 'point')} each:`,
      ...shown.map(({ file, line, message }) => `${file}:${line}: ${message}`),
      ...(findings.length > shown.length ? [`…and ${findings.length - shown.length} more.`] : []),
    ].join('\n'),
    source: [...new Map(shown.map(({ file, line }) => [`${file} ${line}`, sourceLine(sources, file, line)])).values()],
  };
}

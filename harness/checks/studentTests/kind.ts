import { existsSync } from 'node:fs';
import * as z from 'zod';
import { GradewrightError } from '../../core/errors.ts';
import type { FieldProblem } from '../../core/yaml-file.ts';
import type { Language } from '../../languages/language.ts';
import { pathSchema } from '../fields.ts';
import { defineKind, oneToolchain } from '../kind.ts';
import { judgeOwnTests } from './judge.ts';
import { type Versions, versionsOf, versionsSchema } from './versions.ts';

export const studentTestsKind = defineKind({
  name: 'studentTests',
  fields: {
    studentTests: z
      .string()
      .min(1)
      .describe("The name of the files that hold a student's tests. * stands for any text."),
    faulty: z
      .array(pathSchema)
      .min(1)
      .optional()
      .describe('Files or folders, each a version of your solution with a fault. Without it, the grader plants some.'),
    versions: z
      .union([versionsSchema, z.literal('withheld')])
      .optional()
      .describe('Set in a Gradescope zip: the solution and its faulty versions. A kit has none.'),
  },
  judges: 'testing',
  runs: 'the reference',
  suits: ({ testing }) => testing?.usualImports !== undefined,
  uses: ({ faulty }) => ({ secrets: faulty }),
  problems: ({ faulty = [] }, { resolve, languages }) => [
    ...faulty.flatMap((path, at): FieldProblem[] =>
      existsSync(resolve(path)) ? [] : [[['faulty', at], `there is no file or folder ${path}.`]],
    ),
    ...oneToolchain('studentTests', languages),
  ],
  load: async (check, context, tools) => {
    const solution = check.versions ? undefined : await tools.solution();
    if (!check.versions && !solution)
      throw new GradewrightError(
        `The check ${check.id} runs students' tests on your solution. Put it where "reference" says.`,
      );
    const given = check.versions === 'withheld' ? undefined : check.versions;
    const versions = solution ? await versionsOf(check, solution, context, tools) : given;
    const own = { pattern: check.studentTests, language: context.languages[0] as Language, tools, versions };
    const caveats = versions?.faults.some(({ doubt, shownBy }) => doubt && !shownBy)
      ? [
          `Nothing shows that the faults planted for ${check.id} can be caught, so you will be asked about those that students miss. To avoid that, put tests of your own in the solution, or list "faulty" versions.`,
        ]
      : [];
    return [
      {
        title: check.title ?? 'Your own tests',
        memo: versions,
        caveats,
        judgeWork: (work) => judgeOwnTests(work, own),
      },
    ];
  },
  packing: {
    packed: (check, _move, parts) => ({
      ...check,
      faulty: undefined,
      versions: check.versions ?? (parts[0]?.memo as Versions),
    }),
    inKit: (check) => ({ check: { ...check, faulty: undefined, versions: 'withheld' as const } }),
  },
});

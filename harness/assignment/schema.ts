import * as z from 'zod';
import { commonFields, innerPathSchema, pathSchema, pointsSchema, wordSchema } from '../checks/fields.ts';
import { inputRules } from '../checks/input-rules.ts';
import type { Check } from '../checks/registry.ts';
import { CHECK_KINDS } from '../checks/registry.ts';
import { LANGUAGES } from '../languages/registry.ts';
import { compareSchema, whitespaceSchema } from '../matching/comparison.ts';
import { exportSchema } from '../modules/exports.ts';
import { DEFAULT_LIMITS } from '../sandbox/limits.ts';

/** Gradescope's own default. */
export const GRADESCOPE_MINUTES = 10;

const commands = z.strictObject({
  build: z.array(wordSchema).min(1).optional().describe('Run once. {entry} stands for the submitted file.'),
  run: z.array(wordSchema).min(1).describe('Run for each case, in a folder that holds what the build made.'),
  toolchain: z.array(pathSchema).optional().describe('Folders outside /usr that the sandbox must show.'),
});
const NAMES = LANGUAGES.map(({ name }) => name);
const LANGUAGE_ERROR = `expected ${NAMES.join(', ')}, or the commands as { build: [...], run: [...] }`;
const language = z.union([z.enum(NAMES), commands], LANGUAGE_ERROR);

/** The fields of all kinds together, so that a misspelt one is named. `classify` then tells the kinds apart. */
const anyCheck = commonFields.extend(
  z.object(Object.assign({}, ...CHECK_KINDS.map(({ fields }) => fields)) as Record<never, never>).partial().shape,
);

const method = z.strictObject({
  params: z
    .array(z.string())
    .default([])
    .describe('Types as Java writes them: int, char, String, int[], Scanner, Random.'),
  returns: z.string().default('void'),
  aliases: z.array(z.string()).default([]).describe('Other names that are accepted.'),
});

const limit = z.number().positive().max(1_000_000);

export const assignmentSchema = z.strictObject({
  format: z.literal(1),
  name: z.string().regex(/^[\w][\w.-]*$/, 'expected letters, digits and hyphens'),
  title: z.string().optional(),
  language: z
    .union([language, z.array(z.enum(NAMES)).min(1)], LANGUAGE_ERROR)
    .describe('What students write in. A list allows any of them.'),
  entry: z.string().min(1).optional().describe('The class or file that holds the program. * stands for any text.'),
  ...(Object.assign({}, ...LANGUAGES.map(({ settings }) => settings)) as Record<never, never>),
  points: pointsSchema.optional().describe('The total, which `grade verify` checks.'),
  withheldPoints: pointsSchema.optional().describe('Set in a kit: the points of the checks that it leaves out.'),
  reference: z
    .union([pathSchema, z.strictObject({ path: pathSchema, language })], 'expected a path, or { path, language }')
    .optional()
    .describe('Your solution.'),
  starter: pathSchema.optional().describe('The file or folder that the kit starts students with.'),
  limits: z
    .strictObject(Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, limit.optional()])))
    .optional(),
  whitespace: whitespaceSchema.optional(),
  compare: compareSchema.optional(),
  provided: z
    .array(
      z.union(
        [
          pathSchema,
          z.strictObject({
            path: pathSchema,
            as: innerPathSchema,
            hidden: z.boolean().optional().describe('Left out of the kit, as only hidden checks need it.'),
          }),
        ],
        'expected a path',
      ),
    )
    .optional()
    .describe("Your own classes, headers, jars and data. They replace a student's copy."),
  penalties: z.strictObject({ package: pointsSchema, misnamed: pointsSchema }).partial().optional(),
  methods: z.record(z.string(), method).optional(),
  hints: exportSchema.optional().describe('A function that explains a difference from a transcript.'),
  aptPackages: z
    .array(z.string().regex(/^[a-z0-9][a-z0-9+.-]*$/, 'expected the name of a package'))
    .optional()
    .describe('More packages for Gradescope to install, such as make.'),
  gradescopeMinutes: z
    .number()
    .positive()
    .max(1440)
    .optional()
    .describe(`The autograder's timeout, as set in Gradescope. The default is ${GRADESCOPE_MINUTES}.`),
  explore: z
    .strictObject({
      inputs: inputRules.optional().describe('The input that the handout allows.'),
      functions: z
        .record(z.string(), z.strictObject({ inputs: inputRules.optional() }).nullable(), {
          error: 'write each name on a line of its own, with a colon after it',
        })
        .optional()
        .describe('The functions to explore, each with the arguments that the handout allows.'),
    })
    .optional()
    .describe('What `grade explore` may try.'),
  checks: z.array(anyCheck),
  answers: z
    .array(z.strictObject({ question: wordSchema, choice: wordSchema, text: z.string().optional() }))
    .optional()
    .describe("Answers to the grader's questions. `grade record --answers` copies them from a marks file."),
  goldens: z.array(pathSchema).optional().describe('Transcripts that only the reference must match.'),
  samples: z.array(pathSchema).optional().describe('Files that list sample submissions and their verdicts.'),
});

export type UnsortedCheck = z.infer<typeof anyCheck>;
export type Definition = Omit<z.infer<typeof assignmentSchema>, 'checks'> & { checks: Check[] };

export function assignmentJsonSchema(): object {
  return { title: 'Gradewright assignment', ...z.toJSONSchema(assignmentSchema, { io: 'input', target: 'draft-7' }) };
}

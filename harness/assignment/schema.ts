import * as z from 'zod';
import { LANGUAGES } from '../run/language.ts';
import { DEFAULT_LIMITS } from '../run/limits.ts';

export const SOURCE_RULES = [
  'main-only-calls',
  'methods-call-methods',
  'logic-commented',
  'methods-described',
] as const;
export const CHECK_KINDS = ['transcript', 'method', 'scenario', 'source', 'manual'] as const;

export const CHECK_ID = /^[\w-]+(\.[\w-]+)?$/;

const path = z.string().min(1);
const points = z.number().min(0);
const word = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);
const line = word.refine((text) => !/[\r\n]/.test(text), 'one input is one line');
const exported = z
  .string()
  .regex(/^.+\.m?[jt]s#[\w$.]+$/, 'expected a module and an export, such as ./checks.ts#rollsFairly');

const commands = z.strictObject({
  build: z.array(word).min(1).optional().describe('Run once. {entry} stands for the submitted file.'),
  run: z.array(word).min(1).describe('Run for each case, in a folder that holds what the build made.'),
  toolchain: z.array(path).optional().describe('Folders outside /usr that the sandbox must show.'),
});
const LANGUAGE_ERROR = `expected ${LANGUAGES.join(', ')}, or the commands as { build: [...], run: [...] }`;
const language = z.union([z.enum(LANGUAGES), commands], LANGUAGE_ERROR);

const rule = z.enum(['ignore', 'exact']);
const whitespace = z
  .strictObject({
    lineEnds: rule.describe('CRLF against LF. Ignored by default.'),
    trailingSpaces: rule.describe('Spaces at the end of a line or a prompt. Ignored by default.'),
    finalNewline: rule.describe('Newlines at the very end. Ignored by default.'),
    blankLines: rule.describe('Empty lines. Exact by default.'),
    spacing: z.enum(['exact', 'collapse', 'ignore']).describe('Spaces and tabs within a line. Exact by default.'),
    letterCase: rule.describe('Upper against lower case. Exact by default.'),
  })
  .partial();

export type InputRule =
  string | { int: [number, number] } | { oneOf: string[] } | { repeat: number; inputs: InputRule[] };
const inputRule: z.ZodType<InputRule> = z.lazy(() =>
  z.union(
    [
      line,
      z.strictObject({
        int: z.tuple([z.int(), z.int()]).refine(([low, high]) => low <= high, 'the lower bound comes first'),
      }),
      z.strictObject({ oneOf: z.array(line).min(1) }),
      z.strictObject({ repeat: z.int().min(1).max(200), inputs: z.array(inputRule) }),
    ],
    'expected a line to type, { int: [low, high] }, { oneOf: [...] } or { repeat: n, inputs: [...] }',
  ),
);

const call = z.strictObject({
  args: z
    .array(z.unknown())
    .default([])
    .describe('One for each parameter but a Scanner. A Random is given as its seed.'),
  returns: z.unknown().optional().describe('The value that must come back.'),
  types: z.array(line).optional().describe('Lines to type. The method must read them all and no more.'),
  console: z.string().optional().describe('What the method must print, with typed input marked «30».'),
  optionalOpening: z.string().optional().describe('Text that the method may print first, or leave to main.'),
});

const check = z.strictObject({
  id: z.string().regex(CHECK_ID, 'expected group or group.case, in letters, digits and hyphens'),
  title: z.string().optional(),
  points,
  hint: z.string().optional().describe('Shown when the check fails.'),
  hidden: z.boolean().optional().describe('Left out of the kit. Students see only its score.'),
  needs: z.array(z.string()).optional().describe('Earlier checks. If one fails, this one is skipped.'),
  whitespace: whitespace.optional(),
  transcript: path.optional().describe('A golden that the whole program must match.'),
  inputs: z.array(inputRule).optional().describe('What `grade record` types to make the transcript.'),
  seed: word.optional().describe('Seeds the random inputs. The default is the id.'),
  freeAfter: z.string().optional().describe("After this text in the program's last words, any text will do."),
  method: z.string().optional().describe('The method to call, from `methods`.'),
  calls: z.array(call).min(1).optional(),
  usesScanner: z.boolean().optional().describe('The method must read from the Scanner that it is given.'),
  scenario: exported.optional().describe('A function written against the scenario API.'),
  source: z.enum(SOURCE_RULES).optional().describe('A rule about the syntax tree. Java only.'),
  manual: z.string().optional().describe('What a person is to judge.'),
  file: z
    .string()
    .optional()
    .describe('A file that the manual check needs, such as *.pdf. Without it the check fails.'),
});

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
    .union([language, z.array(z.enum(LANGUAGES)).min(1)], LANGUAGE_ERROR)
    .describe('What students write in. A list allows any of them.'),
  entry: z.string().min(1).describe('The class or file that holds the program. * stands for any text.'),
  points: points.optional().describe('The total, which `grade verify` checks.'),
  withheldPoints: points.optional().describe('Set in a kit: the points of the checks that it leaves out.'),
  reference: z
    .union([path, z.strictObject({ path, language })], 'expected a path, or { path, language }')
    .optional()
    .describe('Your solution.'),
  starter: path.optional().describe('The file or folder that the kit starts students with.'),
  limits: z
    .strictObject(Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, limit.optional()])))
    .optional(),
  whitespace: whitespace.optional(),
  penalties: z.strictObject({ package: points, misnamed: points }).partial().optional(),
  methods: z.record(z.string(), method).optional(),
  hints: exported.optional().describe('A function that explains a difference from a transcript.'),
  aptPackages: z
    .array(z.string().regex(/^[a-z0-9][a-z0-9+.-]*$/, 'expected the name of a package'))
    .optional()
    .describe('More packages for Gradescope to install, such as g++.'),
  checks: z.array(check),
  goldens: z.array(path).optional().describe('Transcripts that only the reference must match.'),
  samples: z.array(path).optional().describe('Files that list sample submissions and their verdicts.'),
});

export type Definition = z.infer<typeof assignmentSchema>;
export type Check = z.infer<typeof check>;
export type Call = z.infer<typeof call>;
export type Whitespace = z.infer<typeof whitespace>;

export function assignmentJsonSchema(): object {
  return { title: 'Gradewright assignment', ...z.toJSONSchema(assignmentSchema, { io: 'input', target: 'draft-7' }) };
}

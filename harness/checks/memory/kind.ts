import * as z from 'zod';
import { Answers } from '../../core/answers.ts';
import { baseName } from '../../core/paths.ts';
import { remembering } from '../../core/remember.ts';
import { addressOf, distinctLines, groupOf, type SourceLine } from '../../core/result.ts';
import { didYouMean } from '../../core/suggest.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { FieldProblem } from '../../core/yaml-file.ts';
import type { Language } from '../../languages/language.ts';
import type { LeakRule } from '../../languages/program.ts';
import { describeEnding } from '../../session/describe-ending.ts';
import type { MemoryFault } from '../../session/session.ts';
import type { CommonFields } from '../fields.ts';
import { type CheckContext, defineKind, type HandedIn, type LoadTools, type Part } from '../kind.ts';
import type { Subject } from '../subject.ts';
import { testerOf } from '../tests/suite.ts';
import { MemoryWatch, type Watching } from './watch.ts';

const WATCHABLE = /^(transcript|cases|examples|tests|scenario)$/;
const NO_SANITIZERS =
  "Memory faults could not be looked for on this machine, so a person will. That needs Linux, and the compiler's sanitizers.";
const MAX_LINES = 2;

type Sibling = CommonFields & { kind: string; command?: unknown; tests?: string };

interface Target {
  check: Sibling;
  parts: Part[];
  leaks: LeakRule;
  /** Where the solution takes the memory that is left over. */
  leaked?: SourceLine;
}

export const memoryKind = defineKind({
  name: 'memory',
  fields: {
    memory: z
      .union([z.string(), z.array(z.string()).min(1)], 'expected the id of a check or a group, or a list of those')
      .describe('The checks or groups whose runs are watched for leaks, overruns and wrong frees.'),
    leaks: z
      .record(z.string(), z.enum(['all', 'unheld', 'none']))
      .optional()
      .describe('Set in a kit: what the reference has freed at the end of each check.'),
  },
  judges: 'behaviour',
  runs: 'other checks',
  suits: ({ signOfAllocation }) => signOfAllocation !== undefined,
  problems: ({ memory }, context) =>
    [memory].flat().flatMap((name): FieldProblem[] => {
      if (checksNamed([name], context).length > 0) return [];
      const ids = context.siblings<Sibling>().map(({ id }) => id);
      const problem = ids.some((id) => id === name || groupOf(id) === name)
        ? `"${name}" has no run that can be watched. Name a transcript, cases, examples, or tests in C++ with no command.`
        : `no check or group is named "${name}".${didYouMean(name, ids)}`;
      return [[['memory'], problem]];
    }),
  load: async ({ id, title = 'No memory faults', memory, leaks }, context, tools) => {
    const targets: Target[] = [];
    for (const check of checksNamed([memory].flat(), context)) {
      const parts = await tools.partsOf(check.id);
      const given = leaks?.[check.id];
      targets.push({ check, parts, ...(given ? { leaks: given } : await leakRuleOf(check, parts, tools)) });
    }
    const caveats = targets
      .filter((target) => target.leaks === 'none')
      .map(
        ({ check, leaked }) =>
          `${id} looks for no leaks in ${check.id}, as ${leaked ? `memory from ${addressOf(leaked)} is left over there. Free it, in your solution or in ${check.id}` : 'your solution is not shown to be free of them there'}.`,
      );
    const memo = Object.fromEntries(targets.map(({ check, leaks }) => [check.id, leaks]));
    return [{ title, memo, caveats, judgeWork: (work) => judge(work, targets) }];
  },
  packing: {
    packed: (check, _move, parts) => ({ ...check, leaks: check.leaks ?? (parts[0]?.memo as typeof check.leaks) }),
    inKit: (check, context, parts, isKept) => {
      const ids = checksNamed([check.memory].flat(), context)
        .map(({ id }) => id)
        .filter(isKept);
      const leaks = Object.fromEntries(Object.entries(parts[0]?.memo as object).filter(([id]) => isKept(id)));
      return ids.length > 0 ? { check: { ...check, memory: ids, leaks } } : {};
    },
  },
});

/** The visible ones first, since only a fault in those can be shown with its run. */
function checksNamed(names: string[], context: CheckContext): Sibling[] {
  const language = context.languages[0] as Language;
  const isBuiltHere = ({ command, tests }: Sibling): boolean =>
    !command && (!tests || testerOf(context.resolve(tests), language) === language);
  return context
    .siblings<Sibling>()
    .filter(
      (check) =>
        WATCHABLE.test(check.kind) &&
        isBuiltHere(check) &&
        (names.includes(check.id) || names.includes(groupOf(check.id))),
    )
    .sort((one, other) => Number(one.hidden ?? false) - Number(other.hidden ?? false));
}

/** What the instructor's own steps leave unfreed is not the student's to free. The reference shows what that is. */
async function leakRuleOf(check: Sibling, parts: Part[], tools: LoadTools): Promise<Pick<Target, 'leaks' | 'leaked'>> {
  if (!parts.some(({ isCall }) => isCall)) return { leaks: 'all' };
  const submission = await tools.solution();
  if (!submission) return { leaks: 'none' };
  let leaked: SourceLine | undefined;
  const program = await tools.reference(check.entry);
  const subject = { submission, program, spec: tools.spec, notes: [], answers: new Answers(), once: remembering() };
  for (const leaks of check.kind === 'examples' ? (['all', 'unheld'] as const) : (['all'] as const)) {
    const watch = await MemoryWatch.of(subject, leaks);
    let isClean = watch !== undefined;
    for (const part of parts) {
      const { fault, trouble } = (await watch?.over(part, check.id)) ?? {};
      isClean &&= !fault?.isLeak && !trouble;
      if (fault?.isLeak) leaked = fault.where[0];
    }
    if (isClean) return { leaks };
  }
  return { leaks: 'none', leaked };
}

async function judge({ subjectOf }: HandedIn, targets: Target[]): Promise<Verdict> {
  const unfinished: Verdict[] = [];
  for (const { check, parts, leaks } of targets) {
    const subject = await subjectOf(check.entry);
    const watch = await MemoryWatch.of(subject, leaks);
    for (const part of parts) {
      const seen = await watch?.over(part, part.id ?? check.id);
      if (!seen || seen.trouble) return { status: 'review', message: NO_SANITIZERS };
      const isHidden = part.hidden ?? check.hidden;
      const own = seen.test
        ? `the test "${seen.test}" of ${check.id}`
        : `the check ${part.isCall ? check.id : (part.id ?? check.id)}`;
      const [place, runs] = isHidden ? ['a hidden check', []] : [own, seen.record ? [seen.record] : []];
      // It was the sanitizer that ended the run, and not the program.
      if (seen.fault)
        return {
          ...faultVerdict(seen.fault, place, subject),
          runs: runs.map((run) => ({ ...run, ending: undefined })),
        };
      if (seen.stop && !unfinished.some(({ status }) => status === 'failed'))
        unfinished.push({ ...(await stopVerdict(seen, parts, place, subject, isHidden)), runs });
    }
  }
  return unfinished.find(({ status }) => status === 'failed') ?? unfinished[0] ?? PASSED;
}

function faultVerdict(
  { message, hint, where, freed }: MemoryFault,
  place: string,
  { program, spec }: Subject,
): Verdict {
  const given = spec.provided.map(({ path }) => baseName(path));
  const own = (lines: SourceLine[]): SourceLine[] =>
    distinctLines(lines.filter(({ file }) => program.sources.has(file) && !given.includes(baseName(file))));
  const [source, [freeing]] = [own(where).slice(0, MAX_LINES), own(freed)];
  const lines = [
    source.length > 0 ? message : `${message} That is outside your own lines, in memory that your code looks after.`,
    ...(source[1] ? [`That line was reached from ${addressOf(source[1])}.`] : []),
    ...(freeing ? [`It was freed at ${addressOf(freeing)}.`] : []),
    `This happens in ${place}.`,
  ];
  return {
    status: 'failed',
    message: lines.join('\n'),
    hint,
    source: distinctLines([...source, ...(freeing ? [freeing] : [])]),
  };
}

/** A run that does not reach its end is not shown to be clean. That is the program's doing only if it fails unwatched too. */
async function stopVerdict(
  { stop }: Watching,
  parts: Part[],
  place: string,
  subject: Subject,
  isHidden: boolean | undefined,
): Promise<Verdict> {
  const why =
    typeof stop === 'object'
      ? describeEnding(stop, 'It', subject.spec.limits)
      : { message: 'It asks for more input than there is.' };
  const { message, ...rest } = isHidden ? { message: '' } : why;
  for (const part of parts) {
    if ((await part.judge?.(subject))?.status !== 'failed') continue;
    return {
      ...rest,
      status: 'failed',
      message: `Memory cannot be checked until ${place} runs to its end. ${message}`.trim(),
    };
  }
  const lead = `Your code passes ${place}, but did not get through it while its memory was watched, so a person will look.`;
  return { ...rest, status: 'review', message: `${lead} ${message}`.trim() };
}

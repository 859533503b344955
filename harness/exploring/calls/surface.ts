import { type ExampleStep, formatExamples } from '../../checks/examples/file.ts';
import type { CommonFields } from '../../checks/fields.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { firstMismatch } from '../../matching/text.ts';
import { isSameValue } from '../../matching/values.ts';
import type { Solution } from '../solution.ts';
import type { Input, Runnable, Surface, TriedInput } from '../surface.ts';
import { improvising, replaying } from '../values/choosers.ts';
import { type Chooser, choiceSlot, type Form, fill, type Picked, slotsIn } from '../values/form.ts';
import { Caller, withOwnVariables } from './caller.ts';

const CONTEXTS = 4;
const JUNK = ['zebra', 'kayak', 'w', 'Jaguars42!'];

/** Steps of code to explore: one call of a function, or the steps of an example. */
export interface CallTarget extends Pick<Surface, 'doubtOf' | 'most'> {
  title: string;
  form: Form;
  opening?: string[];
  messages?: boolean;
  recorded: Input[];
  earlier: Input[];
  reaches?: Set<string>;
  remarks: string[];
  /** The rules of the check that it comes from. */
  own: Pick<CommonFields, 'compare' | 'whitespace'>;
  folder: string;
}

export async function attemptCall(caller: Caller, form: Form, choose: Chooser, program: Runnable): Promise<TriedInput> {
  const picks: Picked[] = [];
  const lines = fill(form, choose, picks).split('\n');
  return { lines, picks, outcome: await caller.call(program, { lines }) };
}

export async function callSurface(target: CallTarget, solution: Solution, comparison: Comparison): Promise<Surface> {
  const { title, form, opening = [], messages, own } = target;
  const caller = new Caller(solution, opening, messages);
  const rules = { ...comparison, ...own.whitespace, ...own.compare };
  const isSameStep = (one: ExampleStep, other: ExampleStep | undefined): boolean =>
    other !== undefined &&
    JSON.stringify(one.throws) === JSON.stringify(other.throws) &&
    (!one.value || (other.value !== undefined && isSameValue(one.value, other.value, rules.tolerance))) &&
    (one.console === undefined || !firstMismatch(one.console, other.console ?? '', rules, true));
  await findKeys(caller, form, solution);
  return {
    ...target,
    kind: 'call',
    attempt: (choose, program) => attemptCall(caller, form, choose, program),
    run: (program, input, chance) => caller.call(program, input, chance),
    replay: (program, inputs) => caller.replay(program, inputs),
    isAlike: ({ steps = [] }, actual) => steps.every((step, at) => isSameStep(step, actual.steps?.[at])),
    show: ({ lines }) => lines.map((line) => line.replace(/;$/, '')).join('; '),
    draft: (id, attempts, folder = target.folder) => {
      const steps = attempts.flatMap(({ lines, outcome }, at) =>
        withOwnVariables(lines, at + 1).map((code, index) => ({
          ...outcome.steps?.[index],
          lead: index === 0 && at > 0 && lines.length > 1 ? [''] : [],
          code,
        })),
      );
      const head = `format: 1\ntitle: ${JSON.stringify(title)}\n${messages ? 'messages: true\n' : ''}---\n`;
      const path = `${folder}/${id}.examples`.replace(/^\.\//, '');
      const file = {
        head,
        messages: messages ?? false,
        steps: [...opening.map((code) => ({ lead: [], code })), ...steps],
        tail: [],
      };
      return {
        path,
        golden: formatExamples(file, solution.program.notation),
        fields: { examples: path, partialCredit: true, ...own },
      };
    },
  };
}

/** A text that matters only when it is one of those in the source is a choice among them. */
async function findKeys(caller: Caller, form: Form, { program, clues }: Solution): Promise<void> {
  const candidates = clues.texts.filter((text) => /^[^\\%{}]{1,20}$/.test(text) && text.trim() === text).slice(0, 30);
  for (const slot of new Set(slotsIn(form))) {
    if (slot.kind !== 'text' || slot.extent === 'line') continue;
    const fits = (text: string): boolean => slot.extent !== 'letter' || text.length === 1;
    const answersTo = async (value: string): Promise<string> => {
      const contexts = Array.from({ length: CONTEXTS }, (_, at): Chooser => {
        const picks: Picked[] = [];
        fill(form, improvising(`keys ${at}`, clues, 'plain'), picks);
        return replaying(picks.map((pick) => (pick.slot === slot ? { ...pick, value } : pick)));
      });
      const attempts = await Promise.all(contexts.map((choose) => attemptCall(caller, form, choose, program)));
      return JSON.stringify(attempts.map(({ outcome }) => (outcome.trouble ? '' : outcome.replies)));
    };
    const junk = (slot.extent === 'letter' ? ['z', 'k', 'w'] : JUNK).filter((text) => !candidates.includes(text));
    const possible = candidates.filter(fits);
    const [others, answers] = await Promise.all([
      Promise.all(junk.map(answersTo)),
      Promise.all(possible.map(answersTo)),
    ]);
    const keys = possible.filter((_, at) => answers[at] !== others[0]);
    const twins = await Promise.all(
      keys.map((key) => answersTo(key.replace(/\p{L}/gu, (letter) => (letter === letter.toLowerCase() ? 'q' : 'Q')))),
    );
    if (
      new Set(others).size > 1 ||
      keys.length < 2 ||
      twins.some((twin, at) => twin !== others[0] && /\p{L}/u.test(keys[at] ?? ''))
    )
      continue;
    const strays = new Map([[junk[0] as string, 'unlisted' as const]]);
    Object.assign(slot, choiceSlot(slot.name, slot.cue, [...new Set([...keys, ...slot.recorded])], { strays }));
  }
}

/** Grades programs that are generators, through the real driver and reader, with no process to start. */
import { wordedGolden } from '../../harness/checks/transcript/worded.ts';
import { Answers } from '../../harness/core/answers.ts';
import { remembering } from '../../harness/core/remember.ts';
import { RunGroup } from '../../harness/wording/run-group.ts';
import { RunGroups } from '../../harness/wording/run-groups.ts';

/** A program prints by `say`, and reads by `yield`. It crashes by throwing. */
function start(program) {
  let [output, line] = ['', undefined];
  const steps = program((text) => (output += text));
  const next = async () => {
    let ending: unknown;
    try {
      if (steps.next(line).done) ending = { kind: 'finished' };
    } catch (error) {
      ending = { kind: 'crash', error: 'ValueError', message: error.message };
    }
    const turn = { output, stdout: output, draws: [], ending };
    output = '';
    return turn;
  };
  const type = (typed) => (line = typed);
  return { next, type, endInput: () => type(undefined), files: () => ({}), close: async () => undefined };
}

export function number(text) {
  if (!/^-?\d+(\.\d+)?$/.test(text?.trim() ?? '')) throw new Error(`not a number: ${text}`);
  return Number(text);
}

async function conversationOf(program, lines) {
  const session = start(program);
  const conversation = [];
  for (const input of lines.map(String)) {
    conversation.push({ output: (await session.next()).output, input });
    session.type(input);
  }
  return [...conversation, { output: (await session.next()).output }];
}

/** Gives a function that grades a program, with one verdict for each of the inputs. */
export async function labOf(reference, inputs, { probes = [], marks = {} } = {}) {
  const caseOf = async (lines, id) => {
    const golden = {
      header: { format: 1, ...marks },
      conversation: await conversationOf(reference, lines),
      before: {},
      after: {},
    };
    return wordedGolden({ id }, golden, { wording: 'free' })[0];
  };
  const cases = await Promise.all(inputs.map((lines, at) => caseOf(lines, `run ${at}`)));
  const runGroup = new RunGroup(
    'lab',
    cases,
    await Promise.all(probes.map((lines, at) => caseOf(lines, `probe ${at}`))),
  );
  const grade = async (student, answers = []) => {
    let started = 0;
    const program = { seesReads: true, start: async () => ++started && start(student) };
    const subject = { program, spec: { limits: {} }, answers: new Answers(answers), once: remembering() };
    const verdicts = [];
    for (const { id } of cases) verdicts.push(await new RunGroups(() => [runGroup]).judge(subject, id));
    return Object.assign(verdicts, { started });
  };
  return Object.assign(grade, { runGroup });
}

export function questionsIn(verdicts) {
  return [...new Map(verdicts.flatMap(({ questions = [] }) => questions).map((each) => [each.id, each])).values()];
}

/** A program that asks for its inputs one by one, and then prints what `print` makes of them. */
export const printing = (count, print) =>
  function* (say) {
    const given = [];
    while (given.length < count) given.push(yield say('Value: '));
    say(`${print(...given.map((each) => (Number.isNaN(Number(each)) ? each : Number(each))))}\n`);
  };

export const outcome = (verdicts) =>
  ['failed', 'review', 'passed'].find((each) => verdicts.some(({ status }) => status === each));

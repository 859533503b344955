/** Makes a surface of each function, and of each file of examples. */
import type { Assignment } from '../../assignment/load.ts';
import type { InputRule } from '../../checks/input-rules.ts';
import { oneToolchain } from '../../checks/kind.ts';
import type { Code, OwnFunction } from '../../syntax/code.ts';
import { outlineOf } from '../../syntax/outline.ts';
import { isExplored } from '../names.ts';
import type { Solution } from '../solution.ts';
import { type Input, type Surface, Unexplorable } from '../surface.ts';
import { slotsIn } from '../values/form.ts';
import { Caller } from './caller.ts';
import { callOf, type Existing, examplesOf, OPENING, scriptTarget } from './existing.ts';
import { calleesOf, chosenFunctions } from './functions.ts';
import { guessTypes, isTyped, typeOfRule } from './guess-types.ts';
import { formOfSamples, type Naming, type Piece, skeletonOf, sourceOf } from './literals.ts';
import { aboutParameter, formOfCall } from './signatures.ts';
import { attemptCall, type CallTarget, callSurface } from './surface.ts';

const MAX_EXAMPLES = 12;

/** `skipped` is told of each that cannot be explored. With `isWholeProgram`, functions are explored only where a check or a rule names them. */
export async function callSurfaces(
  assignment: Assignment,
  solution: Solution,
  isWholeProgram: boolean,
  skipped: (what: string, why: string) => void,
): Promise<Surface[]> {
  const { code } = solution;
  if (!code || !solution.language.spelling) return [];
  const files = examplesOf(assignment, solution.spec.entry);
  const functions = await chosenFunctions(assignment, solution, code, { isWholeProgram, files }, skipped);
  const scripts = files.filter(
    ({ id, steps, hidden }) =>
      !isExplored(id) &&
      !hidden &&
      !steps.every(({ code: step }) => OPENING.test(step) || functions.some((own) => callOf(own, step))),
  );
  const [mixed] = oneToolchain('Examples', assignment.languages);
  if (mixed || !assignment.languages.some(({ toolchainName }) => toolchainName === solution.language.toolchainName)) {
    if (functions.length > 0)
      skipped('Its functions', mixed?.[1] ?? "Examples need a solution in the students' language.");
    return [];
  }
  const naming: Naming = {
    clues: solution.clues,
    argument: (callee, at) => {
      const own = [...code.functions.values()].find(
        ({ name, owner, isConstructor }) => (isConstructor ? owner : name.text) === callee,
      );
      return own
        ? aboutParameter(own, at, descriptionOf(code, own))
        : { name: `argument ${at + 1} of ${callee}`, cue: callee };
    },
  };
  const { explore } = assignment.definition;
  const rulesFor = (name: string): InputRule[] | undefined =>
    explore?.functions?.[name]?.inputs ?? (isWholeProgram ? undefined : explore?.inputs);
  const makers = [
    ...functions.map((own) => ({
      what: own.name.text,
      make: () => functionTarget(solution, own, rulesFor(own.name.text), files, naming),
    })),
    ...scripts.slice(0, MAX_EXAMPLES).map((file) => ({ what: file.id, make: async () => scriptTarget(file, naming) })),
  ];
  for (const { id } of scripts.slice(MAX_EXAMPLES))
    skipped(id, `Only the first ${MAX_EXAMPLES} files of examples are explored.`);
  const surfaces: Surface[] = [];
  for (const { what, make } of makers) {
    try {
      surfaces.push(await callSurface(await make(), solution, assignment.comparison));
    } catch (error) {
      if (!(error instanceof Unexplorable)) throw error;
      skipped(what, error.message);
    }
  }
  return surfaces;
}

/** A text that one of these functions compares something with. */
function comparedText(code: Code, functions: Set<string>): string | undefined {
  return code.nodes.find(
    (node) =>
      node.type === 'string' &&
      node.parent?.children.some(({ type }) => /^([=!]==?|case|in)$/.test(type)) &&
      functions.has(code.functionAround(node)?.name.text ?? '') &&
      !node.parent.text.includes('typeof'),
  )?.text;
}

function descriptionOf(code: Code, own: OwnFunction): string {
  return (
    outlineOf(code).find(({ header, name }) => name === own.name.text && header.line === own.name.line.line)
      ?.description ?? ''
  );
}

async function functionTarget(
  solution: Solution,
  own: OwnFunction,
  rules: InputRule[] | undefined,
  files: Existing[],
  naming: Naming,
): Promise<CallTarget> {
  const code = solution.code as Code;
  const name = own.name.text;
  const callsIn = (steps: string[]): Piece[][] =>
    steps.map((step) => callOf(own, step)).filter((call) => call !== undefined);
  const callsOf = (some: Existing[]): Piece[][] => callsIn(some.flatMap(({ steps }) => steps.map((step) => step.code)));
  const asInputs = (calls: Piece[][]): Input[] => calls.map((pieces) => ({ lines: [sourceOf(pieces)] }));
  const written = files.filter(({ id }) => !isExplored(id));
  const writtenCalls = callsOf(written);
  const model = written.find((file) => callsOf([file]).length > 0);
  const reaches = new Set([name]);
  for (const each of reaches)
    for (const other of code.functions.values())
      if (other.name.text === each) for (const callee of calleesOf(code, other)) reaches.add(callee);
  const target = {
    ...{ title: name, reaches, own: model?.own ?? {}, folder: model?.folder ?? 'examples', messages: model?.messages },
    recorded: asInputs(writtenCalls),
    earlier: asInputs(callsOf(files.filter(({ id }) => isExplored(id)))),
  };
  if (own.parameters.length === 0) throw new Unexplorable('It has no parameters.');

  const description = descriptionOf(code, own);
  const documented = callsIn([...description.matchAll(/>>> (.*)/g)].map(([, step = '']) => step.trim()));
  const samples = writtenCalls.length > 0 ? writtenCalls : documented;
  const declared = solution.spec.methods.find((method) => method.name === name)?.params ?? [];
  const types = own.parameters.map(
    (_, at) =>
      [own.parameterTypes?.[at] ?? '', declared[at] ?? '', typeOfRule(rules?.[at])].find(isTyped) ??
      own.parameterTypes?.[at] ??
      '',
  );
  const hasLengths = solution.language.spelling?.hasBareArrays && types.some((type) => /(?<!char)\[\]$/.test(type));
  if (samples.length > 0 && !rules && !hasLengths) {
    const alike = samples.filter((sample) => skeletonOf(sample) === skeletonOf(samples[0] as Piece[]));
    const form = formOfSamples(alike, naming);
    if (slotsIn(form).length > 0) return { ...target, form, remarks: [] };
  }
  const plan = { own, types, description, rules };
  if (types.every(isTyped)) return { ...target, form: formOfCall(plan, solution), remarks: [] };
  const caller = new Caller(solution);
  const guessed = await guessTypes(plan, solution.clues, (some, choose) =>
    attemptCall(caller, formOfCall({ ...plan, types: some }, solution), choose, solution.program),
  );
  if (!guessed)
    throw new Unexplorable(
      'It worked with no mixture of numbers, texts and lists. Give its parameters types, or write one example of a call.',
    );
  const key = guessed.some((type) => type.includes('str')) ? undefined : comparedText(code, reaches);
  if (key)
    throw new Unexplorable(
      `It looks for ${key}, so it takes texts that the grader cannot guess. Write one example of a call, or give it rules under explore.functions.`,
    );
  const told = guessed.map((type, at) => `${own.parameters[at]}: ${type}`).join(', ');
  return {
    ...target,
    form: formOfCall({ ...plan, types: guessed }, solution),
    remarks: [
      `Its types were guessed, as ${name}(${told}). If that is wrong, write them in, or write one example of a call.`,
    ],
  };
}

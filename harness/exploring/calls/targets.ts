/** Chooses the functions and examples to explore. */
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { Assignment } from '../../assignment/load.ts';
import { readStarter } from '../../assignment/starter.ts';
import { type ExampleFile, readExamples } from '../../checks/examples/file.ts';
import { oneToolchain } from '../../checks/kind.ts';
import { decodeLines } from '../../core/decode.ts';
import { GradewrightError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import type { Code, OwnFunction } from '../../syntax/code.ts';
import { outlineOf } from '../../syntax/outline.ts';
import { isExplored } from '../names.ts';
import type { Solution } from '../solution.ts';
import { type Input, type Surface, Unexplorable } from '../surface.ts';
import { slotsIn } from '../values/form.ts';
import { Caller } from './caller.ts';
import { guessTypes, isTyped, typeOfRule } from './guess-types.ts';
import { formOfSamples, type Naming, type Piece, piecesOf, skeletonOf, sourceOf } from './literals.ts';
import { aboutParameter, formOfCall } from './signatures.ts';
import { attemptCall, type CallTarget, callSurface } from './surface.ts';

const OPENING = /^(import|from|using|def|class|function|struct|typedef|enum|record|interface)\b|^#|require\(/;
const MAX_EXAMPLES = 12;
/** Each repeats all the steps of its file. */
const MAX_VARIANTS = 6;

type Existing = ExampleFile & Pick<CallTarget, 'own' | 'folder'> & { id: string; hidden?: boolean };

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
  const makers = [
    ...functions.map((own) => ({
      what: own.name.text,
      make: () => functionTarget(assignment, solution, own, files, naming),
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

function examplesOf({ definition, resolve, spec }: Assignment, entry: string): Existing[] {
  return definition.checks.flatMap((check) => {
    if (check.kind !== 'examples' || (check.entry ?? spec.entry) !== entry || !existsSync(resolve(check.examples)))
      return [];
    const { id, hidden, compare, whitespace } = check;
    return [
      {
        ...readExamples(resolve(check.examples)),
        id,
        hidden,
        own: { whitespace, compare },
        folder: hidden ? 'examples' : posix.dirname(check.examples),
      },
    ];
  });
}

async function chosenFunctions(
  assignment: Assignment,
  { spec, files: [entryFile] }: Solution,
  code: Code,
  { isWholeProgram, files }: { isWholeProgram: boolean; files: Existing[] },
  skipped: (what: string, why: string) => void,
): Promise<OwnFunction[]> {
  const { explore, checks } = assignment.definition;
  const callable = [...code.functions.values()].filter(
    (own) =>
      !code.functionAround(own.node) &&
      (!own.owner || own.isStatic) &&
      !own.isConstructor &&
      own.name.text !== 'main' &&
      (own.node.file === entryFile || own.isStatic),
  );
  const named = (names: (name: string) => boolean): OwnFunction[] => callable.filter(({ name }) => names(name.text));
  if (explore?.functions) {
    const known = [...code.functions.values()].map(({ name }) => name.text);
    const unknown = Object.keys(explore.functions).find((name) => !known.includes(name));
    if (unknown && new Set(checks.map(({ entry }) => entry)).size < 2)
      throw new GradewrightError(
        `${assignment.file}: explore.functions names ${unknown}, which your solution does not have.${didYouMean(unknown, known)}`,
      );
    return named((name) => Object.hasOwn(explore.functions ?? {}, name));
  }
  const mentions =
    (text: string) =>
    (name: string): boolean =>
      text.split(/[^\p{L}\d_$]+/u).includes(name);
  const isOwn = (check: (typeof checks)[number]): boolean =>
    (check.entry ?? assignment.spec.entry) === spec.entry && !isExplored(check.id);
  const calling = checks.filter((check) => isOwn(check) && /^(examples|tests|method)$/.test(check.kind));
  if (calling.length > 0) {
    const methods = calling.flatMap((check) => (check.kind === 'method' ? check.method : []));
    const aliased = spec.methods
      .filter(({ name, aliases }) => methods.includes(name) && aliases.length > 0)
      .map(({ name }) => name);
    for (const name of aliased) skipped(name, 'It has aliases, and an example can call it by one name only.');
    const isCalled = (name: string): boolean =>
      files.some(({ steps }) =>
        steps.some(({ code: step }) => callable.some((own) => own.name.text === name && callOf(own, step))),
      );
    const inTests = calling.some(({ kind }) => kind === 'tests') ? mentions(spec.instructorCode) : () => false;
    return named((name) => !aliased.includes(name) && (methods.includes(name) || isCalled(name) || inTests(name)));
  }
  if (isWholeProgram) return [];
  const starter = (await readStarter(assignment))?.map(({ bytes }) => decodeLines(bytes)).join('\n') ?? '';
  const inStarter = named(mentions(starter));
  if (inStarter.length > 0) return inStarter;
  // Students need not have the same helpers.
  const isHelper = (own: OwnFunction): boolean =>
    callable.some((other) => other !== own && callsIn(code, other).includes(own.name.text));
  for (const { name } of callable.filter((own) => isHelper(own) && !own.isPrivate))
    skipped(name.text, 'It may be only a helper. If the handout asks for it, list it under explore.functions.');
  return callable.filter((own) => !isHelper(own) && !own.isPrivate);
}

function callsIn(code: Code, { body }: OwnFunction): string[] {
  return body
    .all()
    .flatMap((node) => code.grammar.callOf(node)?.name ?? (node.isName && code.grammar.isScript ? node.text : []));
}

function descriptionOf(code: Code, own: OwnFunction): string {
  return (
    outlineOf(code).find(({ header, name }) => name === own.name.text && header.line === own.name.line.line)
      ?.description ?? ''
  );
}

/** The step as pieces, if it is nothing but a call of this function with literals. */
function callOf({ name, owner, parameters }: OwnFunction, step: string): Piece[] | undefined {
  const pieces = piecesOf(step);
  const group = pieces.find((piece) => piece.kind === 'arguments');
  if (group?.kind !== 'arguments' || group.items.length !== parameters.length) return undefined;
  const [before, after] = [
    sourceOf(pieces.slice(0, pieces.indexOf(group))),
    sourceOf(pieces.slice(pieces.indexOf(group) + 1)),
  ];
  const areLiterals = group.items.every(
    (item) =>
      item.some(({ kind }) => kind !== 'code' && kind !== 'arguments') || /\b(of|asList)\(/.test(sourceOf(item)),
  );
  return [name.text, `${owner}.${name.text}`].includes(before) && /^;?$/.test(after) && areLiterals
    ? pieces
    : undefined;
}

async function functionTarget(
  assignment: Assignment,
  solution: Solution,
  own: OwnFunction,
  files: Existing[],
  naming: Naming,
): Promise<CallTarget> {
  const code = solution.code as Code;
  const name = own.name.text;
  const callsOf = (some: Existing[]): Piece[][] =>
    some.flatMap(({ steps }) =>
      steps.flatMap((step) => [callOf(own, step.code) ?? []].filter(({ length }) => length > 0)),
    );
  const asInputs = (calls: Piece[][]): Input[] => calls.map((pieces) => ({ lines: [sourceOf(pieces)] }));
  const written = files.filter(({ id }) => !isExplored(id));
  const model = written.find((file) => callsOf([file]).length > 0);
  const reaches = new Set([name]);
  for (const each of reaches)
    for (const other of code.functions.values())
      if (other.name.text === each) for (const callee of callsIn(code, other)) reaches.add(callee);
  const target = {
    ...{ title: name, reaches, own: model?.own ?? {}, folder: model?.folder ?? 'examples', messages: model?.messages },
    recorded: asInputs(callsOf(written)),
    earlier: asInputs(callsOf(files.filter(({ id }) => isExplored(id)))),
  };
  if (own.parameters.length === 0) throw new Unexplorable('It has no parameters.');

  const { explore } = assignment.definition;
  const rules = explore?.functions?.[name]?.inputs ?? (solution.spec.isLibrary ? explore?.inputs : undefined);
  const description = descriptionOf(code, own);
  const documented = [...description.matchAll(/>>> (.*)/g)].flatMap(([, step = '']) =>
    [callOf(own, step.trim()) ?? []].filter(({ length }) => length > 0),
  );
  const samples = callsOf(written).length > 0 ? callsOf(written) : documented;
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
  const told = guessed.map((type, at) => `${own.parameters[at]}: ${type}`).join(', ');
  return {
    ...target,
    form: formOfCall({ ...plan, types: guessed }, solution),
    remarks: [
      `Its types were guessed, as ${name}(${told}). If that is wrong, write them in, or write one example of a call.`,
    ],
  };
}

function scriptTarget(file: Existing, naming: Naming): CallTarget {
  const codes = file.steps.map(({ code }) => code);
  const lines = codes.filter((code) => !OPENING.test(code));
  if (file.steps.some(({ console }) => console?.includes('«')))
    throw new Unexplorable('Its examples read from the keyboard.');
  if (lines.some((code) => code.includes('\n'))) throw new Unexplorable('It has a step of several lines.');
  const tied = { ...naming, repeats: new Map() };
  const form = lines.map((code, at) => [at > 0 ? '\n' : '', formOfSamples([piecesOf(code)], tied)]);
  for (const slot of slotsIn(form)) if (slot.kind === 'text') slot.isLabel = true;
  const hasNegatives = file.steps.some((step) => /-\d/.test(JSON.stringify([step.value, step.console])));
  // The steps may rest on something that the solution does not check, as that a withdrawal is covered.
  const doubtOf: CallTarget['doubtOf'] = ({ picks, outcome }) => {
    const texts = picks.filter(({ slot }) => slot.kind === 'text');
    if (texts.some(({ slot, value }) => texts.some((other) => other.slot !== slot && other.value === value)))
      return 'two equal texts where your example has different ones';
    return !hasNegatives &&
      picks.every(({ value }) => !value.startsWith('-')) &&
      /(?<!\w)-\d/.test(outcome.replies.join(' '))
      ? 'a negative answer, which your example never has'
      : undefined;
  };
  if (slotsIn(form).length === 0) throw new Unexplorable('Its steps have no numbers, texts or lists to vary.');
  const { id, title = id, messages, own, folder } = file;
  return {
    title,
    form,
    doubtOf,
    most: MAX_VARIANTS,
    opening: codes.filter((code) => OPENING.test(code)),
    messages,
    own,
    folder,
    recorded: [{ lines }],
    earlier: [],
    remarks: [],
  };
}

import { plural } from '../../core/printable.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { MethodOutline } from '../../syntax/outline.ts';

export const SOURCE_RULES = [
  'main-only-calls',
  'methods-call-methods',
  'logic-commented',
  'methods-described',
] as const;

export const MAX_LINES_SHOWN = 8;
/** A shorter method, or one without a branch or loop, can do without comments inside. */
const SUBSTANTIAL_STATEMENTS = 6;
/** Past this share of the program's statements, main is doing the work itself. */
const MAIN_SHARE = 0.5;
const DESCRIBES_RESULT = /\breturn|\bresult|\boutput|\bgives?\b|\byields?\b|\btrue\b|->|=>/i;
const DESCRIBES_ARGUMENTS = /\b(param(eter)?s?|arg(ument)?s?|inputs?|takes|receives|accepts|given|passed)\b/i;

type Rule = (methods: MethodOutline[]) => Verdict;

/** Each rule passes or fails only what is clear, and leaves the rest to a person with a suggested mark. */
export const RULES: Record<(typeof SOURCE_RULES)[number], Rule> = {
  'main-only-calls': mainOnlyCalls,
  'methods-call-methods': methodsCallMethods,
  'logic-commented': logicCommented,
  'methods-described': methodsDescribed,
};

function mainOnlyCalls(methods: MethodOutline[]): Verdict {
  const main = methods.find(({ isEntryPoint }) => isEntryPoint);
  if (!main) return { status: 'failed', message: 'There is no main method.' };
  const others = methods.filter((method) => method !== main);
  const total = methods.reduce((sum, { statements }) => sum + statements, 0);
  const { logic } = main;
  const source = logic.length > 0 ? logic.slice(0, MAX_LINES_SHOWN).map(({ line }) => line) : [main.header];
  const hint = 'Move each task into a method of its own, and let main only call them.';
  const callsOwn = others.some(({ name }) => main.calls.includes(name) || name === '<init>');
  if (!callsOwn) return { status: 'failed', message: "main calls none of the program's own methods.", hint, source };
  if (total - main.statements < SUBSTANTIAL_STATEMENTS && logic.length === 0) {
    return { status: 'review', message: 'main only calls methods, but they hold next to no code.', credit: 0, source };
  }
  if (logic.length === 0) return PASSED;
  const share = main.statements / total;
  const message = `main branches, loops or calculates in ${plural(logic.length, 'place')}, and holds ${main.statements} of the program's ${total} statements.`;
  if (share > MAIN_SHARE && main.statements > 4 * SUBSTANTIAL_STATEMENTS)
    return { status: 'failed', message, hint, source };
  return { status: 'review', message, hint, source, credit: Math.max(0, Math.min(0.9, 1 - share / MAIN_SHARE)) };
}

function methodsCallMethods(methods: MethodOutline[]): Verdict {
  const names = new Set(methods.map(({ name }) => name));
  const reuses = methods.some(
    ({ isEntryPoint, name, calls }) => !isEntryPoint && calls.some((called) => called !== name && names.has(called)),
  );
  if (reuses) return PASSED;
  return {
    status: 'failed',
    message: "No method but main calls another of the program's methods.",
    hint: 'Put a step that is needed twice in a method, and call that.',
  };
}

function logicCommented(methods: MethodOutline[]): Verdict {
  const isExplained = (method: MethodOutline): boolean => method.innerComments.some(isProse);
  const substantial = methods.filter(
    ({ statements, logic }) => statements >= SUBSTANTIAL_STATEMENTS && logic.length > 0,
  );
  const bare = substantial.filter((method) => !isExplained(method));
  const source = bare.slice(0, MAX_LINES_SHOWN).map(({ header }) => header);
  const hint = 'Inside each method, say in a comment what each step is for.';
  if (!methods.some((method) => isExplained(method) || isProse(method.description))) {
    return { status: 'failed', message: 'No method has a comment.', hint, source };
  }
  if (substantial.length === 0)
    return { status: 'review', message: 'There is too little logic to judge its comments by.' };
  const share = 1 - bare.length / substantial.length;
  if (share >= 0.5) return PASSED;
  const message = `${bare.length} of the ${substantial.length} longer methods have no comment inside.`;
  return { status: 'review', message, hint, source, credit: 0.5 + share };
}

function methodsDescribed(methods: MethodOutline[]): Verdict {
  const isComplete = ({ description, parameters, returnsValue, isEntryPoint }: MethodOutline): boolean => {
    const words = new Set(description.toLowerCase().match(/[\p{L}\p{N}_$]+/gu));
    const namesAll = parameters.every((name) => words.has(name.toLowerCase()));
    const coversArguments =
      isEntryPoint || namesAll || (DESCRIBES_ARGUMENTS.test(description) && !description.includes('@param'));
    return isProse(description) && coversArguments && (!returnsValue || DESCRIBES_RESULT.test(description));
  };
  const judged = methods.length > 1 ? methods.filter(({ isEntryPoint }) => !isEntryPoint) : methods;
  const lacking = judged.filter((method) => !isComplete(method));
  const source = lacking.slice(0, MAX_LINES_SHOWN).map(({ header }) => header);
  const hint = 'Above each method, say what it does, what each argument is, and what it returns.';
  const described = judged.filter(({ description }) => isProse(description)).length;
  if (described === 0) return { status: 'failed', message: 'No method has a description.', hint, source };
  if (methods.length === 1) return { status: 'review', message: 'There is only one method to describe.', source };
  if (lacking.length === 0) return PASSED;
  const message = `${lacking.length} of ${plural(judged.length, 'method')} ${lacking.length === 1 ? 'lacks' : 'lack'} a description, or one that covers the arguments and the result.`;
  return {
    status: 'review',
    message,
    hint,
    source,
    credit: (described + judged.length - lacking.length) / (2 * judged.length),
  };
}

/** Words, and neither switched-off code nor an editor's placeholder. */
function isProse(comment: string): boolean {
  const lines = comment
    .split('\n')
    .filter((line) => !/(\)|\+\+|=.*|^\s*(return|break).*)\s*;\s*$|[{}]\s*$|^\s*TODO\b/.test(line));
  return /\p{L}{2}/u.test(lines.join(' ').replace(/@\w+/g, ''));
}

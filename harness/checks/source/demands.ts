/** Judges `require` and `forbid`. What is plainly there, or plainly not, decides. The rest goes to a person. */
import { distinctLines, type SourceLine } from '../../core/result.ts';
import { PASSED, type Verdict } from '../../core/verdict.ts';
import type { Code } from '../../syntax/code.ts';
import { type Construct, Search } from '../../syntax/constructs.ts';
import { mayBeGivenFunction } from '../../syntax/handles.ts';
import type { Sighting, SyntaxNode } from '../../syntax/node.ts';
import { MAX_LINES_SHOWN } from './rules.ts';

const WORDS: Record<string, string> = {
  loop: 'use a loop',
  for: 'use a for loop',
  while: 'use a while loop',
  'do-while': 'use a do-while loop',
  comprehension: 'use a comprehension',
  recursion: 'use recursion',
  global: 'use a global variable',
};

interface Demands {
  require: Construct[];
  forbid: Construct[];
  in?: string;
}

export function judgeDemands(code: Code, demands: Demands): Verdict {
  const search = Search.of(code, demands.in);
  if (!search) return missing(code, demands.in as string);
  const subject = demands.in ?? 'The program';
  const helpers = demands.in === undefined ? '' : ' The methods that it calls count too.';
  const judge = (construct: Construct, isRequired: boolean): Verdict => {
    if (construct === 'private-fields') return privateFields(search, subject);
    const rule = `${subject} must ${isRequired ? '' : 'not '}${wordsFor(construct)}`;
    // A ban on `sort` is a ban on the library's, and a student may give the name to their own.
    const found = search.find(construct).filter(({ isOwn, doubt }) => isRequired || !isOwn || doubt);
    const sure = found.filter(({ doubt }) => !doubt);
    if (sure.length > 0)
      return isRequired ? PASSED : { status: 'failed', message: `${rule}.${helpers}`, source: linesOf(sure) };
    const doubtful = [...found, ...hidden(search, code, construct)];
    if (doubtful.length > 0)
      return { status: 'review', message: `${rule}. ${doubtful[0]?.doubt}`, source: linesOf(doubtful) };
    return isRequired ? { status: 'failed', message: `${rule}, and does not.` } : PASSED;
  };
  const verdicts = [
    ...demands.require.map((each) => judge(each, true)),
    ...demands.forbid.map((each) => judge(each, false)),
  ];
  const status = (['failed', 'review'] as const).find((each) => verdicts.some((verdict) => verdict.status === each));
  const deciding = verdicts.filter((verdict) => verdict.status === status);
  const source = deciding.flatMap((verdict) => verdict.source ?? []).slice(0, MAX_LINES_SHOWN);
  return status ? { status, message: deciding.map(({ message }) => message).join('\n'), source } : PASSED;
}

function missing({ hasErrors, nodes }: Code, name: string): Verdict {
  const named = nodes.filter((node) => node.isName && node.text === name.split('.').at(-1));
  const review = (message: string, shown: SyntaxNode[]): Verdict => ({
    status: 'review',
    message,
    source: linesOf(shown.map((node) => ({ node }))),
  });
  if (hasErrors && named.length > 0)
    return review(`The code has syntax errors, and the grader could not find all of ${name}.`, named);
  const bound = named.filter(mayBeGivenFunction);
  return bound.length > 0
    ? review(`${name} is a variable, and the grader cannot tell which function it holds.`, bound)
    : { status: 'failed', message: `The program has no function or class named ${name}.` };
}

function privateFields(search: Search, subject: string): Verdict {
  const fields = search.fields();
  const open = fields.filter(({ isPrivate }) => isPrivate === false);
  const shown = open.length > 0 ? open : fields.filter(({ isPrivate }) => !isPrivate);
  const names = [...new Set(shown.map(({ name }) => name.text))].join(', ');
  const source = linesOf(shown.map(({ name }) => ({ node: name })));
  if (fields.length === 0)
    return { status: 'failed', message: `${subject} must keep its data in private fields, and has no fields.` };
  if (open.length > 0) return { status: 'failed', message: `These fields must be private: ${names}.`, source };
  return shown.length > 0
    ? { status: 'review', message: `These fields are private only by their names: ${names}.`, source }
    : PASSED;
}

/** Where a part that is not parsed has a word that the construct would have. */
function hidden(search: Search, code: Code, construct: Construct): Sighting[] {
  const own = [...code.functions.values()].map(({ name }) => name.text);
  const isClue = ({ text }: SyntaxNode): boolean => {
    if (construct === 'recursion') return own.includes(text);
    if (typeof construct === 'string')
      return (construct === 'global' ? /^(global|static)$/ : /^(for|while|do)$/).test(text);
    return 'query' in construct || String(Object.values(construct)).split(/\W+/).includes(text);
  };
  return search.unreadWords().filter(({ node }) => isClue(node));
}

function wordsFor(construct: Construct): string {
  if (typeof construct === 'string') return WORDS[construct] ?? construct;
  if ('query' in construct) return `use ${construct.called ?? `code of the form ${construct.query}`}`;
  if ('call' in construct) return `call ${construct.call}`;
  if ('import' in construct) return `import ${construct.import}`;
  return 'extends' in construct ? `extend ${construct.extends}` : `implement ${construct.implements}`;
}

function linesOf(sightings: Sighting[]): SourceLine[] {
  const lines = sightings.slice(0, 10 * MAX_LINES_SHOWN).map(({ node }) => node.line);
  return distinctLines(lines).slice(0, MAX_LINES_SHOWN);
}

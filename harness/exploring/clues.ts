import type { Code } from '../syntax/code.ts';
import type { SyntaxNode } from '../syntax/node.ts';

const MAX_CONSTANTS = 30;
const NUMBER = /^-?\d+(_\d+)*(\.\d*)?(?=[lLfFdDuU]*$)/;
const TEXT = /^(string|template_string|(string|char|character)_literal|regex_pattern)$/;

/** What the solution's source suggests trying. */
export interface Clues {
  /** Its numbers, those that it compares with first. */
  numbers: number[];
  /** Those that it compares with, or gives a name of their own. */
  compared: number[];
  /** Its pieces of quoted text. */
  texts: string[];
  /** The characters that it names one by one, or in a short run such as "aeiou". */
  characters: string[];
  /** The whole numbers that it divides by. */
  divisors: number[];
  /** It takes a text apart at its spaces. */
  splitsWords: boolean;
  /** The words in its quoted text, in small letters. Absent where the grader cannot read the source. */
  words?: Set<string>;
  source: string;
}

export function cluesIn(code: Code | undefined, source: string): Clues {
  if (!code) {
    const numbers = (source.match(/(?<![\w.])\d+(\.\d+)?/g) ?? []).map(Number);
    return cluesFrom(
      numbers,
      [...source.matchAll(/(["'])((?:(?!\1)[^\\\n]|\\.)*)\1/g)].map(([, , text = '']) => text),
      source,
    );
  }
  const isCompared = ({ parent }: SyntaxNode): boolean =>
    parent?.children.some(({ type }) => /^([<>]=?|[=!]==?|case)$/.test(type)) ?? false;
  // A number that is only given back says nothing of the input.
  const isAnswer = ({ parent, field }: SyntaxNode): boolean =>
    parent?.type === 'return_statement' || /^(consequence|alternative)$/.test(field ?? '');
  const literals = code.nodes.filter(
    (node) => /integer|number|float/.test(node.type) && NUMBER.test(node.text) && !isAnswer(node),
  );
  const numberOf = ({ text, parent }: SyntaxNode): number =>
    Number(NUMBER.exec(text)?.[0].replaceAll('_', '')) * (parent?.text === `-${text}` ? -1 : 1);
  const isNamedLimit = ({ parent }: SyntaxNode): boolean =>
    new RegExp(`[<>]=? ?${/^[A-Z_]+\b/.exec(parent?.text ?? '')?.[0] ?? '\0'}\\b`).test(source);
  const compared = [...new Set(literals.filter((node) => isCompared(node) || isNamedLimit(node)).map(numberOf))];
  const numbers = [
    ...compared,
    ...literals.map(numberOf),
    ...[...source.matchAll(/#define \w+ +(\d+(?:\.\d+)?)/g)].map(([, number]) => Number(number)),
  ];
  const texts = code.nodes
    .filter((node) => node.isNamed && TEXT.test(node.type) && !(node.parent && code.grammar.isDocstring?.(node.parent)))
    .filter((node) => code.grammar.importsOf(node.parent?.parent ?? node).length === 0)
    .map(({ text, type }) => (type === 'regex_pattern' ? text : text.replace(/^\w*(["'`]+)(.*)\1$/s, '$2')));
  // A program also prints the names of an enumeration, and its language's words for true and false.
  const names = source.match(/\b[A-Z]{3,}\b/g) ?? [];
  const nothings = source.match(/(?<=return )(None|null)\b/g) ?? [];
  const words = new Set(
    [...texts, ...names, ...nothings, 'true false'].flatMap((text) =>
      wordsIn(text.replace(/\\\w|%[\d.]*l?\w|\{.*?\}/g, ' ')),
    ),
  );
  return { ...cluesFrom(numbers, texts, source), compared, words };
}

function cluesFrom(numbers: number[], texts: string[], source: string): Clues {
  const runs = texts.filter(
    (text) => /^(.|[^\s%\\{:]{2,12}|\[[^\\\-\]]+\])$/u.test(text) && !/^\p{Lu}?\p{Ll}+\W$|__/u.test(text),
  );
  const isSet = (text: string): boolean => new Set(text).size === text.length;
  return {
    numbers: [...new Set(numbers)].filter((number) => Math.abs(number) <= 1e9).slice(0, MAX_CONSTANTS),
    compared: [],
    texts: [...new Set(texts)],
    divisors: [...source.matchAll(/[\w)\]] ?(?:%|\/\/?)=? ?(\d+)\b(?![.df])/g)].map(([, number]) => Number(number)),
    splitsWords: /\bsplit\b|strtok|stringstream|Tokenizer|isspace|isWhitespace|[=(] ?['"] ['"]\)? ?[)&|:]/.test(source),
    characters: [...new Set(runs.filter(isSet).flatMap((text) => [...text.replace(/^\[(.{3,})\]$/, '$1')]))].slice(
      0,
      30,
    ),
    source,
  };
}

export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** The numbers in a text, with their signs. */
export function signedNumbersIn(text: string): number[] {
  return (text.replace(/(?<=\d),(?=\d{3}\b)/g, '').match(/(?:(?<![\w)])-)?\d+(?:\.\d+)?/g) ?? []).map(Number);
}

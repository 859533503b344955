import type { Limits } from '../sandbox/limits.ts';
import { describeEnding } from '../session/describe-ending.ts';
import type { Ending } from '../session/session.ts';
import { type Clues, wordsIn } from './clues.ts';
import type { Trouble } from './surface.ts';

/** What a calculation gives when it has gone wrong: no number, the end of a type's range, or memory that was never set. */
const NONSENSE =
  /\b(?:nan|inf|infinity|undefined|none|null)\b|(?<![\d.])(?:214748364[78]|922337203685477580[78]|16843010|72340172838076674|\d{40,}|\d(?:\.\d+)?e\+?\d{3})(?!\d)|\uFFFD/gi;

export const UNRUNNABLE = 'unrunnable';

export function troubleOfEnding(ending: Ending, limits: Limits): Trouble {
  const { message, source = [] } = describeEnding(ending, 'It', limits);
  const place = source[0] ? ` (line ${source[0].line} of ${source[0].file})` : '';
  if (ending.kind === 'limit' && /Seconds|output/.test(ending.limit))
    return {
      kind: 'hang',
      message: ending.limit === 'outputKilobytes' ? message : 'It does not end in time.',
      cause: ending.limit,
    };
  if (ending.kind === 'unrunnable') return { kind: 'crash', message, cause: UNRUNNABLE };
  return {
    kind: 'crash',
    message: `${message.replace(/\.$/, '')}${place}.`,
    cause: (ending.kind === 'crash' ? ending.error : ending.kind) + place,
    isOverflow: ending.kind === 'crash' && /overflow/.test(`${ending.error} ${ending.message}`),
  };
}

/** A word that was typed, or that the solution prints on purpose, is no nonsense. */
export function nonsenseIn(output: string, typed: string[], { words }: Clues): Trouble | undefined {
  const given = [...wordsIn(typed.join(' ')), ...typed.flatMap((line) => line.match(/\d+/g) ?? [])];
  const found = output
    .match(NONSENSE)
    ?.find((each) => !given.includes(each.toLowerCase()) && !words?.has(each.toLowerCase()));
  return found === undefined
    ? undefined
    : { kind: 'nonsense', message: `It gives ${found.slice(0, 30)}.`, cause: found.slice(0, 3) };
}

export function unfit(message: string): Trouble {
  return { kind: 'unfit', message, cause: message };
}

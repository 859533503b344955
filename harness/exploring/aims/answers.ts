import { quoted } from '../../core/answers.ts';
import type { Clues } from '../clues.ts';
import { messagesIn } from '../search/answers.ts';
import type { TriedInput } from '../surface.ts';
import { type Aim, aim, WEIGHT } from './aim.ts';

/** Each message of the solution, and each sort of number in it. */
export function answerAims(attempt: TriedInput, clues: Clues): Aim[] {
  const verb = attempt.outcome.steps ? 'gives' : 'prints';
  return attempt.outcome.replies.flatMap((reply) =>
    messagesIn(reply, attempt, clues).flatMap(({ line, message }) => {
      const numbers = line.replace(/(?<=\d),(?=\d{3})/g, '').match(/-?\d+(\.\d+)?/g) ?? [];
      const shown = attempt.outcome.steps ? line : quoted(line);
      const sorts =
        numbers.length > 3
          ? []
          : numbers.flatMap((number, at) =>
              sortsOf(number).map((sort) =>
                aim(WEIGHT.answer, `has ${sort} in its answer`, `${message} ${at} ${sort}`),
              ),
            );
      return [
        aim(WEIGHT.message, `${verb} ${shown}`, `message ${message}`),
        aim(WEIGHT.mixture, `${verb} ${shown}`, `${message} ${Math.min(numbers.length, 4)}`),
        ...sorts,
      ];
    }),
  );
}

/** What a slip in dividing, rounding or formatting would show in. */
function sortsOf(text: string): string[] {
  const [value, decimals = ''] = [Number(text), text.split('.')[1]];
  const isWhole = Number.isInteger(value);
  return [
    value < 0
      ? `a negative ${isWhole ? 'number' : 'fraction'}`
      : value === 0
        ? 'zero'
        : value === 1
          ? 'one'
          : value >= 1000
            ? 'a number above 999'
            : value > 9
              ? 'a number above 9'
              : 'a small number',
    (value === 2 || value === 3) && decimals === '' && (value === 2 ? 'two' : 'three'),
    !isWhole &&
      (/^50*$/.test(decimals)
        ? 'a half'
        : /[6-9]$/.test(decimals)
          ? 'a fraction that ends high'
          : 'a fraction that ends low'),
    decimals.length > 1 && !isWhole && decimals.startsWith('0') && 'a 0 after the point',
    isWhole && decimals !== '' && 'a whole number with decimals',
  ].filter((sort) => sort !== false);
}

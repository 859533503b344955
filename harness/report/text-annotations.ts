/** The parts of the feedback that show what a marker did in the student's code. */
import { plural, printable } from '../core/printable.ts';
import { addressOf, type Result } from '../core/result.ts';
import { type Colours, wrap } from './text-evidence.ts';

export function commentedLineSections({ lineComments = [] }: Result, colours: Colours): string[][] {
  return lineComments.map(({ text, comment, ...place }, at) => [
    ...(at === 0 ? [colours.bold('Comments on your code'), ''] : []),
    `   ${colours.dim(printable(`${addressOf(place)} │`))} ${printable(text)}`,
    ...wrap(`Your instructor: ${comment}`, '   '),
  ]);
}

export function fixSections({ fix }: Result, colours: Colours): string[][] {
  if (!fix) return [];
  const cost = fix.deduction > 0 ? `, for ${plural(fix.deduction, 'point')} off` : '';
  const changes = fix.changes.flatMap(({ file, patch }) =>
    patch
      .split('\n')
      .filter((line) => line !== '')
      .map((line) => `   ${printable(line.replace(/^@@ -(\d+).*/, (_, from) => `${file}, from line ${from}:`))}`),
  );
  return [
    [
      colours.bold(`Your instructor fixed a copy of your program${cost}.`),
      'The results below are for that copy. A line with - was taken out, and one with + was put in.',
      '',
      ...changes,
      ...(fix.comment ? ['', ...wrap(`Your instructor: ${fix.comment}`, '   ')] : []),
    ],
  ];
}

/** A program that takes the solution's keys can come out right without ever printing its menu. */
import { quoted } from '../core/answers.ts';
import { hasWords, shapeOf } from '../matching/lines.ts';
import type { Objection } from '../wording/asker.ts';
import { contentOf, tokensOf } from '../wording/run-text.ts';
import { overlap } from '../wording/words.ts';
import type { Performance, Typed } from './driver.ts';
import { repliesOn } from './screens.ts';
import type { PlayedGames, Table } from './search.ts';
import { type GameOption, isMenuProper } from './steps.ts';

const MAX_SHOWN = 200;

type Choice = Typed & { option: GameOption };

/** The grader may have overlooked a menu, and a handout may not ask for one. So a person is asked, once for each program. */
export function unshownOption({ asker }: Table, { played }: PlayedGames, run: number): Objection[] {
  const choices = played.map(firstBlindChoice);
  const [own, first] = [choices[run], choices.find(Boolean)];
  if (!own || !first) return [];
  const { typed } = played[choices.indexOf(first)] as Performance;
  const upTo = typed.findIndex(({ option }) => option?.menu === first.option.menu);
  // All of it tells one program from another, since a menu may come long before a bare prompt.
  const opening = typed.slice(0, upTo + 1).map(({ screen }) => screen.trim());
  const text = `The reference shows a menu with "${first.option.label}". The program has that option, but the grader does not find it in what is printed: ${quoted(opening.join('\n').slice(-MAX_SHOWN))}. Is that allowed?`;
  return asker.unless(['unshown option', first.option.label, ...opening.map(shapeOf)], text, 'no', {
    expected: `the menu should show the option "${own.option.label}"`,
    got: 'asks for a choice without showing it',
  });
}

function firstBlindChoice({ typed, offers }: Performance): Choice | undefined {
  const wordsOf = (text: string): string[] => contentOf(tokensOf(text));
  return typed.find((each, at): each is Choice => {
    const { option, screen } = each;
    if (!option || !isMenuProper(option.menu) || repliesOn(screen)) return false;
    const listed = offers.get(option.menu)?.pairs.get(option)?.own;
    // "(1/2/3/4)" lists keys, and not what they do.
    if (listed && (hasWords(listed.label) || listed.label !== listed.key || listed.label === option.label))
      return false;
    const printed = typed.slice(0, at + 1).flatMap((earlier) => wordsOf(earlier.screen));
    return overlap(printed, wordsOf(option.label)) === 0;
  });
}

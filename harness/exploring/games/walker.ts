/** Plays a menu program or a game at random, as a person might. */
import type { Take, Typist } from '../../checks/transcript/take.ts';
import { Luck } from '../../core/luck.ts';
import { plainText, questionOf } from '../../matching/lines.ts';
import { numbersIn } from '../../matching/numbers.ts';
import { isPause } from '../../matching/prompts.ts';
import { anyText, isKeyed, optionListsOn, promptIdOn, repliesOn } from '../../playing/screens.ts';
import { isLeaving } from '../../playing/senses.ts';
import { isText } from '../../playing/steps.ts';
import { LARGEST_INTEGER } from '../../session/chance.ts';
import type { MenuOption } from '../../toolkits/menus/listing.ts';

const MAX_LINES = 60;
const LETTERS = 'etaoinsrhldcumfpgwybvkxjqz';
export const SOME_TEXTS = ['green tea', 'bicycle', 'old maps', 'lantern', 'red kite', 'pebbles'];

/** What is known of how a program is played. */
export interface Lore {
  /** What to type at a prompt, by its id. A prompt that is not here gets `usual`. */
  samples: Map<string, string[]>;
  usual: string[];
  /** By the id of a menu's prompt, what has been typed there. Without any, every option is tried. */
  choices: Map<string, string[]>;
  /** The lines that have ended a run. */
  exits: string[];
  /** The ranges that it may draw a secret from. */
  sizes: number[];
}

/** `hints` are the words that only an earlier walk with the same chance printed, such as its secret. */
export function walker(name: string, lore: Lore, hints: string[] = []): Typist {
  const luck = new Luck(name);
  const [length, skill] = [luck.within(3, 12), luck.oneOf([0, 0.15, 0.3, 0.6, 0.9])];
  const menus = new Map<string, MenuOption[]>();
  const texts: string[] = [];
  return (output, take) => {
    const typed = (take.sessions.at(-1) ?? []).flatMap(({ input }) => input ?? []);
    if (typed.length > MAX_LINES) return undefined;
    const [screen, pattern, isTired] = [plainText(output), anyText(texts), typed.length >= length];
    const [id, replies] = [promptIdOn(screen, pattern), repliesOn(screen)];
    if (isPause(questionOf(screen))) return '';
    if (replies) return (isTired ? luck.has(0.3) : luck.has(0.8)) ? replies.yes : replies.no;
    const listed = optionListsOn(screen, pattern).find(
      (list) => isKeyed(list) || (list.length > 2 && list.some(({ label }) => isLeaving(label))),
    );
    if (listed && !lore.samples.has(id)) menus.set(id, listed);
    const keys = lore.choices.get(id) ?? menus.get(id)?.map(({ key }) => key);
    if (keys) {
      const leaving =
        menus
          .get(id)
          ?.filter(({ label }) => isLeaving(label))
          .map(({ key }) => key) ?? [];
      const exits = keys.filter((key) => lore.exits.includes(key) || leaving.includes(key));
      const others = keys.filter((key) => !exits.includes(key));
      return luck.oneOf((isTired && exits.length > 0) || others.length === 0 ? exits : others);
    }
    const samples = lore.samples.get(id) ?? lore.usual;
    const sample = luck.oneOf(samples);
    const isSharp = luck.has(typed.length > 2 * length ? 0.9 : skill);
    if (/^-?[\d.]+$/.test(sample)) return numberLike(samples, isSharp ? secretsOf(take, lore) : [], take, luck);
    if (/^\p{L}$/u.test(sample)) {
      const wanted = [...(hints.at(-1) ?? '')].filter((letter) => !typed.includes(letter));
      if (typed.length > 0 && luck.has(0.12)) return luck.oneOf(typed);
      return isSharp && wanted.length > 0
        ? luck.oneOf(wanted)
        : luck.oneOf([...LETTERS].filter((each) => !typed.includes(each)).concat('z'));
    }
    if (!isText(sample)) return sample;
    const text = luck.oneOf(
      isSharp && hints.length > 0
        ? hints
        : texts.length > 0 && luck.has(0.25)
          ? texts
          : luck.has(0.7)
            ? samples
            : SOME_TEXTS,
    );
    if (!texts.includes(text)) texts.push(text);
    return text;
  };
}

/** What the last draws may have come to, by scaling or by a remainder. */
function secretsOf({ draws }: Take, { sizes }: Lore): number[] {
  return draws.slice(-2).flatMap(({ fraction, size: stated }) =>
    (stated ? [stated] : sizes).flatMap((size) => {
      const offsets = stated ? [fraction * size] : [fraction * size, (fraction * LARGEST_INTEGER) % size];
      return offsets.flatMap((offset) => [0, 1, 1, 1].map((from) => Math.floor(offset) + from));
    }),
  );
}

/** Within the span of the samples, or a number that the program has just shown, such as all of a balance. */
function numberLike(samples: string[], secrets: number[], { sessions, draws }: Take, luck: Luck): string {
  const numbers = samples.map(Number).filter(Number.isFinite);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const typed = sessions.at(-1)?.map(({ input }) => Number(input)) ?? [];
  const untried = secrets.filter((each) => !typed.includes(each) && each >= Math.min(low, 1));
  if (untried.length > 0) return String(luck.oneOf(untried));
  const shown = numbersIn(
    sessions
      .at(-1)
      ?.slice(-3)
      .map(({ output }) => output)
      .join(' ') ?? '',
  ).filter((each) => each > 9);
  if (draws.length === 0 && shown.length > 0 && luck.has(0.15)) return String(luck.oneOf(shown));
  if (draws.length === 0 && luck.has(0.3)) return luck.oneOf(samples);
  // A program may pass over a guess that it has had before.
  const fresh = Array.from({ length: 5 }, () => luck.within(Math.ceil(low), Math.floor(high)));
  return String(fresh.find((each) => draws.length === 0 || !typed.includes(each)) ?? fresh[0]);
}

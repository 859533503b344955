/** Plays a menu program or a game at random, as a person might. */
import type { ReferenceRun, Typist } from '../../checks/transcript/reference-run.ts';
import { Luck } from '../../core/luck.ts';
import { plainText, questionOf } from '../../matching/lines.ts';
import { numbersIn } from '../../matching/numbers.ts';
import { isPause } from '../../matching/prompts.ts';
import { anyText, askingIdOn, isKeyed, optionListsOn, repliesOn } from '../../playing/screens.ts';
import { isLeaving } from '../../playing/senses.ts';
import { ARGUMENT, isText } from '../../playing/steps.ts';
import { LARGEST_INTEGER } from '../../session/chance.ts';
import type { MenuOption } from '../../toolkits/menus/listing.ts';

const MAX_LINES = 60;
export const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';
export const SOME_TEXTS = ['green tea', 'bicycle', 'old maps', 'lantern', 'red kite', 'pebbles'];

/** What is known of how a program is played. */
export interface HowToPlay {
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
export function walker(name: string, howToPlay: HowToPlay, hints: string[] = []): Typist {
  const luck = new Luck(name);
  const [length, skill] = [luck.within(3, 12), luck.oneOf([0, 0.15, 0.3, 0.6, 0.9])];
  const menus = new Map<string, MenuOption[]>();
  const texts: string[] = [];
  let lastId: string | undefined;
  return (output, recording) => {
    const typed = (recording.sessions.at(-1) ?? []).flatMap(({ input }) => input ?? []);
    if (typed.length > MAX_LINES) return undefined;
    const [screen, pattern, isTired] = [plainText(output), anyText(texts), typed.length >= length];
    const [id, replies] = [askingIdOn(screen, pattern), repliesOn(screen)];
    if (isPause(questionOf(screen))) return '';
    if (replies) return (isTired ? luck.has(0.3) : luck.has(0.8)) ? replies.yes : replies.no;
    const listed = optionListsOn(screen, pattern).find(
      (list) =>
        isKeyed(list) || isAsked(list, screen) || (list.length > 2 && list.some(({ label }) => isLeaving(label))),
    );
    if (listed && !howToPlay.samples.has(id)) menus.set(id, listed);
    const keys = howToPlay.choices.get(id) ?? menus.get(id)?.map(({ key }) => key);
    if (keys) {
      lastId = undefined;
      const leaving =
        menus
          .get(id)
          ?.filter(({ label }) => isLeaving(label))
          .map(({ key }) => key) ?? [];
      const exits = keys.filter((key) => howToPlay.exits.includes(key) || leaving.includes(key));
      const others = keys.filter((key) => !exits.includes(key));
      const key = luck.oneOf((isTired && exits.length > 0) || others.length === 0 ? exits : others);
      const takes = howToPlay.choices.has(id)
        ? []
        : (menus
            .get(id)
            ?.find((each) => each.key === key)
            ?.label.match(ARGUMENT) ?? []);
      const values = takes.map((what) =>
        /\b(n|no|num\w*|id|index|qty|quantity|amount|count)\b/i.test(what)
          ? String(luck.within(1, 3))
          : luck.oneOf(SOME_TEXTS),
      );
      texts.push(...values.filter((each) => isText(each) && !texts.includes(each)));
      return [key, ...values].join(' ');
    }
    const samples = howToPlay.samples.get(id) ?? howToPlay.usual;
    const sample = luck.oneOf(samples);
    const isSharp = luck.has(typed.length > 2 * length ? 0.9 : skill);
    if (/^-?[\d.]+$/.test(sample)) {
      // A guess is asked for again and again. An amount is not.
      const isGuess =
        (recording.draws.length > 0 && menus.size + howToPlay.choices.size === 0) ||
        (recording.draws.length > 0 && id === lastId);
      lastId = id;
      return isGuess
        ? guessLike(samples, isSharp ? secretsOf(recording, howToPlay) : [], recording, luck)
        : amountLike(samples, recording, luck);
    }
    if (/^\p{L}$/u.test(sample)) {
      const wanted = [...(hints.at(-1) ?? '')].filter((letter) => !typed.includes(letter));
      if (typed.length > 0 && luck.has(0.07)) return luck.oneOf(typed);
      return isSharp && wanted.length > 0
        ? luck.oneOf(wanted)
        : luck.oneOf([...ALPHABET].filter((each) => !typed.includes(each)).concat('z'));
    }
    if (
      !isText(sample) ||
      (samples.length === 1 && !SOME_TEXTS.includes(sample) && luck.has(howToPlay.choices.size > 0 ? 0.6 : 1))
    )
      return sample;
    const text = luck.oneOf(
      isSharp && hints.length > 0 && menus.size === 0
        ? hints
        : texts.length > 0 && luck.has(0.25)
          ? texts
          : luck.has(0.7)
            ? samples
            : SOME_TEXTS.filter((each) => !each.includes(' ') || samples.some((own) => own.includes(' '))),
    );
    if (!texts.includes(text)) texts.push(text);
    return text;
  };
}

/** Its prompt offers it, as "Heads or tails?" does. */
function isAsked(list: MenuOption[], screen: string): boolean {
  return (
    /\bor\b|\//.test(questionOf(screen)) &&
    list.every(({ key, isGuess }) => !isGuess && questionOf(screen).includes(key) && !/\d/.test(questionOf(screen)))
  );
}

/** What the last draws may have come to, by scaling or by a remainder. */
function secretsOf({ draws }: ReferenceRun, { sizes }: HowToPlay): number[] {
  return draws.slice(-2).flatMap(({ fraction, size: stated }) =>
    (stated ? [stated] : sizes).flatMap((size) => {
      const offsets = stated ? [fraction * size] : [fraction * size, (fraction * LARGEST_INTEGER) % size];
      return offsets.flatMap((offset) => [0, 1, 1, 1].map((from) => Math.floor(offset) + from));
    }),
  );
}

/** A program may pass over a guess that it has had before, so each is new. */
function guessLike(samples: string[], secrets: number[], { sessions }: ReferenceRun, luck: Luck): string {
  const [low, high] = spanOf(samples);
  const typed = sessions.at(-1)?.map(({ input }) => Number(input)) ?? [];
  const untried = secrets.filter((each) => !typed.includes(each) && each >= Math.min(low, 1));
  const fresh = Array.from({ length: 5 }, () => luck.within(low, high));
  return String(untried.length > 0 ? luck.oneOf(untried) : (fresh.find((each) => !typed.includes(each)) ?? fresh[0]));
}

/** Mostly within the span of the samples. Sometimes it is at a limit: nothing, or all that the program has shown. */
function amountLike(samples: string[], { screens, sessions }: ReferenceRun, luck: Luck): string {
  const printed = [...screens, ...(sessions.at(-1) ?? []).map(({ output }) => output)].join(' ');
  const shown = numbersIn(printed)
    .filter((each) => each > 9)
    .slice(-3);
  if (shown.length > 0 && luck.has(0.2))
    return String(Math.round(100 * (luck.oneOf(shown) + luck.oneOf([0, 0, 1]))) / 100);
  if (luck.has(0.1)) return luck.oneOf(['0', '-5']);
  // It may be a place in a list.
  if (shown.length === 0 && luck.has(0.6)) return String(luck.within(1, 3));
  if (luck.has(0.3)) return luck.oneOf(samples);
  return `${luck.within(...spanOf(samples))}${/\d\.\d\d\b/.test(printed) && luck.has(0.3) ? '.25' : ''}`;
}

function spanOf(samples: string[]): [number, number] {
  const numbers = samples.map(Number).filter(Number.isFinite);
  return [Math.ceil(Math.min(...numbers)), Math.max(Math.ceil(Math.min(...numbers)), Math.floor(Math.max(...numbers)))];
}

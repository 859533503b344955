import { kept } from '../../core/remember.ts';
import type { Clues } from '../clues.ts';
import { replaying, touring } from '../values/choosers.ts';
import type { Dialogue, Visit, Walk } from './dialogue.ts';

/** What is typed at a read that has not been studied yet. */
export const GUESS = '3';
const LOOKAHEAD = 24;

/** What followed one line that was typed at one read. */
export interface Reaction {
  line: string;
  walk: Walk;
  /** The reads after it. */
  later: Visit[];
  printed: string;
  /** How many reads it lasted before it broke. */
  lasts: number;
  isEndless: boolean;
}

/** Tries lines at one read of a program, with unremarkable input after them. */
export class ReadProbe {
  readonly visit: Visit;
  readonly dialogue: Dialogue;
  /** Whether some run was spoilt by a later read that is not known yet. */
  wasBlind = false;
  /** What the best line so far lasted. A line that lasts as long is not what broke the run. */
  #longest = 0;
  readonly #known = new Map<string, Promise<Reaction>>();

  constructor(dialogue: Dialogue, visit: Visit) {
    [this.dialogue, this.visit] = [dialogue, visit];
  }

  get clues(): Clues {
    return this.dialogue.solution.clues;
  }

  /** With `isHurried`, each loop after it ends at once. */
  type(line: string, isHurried: boolean = false): Promise<Reaction> {
    return kept(this.#known, `${isHurried} ${line}`, () => this.#run(line, isHurried));
  }

  async typeEach(lines: string[], isHurried: boolean = false): Promise<Reaction[]> {
    const reactions: Reaction[] = [];
    for (const line of lines) reactions.push(await this.type(line, isHurried));
    return reactions;
  }

  /** Called when what is typed after the line has changed. */
  forget(): void {
    this.#known.clear();
    this.#longest = 0;
  }

  survives({ lasts }: Reaction): boolean {
    return lasts > 0 && lasts >= this.#longest;
  }

  async #run(line: string, isHurried: boolean): Promise<Reaction> {
    const lines = [...this.visit.lines, line];
    // The tour of each menu starts again, so that what the line changed comes to light.
    const picks = this.visit.picks.filter(({ slot }) => slot.kind !== 'choice');
    const walk = await this.dialogue.walk(isHurried ? replaying([]) : touring, {
      lines,
      picks,
      guess: GUESS,
      most: lines.length + LOOKAHEAD,
    });
    const { trouble, conversation } = walk.outcome;
    const later = walk.visits.slice(lines.length);
    const isEndless = trouble?.kind === 'unfit';
    const lasts = !trouble || isEndless ? Infinity : later.length;
    if (!isHurried) this.#longest = Math.max(this.#longest, lasts);
    this.wasBlind ||= trouble !== undefined && later.some(({ isKnown }) => !isKnown) && lasts >= this.#longest;
    const printed = conversation
      .slice(lines.length)
      .map(({ output }) => output)
      .join('\0');
    return { line, walk, later, printed, lasts, isEndless };
  }
}

/** Whether two lines have the same effect, but for being printed back. */
export function reactAlike(one: Reaction, other: Reaction): boolean {
  if (one.lasts !== other.lasts) return false;
  if (one.lasts === 0 || one.printed === other.printed) return true;
  const typed = [one.line, other.line].filter(Boolean).sort((first, second) => second.length - first.length);
  const echo = new RegExp(
    `(?<![\\p{L}\\d])(?:${typed.map((line) => line.replace(/\W/g, (sign) => `[\\u{${sign.codePointAt(0)?.toString(16)}}]`)).join('|')})(?![\\p{L}\\d])`,
    'giu',
  );
  // A table pads what it prints back, and may sort it.
  const masked = ({ printed }: Reaction): string =>
    printed.replace(echo, '§').replace(/ +/g, ' ').split('\n').sort().join('\n');
  return masked(one) === masked(other);
}

/** Whether each line is printed back in the same sentence, so that the program makes no difference between their kinds. */
export function printsBackAlike(one: Reaction, other: Reaction): boolean {
  const sentencesOf = ({ printed, line }: Reaction): string[] =>
    printed
      .toLowerCase()
      .split(/[\n\0]/)
      .filter((each) => each.includes(line))
      .map((each) => each.replaceAll(line, '§').replace(/[\d\s]/g, ''));
  const [first] = sentencesOf(one);
  return first !== undefined && sentencesOf(other).includes(first);
}

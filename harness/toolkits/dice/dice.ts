import { remembered } from '../../core/remember.ts';
import { numbersIn } from '../../matching/numbers.ts';

const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const PIP = /[oO0*@#xX●•⬤◉○]/g;

/** How to steer one program's dice, as calibration found. */
export class Dice {
  /** Set when the dice are not fair: a sentence that says how. */
  unfair: string | undefined;
  /** Whether enough was seen to say that they are fair. */
  provenFair = false;
  /** @internal Whether calibration explained every draw. If not, no failure in a round is certain. */
  isCertain = false;
  /** @internal The places in the program that are known to throw dice. */
  sites: string[] = [];
  /** @internal */
  readonly ignoredSites: string[];
  /** @internal The draw that brings each face up. With one die, its faces are the totals. */
  readonly draws: Map<number, number>;
  /** @internal */
  readonly count: number;

  /** @internal */
  constructor(draws: Map<number, number>, count: number, ignoredSites: string[] = []) {
    this.draws = draws;
    this.count = count;
    this.ignoredSites = ignoredSites;
  }

  /** Faces that make a total, or nothing where these dice cannot. They differ from each other if they can. */
  facesFor(total: number): number[] | undefined {
    const faces = [...this.draws.keys()].sort((a, b) => a - b);
    let ways: number[][] = [[]];
    for (let die = 0; die < this.count; die++) ways = ways.flatMap((way) => faces.map((face) => [...way, face]));
    const usual = (way: number[]): number => Number(way.every((face) => face >= 1 && face <= 6));
    const [best] = ways.filter((way) => sum(way) === total).sort((a, b) => usual(b) - usual(a));
    return total % 2 === 1 ? best?.reverse() : best;
  }
}

/** One throw of loaded dice, and what the program made of it. */
export interface Roll {
  faces: number[];
  total: number;
  /** What was printed from this roll until the next, without the menus. */
  text: string;
  showsTotal: boolean;
  /** In digits, words, dice symbols or pips. */
  showsFaces: boolean;
  /** It has a drawing, which may show the faces in a way that the grader cannot read. */
  hasDrawing: boolean;
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, value) => total + value, 0);
}

/** The numbers of a text that could be dice: in digits, words or symbols, and not the 1 of "Die 1". */
export const diceNumbers: (text: string) => readonly number[] = remembered(readDiceNumbers);

function readDiceNumbers(text: string): number[] {
  const inDigits = text
    .replace(
      /\b(die|dice)\s*(#\s*|no\.?\s*)?([12]|one|two)\b(?=\s*([:=]|(?<=\s\s)\d|-+>|is\b|was\b|rolled|shows|landed|came))|#\d+|\$\s*[\d,.]+/gi,
      ' ',
    )
    .replace(/[⚀-⚅]/g, (symbol) => ` ${symbol.charCodeAt(0) - '⚀'.charCodeAt(0) + 1} `)
    .replace(/snake[ -]?eyes/gi, ' 1 1 2 ')
    .replace(/box ?cars/gi, ' 6 6 12 ')
    .replace(/[a-z]+/gi, (word) => String(NUMBER_WORDS.indexOf(word.toLowerCase()) + 1 || word));
  return numbersIn(inDigits.replace(/(?<=\d),(?=\d)/g, ' '));
}

export function readRoll(faces: number[], text: string, diceShown: number): Roll {
  const total = sum(faces);
  const numbers = diceNumbers(text);
  const holds = (wanted: number[]): boolean =>
    wanted.every(
      (face) => numbers.filter((number) => number === face).length >= wanted.filter((other) => other === face).length,
    );
  const drawing = text
    .split('\n')
    .filter((line) => /[|│║[\]]/.test(line) && !/\p{L}{2}|[1-9]/u.test(line.replace(/[oOxX]/g, '')));
  const pips = drawing.join('').match(PIP)?.length;
  // One draw for the total leaves the faces to the program, so any that make it will do.
  const showsSome =
    faces.length < diceShown &&
    numbers.some((face) => face <= 6 && total - face <= 6 && face < total && holds([face, total - face]));
  const showsFaces = faces.length < diceShown ? showsSome : holds(faces);
  return {
    faces,
    total,
    text,
    showsTotal: numbers.includes(total),
    showsFaces: showsFaces || (drawing.length > 1 && pips === total),
    hasDrawing: drawing.length > 1,
  };
}

/** Faces alone confirm a roll only if they stand side by side: two numbers are easily found somewhere in a text. */
export function isConfirmed({ showsTotal, showsFaces, hasDrawing, faces, text }: Roll): boolean {
  const listed = ` ${diceNumbers(text).join(' ')} `;
  return (
    showsTotal ||
    (showsFaces && (hasDrawing || [faces, faces.toReversed()].some((order) => listed.includes(` ${order.join(' ')} `))))
  );
}

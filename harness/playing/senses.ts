/**
 * What the usual words of games and menus point to. They only confirm what play has shown, or raise a question, so a word
 * that is missing here costs a question and never a grade.
 */
import { remembered } from '../core/remember.ts';

export type Sense = 'win' | 'loss' | 'tie' | 'aim higher' | 'aim lower';

/** A faint one is also said of other things, as "Correct!" is of a letter. */
export interface Leaning {
  sense: Sense;
  isFaint?: boolean;
}

const any = (words: string): RegExp =>
  new RegExp(`\\b(${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})\\b`);

const PLAYER = any('you your yours u ur player user human');
const OPPONENT = any('i me my mine computer comp cpu pc bot ai machine robot house dealer opponent');
const DENIAL = /\b(not?|never)\b|n't\b/;
const WINNING = any('wins? won winner victor(y|ies|ious) beats? dub');
const LOSING = any('loses? lost loss(es)? loose loser defeats? defeated game_over');
const TYING = any('ties? tied draws? drew drawn stalemate');
const SUCCESS =
  any(`correct right congrat\\w* got_(it|me) guessed found solved nailed bingo yes yay yep well_done success\\w*
  exactly spot_on survived? saved cracked did_it that'?s_it bullseye nice good great bravo hooray`);
const FAILURE = any(`out_of no_more no_\\w+_left sorry better_luck too_bad fail\\w* hanged dead died used_up ran_out
  unlucky (bad|hard|tough)_luck`);
const [MUCH, LITTLE] = [any('high big large much many above over'), any('low small little few below under')];
const [MORE, LESS] = [any('higher bigger larger greater more up'), any('lower smaller less fewer down')];
const COMMAND = any('go aim try think guess pick');

/** Of a message or of a label. */
export const leaningOf: (text: string) => Leaning | undefined = remembered((text) => {
  const plain = text.toLowerCase().replaceAll('’', "'");
  const direction = /\bgame over\b/.test(plain) ? undefined : directionOf(plain);
  if (direction && /\btoo\b/.test(plain)) return { sense: direction };
  if (TYING.test(plain) || /\b(nobody|no one) wins\b/.test(plain)) return { sense: 'tie' };
  const [win, loss] = [WINNING.exec(plain), LOSING.exec(plain)];
  // "Zorbo wins and you lose" says one thing twice.
  const verb =
    win && loss ? [win, loss].find((each) => /\b(you|u) $/.test(plain.slice(0, each?.index))) : (win ?? loss);
  // To lose a life is not to lose the game.
  if (/\blos[et] (a|an|one|another|no|1) /.test(plain)) return undefined;
  if (verb && !DENIAL.test(plain.slice(Math.max(0, verb.index - 12), verb.index))) {
    const [before, after] = [plain.slice(0, verb.index), plain.slice(verb.index)];
    const subject = PLAYER.test(before) || OPPONENT.test(before) ? before : after;
    const isTheirs = lastAt(subject, OPPONENT) > lastAt(subject, PLAYER);
    // "Rock beats scissors" does not say whose the rock is.
    if (/^beat/.test(verb[0]) && subject !== before) return undefined;
    // Any other name is likely to be the computer's.
    if (verb[0] === 'wins' && subject === after && /\p{L} $/u.test(before) && !PLAYER.test(after))
      return { sense: 'loss', isFaint: true };
    const isBeaten = /^defeated/.test(verb[0]) && OPPONENT.test(after);
    const isWin = (verb === win || isBeaten) !== (isTheirs && !/^(game|defeat|loser)/.test(verb[0]));
    return { sense: isWin ? 'win' : 'loss' };
  }
  if (FAILURE.test(plain) && !/\d+ out of \d/.test(plain)) return { sense: 'loss', isFaint: true };
  if (direction) return { sense: direction };
  return SUCCESS.test(plain) && !DENIAL.test(plain) ? { sense: 'win', isFaint: true } : undefined;
});

/** A score may be labelled only with whose it is, or with a letter. */
export function senseOfLabel(text: string): Sense | undefined {
  const [plain, leaning] = [text.toLowerCase(), leaningOf(text)];
  const initial = ({ w: 'win', l: 'loss', t: 'tie', d: 'tie' } as const)[plain.replace(/\P{L}/gu, '') as 'w'];
  if (/\bwins\b/.test(plain) && !OPPONENT.test(plain)) return 'win';
  if (leaning || initial) return leaning?.isFaint ? undefined : (leaning?.sense ?? initial);
  return OPPONENT.test(plain) ? 'loss' : /^\W*(you|player|user)\W*$/.test(plain) ? 'win' : undefined;
}

function lastAt(text: string, pattern: RegExp): number {
  return [...text.matchAll(new RegExp(pattern, 'g'))].at(-1)?.index ?? -1;
}

/** "Too high" is about the guess, and "Higher" is about the secret, unless it says otherwise. */
function directionOf(text: string): Sense | undefined {
  const [much, little, more, less] = [MUCH, LITTLE, MORE, LESS].map((pattern) => pattern.exec(text));
  const all = [much, little, more, less].flatMap((each) => (each ? [each] : []));
  const found = all.length > 1 ? all.filter(({ index }) => text.slice(0, index).endsWith('too ')) : all;
  const [word] = found;
  if (!word || found.length > 1 || DENIAL.test(text)) return undefined;
  const before = text.slice(0, word.index);
  const isCommand = COMMAND.test(before) && !/\b(your|is|was|you)\b/.test(before);
  const namesGuess = /\b(your|that|that's)\b|\bguess(ed)? (is|was)\b|^\W*\d+ (is|was)/.test(before);
  const isAboutSecret = /\b(my|secret|answer|target)\b|\bthe number\b/.test(before);
  const isAboutGuess = !isAboutSecret && !isCommand && (much || little ? true : namesGuess);
  return Boolean(much ?? more) === (isAboutGuess || /\btoo \W*$/.test(before)) ? 'aim lower' : 'aim higher';
}

/** The verbs of one row do the same in a menu. The first is the one that feedback may use. */
const ACTIONS = [
  'quit exit leave stop end bye goodbye close finish',
  'back return previous log_?out sign_out',
  'add deposit new create insert put pay_in credit top_up',
  'remove withdraw withdrawal delete del rm take erase drop cross cash_out get',
  'show view list display see check print look balance inquiry ls',
].map(any);

/** The row of a label's first verb, or -1. */
export function actionOf(label: string): number {
  const places = ACTIONS.map((pattern) => pattern.exec(label.toLowerCase())?.index ?? Number.POSITIVE_INFINITY);
  return places.findIndex((at) => at === Math.min(...places) && Number.isFinite(at));
}

export function isLeaving(label: string): boolean {
  return ACTIONS[0]?.test(label.toLowerCase()) ?? false;
}

const COUNTED = any('guess(es)? tr(y|ies) attempts? turns? goes shots?');

/** Two labels count the same thing. */
export function countsAlike(one: string, other: string): boolean {
  return [one, other].every((text) => COUNTED.test(text.toLowerCase()));
}

const NUMBERS =
  'zero|no one|first|single|once two|second|twice three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth nine|ninth ten|tenth'
    .split(' ')
    .map(any);

export function spellsNumber(text: string, value: number): boolean {
  return NUMBERS[value]?.test(text.toLowerCase()) ?? false;
}

const VERBS = any(
  'deposit withdraw add remove delete guess roll buy sell transfer search play check list mark bet flip',
);

/** `depositing`, for a label or a prompt that has one of a few verbs. */
export function gerundIn(text: string): string | undefined {
  const verb = VERBS.exec(text.toLowerCase())?.[0];
  return verb && `${verb.replace(/e$/, '').replace(/(?<=transfe|be|fli)[rtp]$/, '$&$&')}ing`;
}

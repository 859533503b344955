/** A form is the pattern of a piece of input: fixed text, and slots that values are picked for. */

interface SlotBase {
  /** What a person calls it: its prompt, or its parameter. Slots that one prompt asks for share it. */
  name: string;
  /** The solution's own words about it. */
  cue: string;
  /** The instructor has said what it allows, so none of its values is in doubt. */
  isGiven?: boolean;
  /** How a value is written in code. */
  spell?(value: string): string;
}

export type Interval = [low: number, high: number];

export interface NumberSlot extends SlotBase {
  kind: 'number';
  /** It says how many of something follow. */
  isCount?: boolean;
  places: number;
  /** It takes fractions, and nothing shows that it is meant to. */
  doubtsFractions?: boolean;
  /** Negative values are meant, though they lie outside `usual`. */
  takesNegatives?: boolean;
  /** No value lies outside these. */
  limits: Interval;
  /** A value outside these is in doubt. */
  usual: Interval;
  /** No experiment may widen `usual`. */
  isSettled?: boolean;
  /** Values at which the solution's answer turns. */
  edges: number[];
  /** Its values in the instructor's own checks. */
  recorded: number[];
}

export interface TextSlot extends SlotBase {
  kind: 'text';
  extent: 'letter' | 'word' | 'line';
  /** It may hold spaces, though no more than its extent is usual. */
  takesSpaces: boolean;
  /** The solution only keeps it and prints it back, as it would a name. */
  isLabel?: boolean;
  /** Given where the solution takes only these characters. */
  alphabet?: string;
  recorded: string[];
}

export interface ChoiceSlot extends SlotBase {
  kind: 'choice';
  keys: string[];
  /** Values beside the keys, each with what is odd about it. */
  strays: Map<string, Oddity>;
  /** It is never typed. It decides whether a loop goes on, and its first key is `MORE`. */
  gate?: 'list' | 'menu';
}

export type InputSlot = NumberSlot | TextSlot | ChoiceSlot;

export type Oddity =
  | 'negative'
  | 'zero'
  | 'low'
  | 'high'
  | 'fraction'
  | 'empty'
  | 'unlisted'
  | 'other case'
  | 'capitals'
  | 'digits'
  | 'punctuation'
  | 'spaces'
  | 'double spaces'
  | 'outer spaces';

export const MORE = '\0more';

export type Form =
  | string
  | InputSlot
  | Form[]
  /** `previous` is the last number that was picked. `alone` follows an only item, as in a tuple of one. */
  | { each: Form; between: string; times: NumberSlot | { again: NumberSlot } | 'previous' | number; alone?: string }
  /** The gate decides how often, within `rounds`. */
  | { loop: Form; gate: ChoiceSlot; rounds: Interval }
  | { by: ChoiceSlot; cases: Map<string, Form> }
  | { whole: Form; withoutLast: string }
  /** The value that this slot got last. */
  | { again: InputSlot };

/** One value that was picked. */
export interface Picked {
  slot: InputSlot;
  value: string;
  /** The line or step that it is part of. */
  line: number;
}

/** `screen` is what the program has printed since its last read. */
export type Chooser = (slot: InputSlot, earlier: Picked[], screen: string) => string;

export const MAX_COUNT = 10;
const WIDEST = 2e9;

export function numberSlot(name: string, cue: string, own: Partial<NumberSlot> = {}): NumberSlot {
  return {
    kind: 'number',
    name,
    cue,
    places: 0,
    limits: [-WIDEST, WIDEST],
    usual: [1, 100],
    edges: [],
    recorded: [],
    ...own,
  };
}

/** The length of a list that is not typed. */
export function lengthSlot(name: string, cue: string, fewest: number): NumberSlot {
  return numberSlot(name, cue, { isCount: true, isSettled: true, limits: [fewest, 30], usual: [1, MAX_COUNT] });
}

export function textSlot(name: string, cue: string, own: Partial<TextSlot> = {}): TextSlot {
  return { kind: 'text', name, cue, extent: 'word', takesSpaces: true, recorded: [], ...own };
}

export function choiceSlot(name: string, cue: string, keys: string[], own: Partial<ChoiceSlot> = {}): ChoiceSlot {
  return { kind: 'choice', name, cue, keys, strays: new Map(), ...own };
}

export function isSlot(form: Form): form is InputSlot {
  return typeof form === 'object' && 'kind' in form;
}

export function isMenuGate(slot: InputSlot): boolean {
  return slot.kind === 'choice' && slot.gate === 'menu';
}

export function slotsIn(form: Form): InputSlot[] {
  if (typeof form === 'string' || 'again' in form) return [];
  if (Array.isArray(form)) return form.flatMap(slotsIn);
  if (isSlot(form)) return [form];
  if ('loop' in form) return [form.gate, ...slotsIn(form.loop)];
  if ('whole' in form) return slotsIn(form.whole);
  if ('by' in form) return [form.by, ...[...form.cases.values()].flatMap(slotsIn)];
  return [...(typeof form.times === 'object' ? slotsIn(form.times) : []), ...slotsIn(form.each)];
}

/** The text of a form. What is picked for it is added to `picks`. */
export function fill(form: Form, choose: Chooser, picks: Picked[], firstLine: number = 0, screen: string = ''): string {
  let line = firstLine;
  const pick = (slot: InputSlot, forced?: string): string => {
    const value = forced ?? choose(slot, picks, screen);
    picks.push({ slot, value, line });
    return value;
  };
  const textOf = (part: Form): string => {
    if (typeof part === 'string') {
      line += part.split('\n').length - 1;
      return part;
    }
    if (Array.isArray(part)) return part.map(textOf).join('');
    if (isSlot(part)) return (part.spell ?? String)(pick(part));
    if ('again' in part)
      return (part.again.spell ?? String)(picks.findLast(({ slot }) => slot === part.again)?.value ?? '0');
    if ('loop' in part) {
      const {
        loop,
        gate,
        rounds: [fewest, most],
      } = part;
      let text = '';
      for (
        let round = 0;
        pick(gate, round < fewest ? MORE : round >= most ? gate.keys[1] : undefined) === MORE;
        round++
      )
        text += textOf(loop);
      return text;
    }
    if ('whole' in part) {
      const text = textOf(part.whole);
      return text.slice(0, Math.max(0, text.length - part.withoutLast.length));
    }
    if ('by' in part) {
      const key = pick(part.by);
      return textOf(part.cases.get(key) ?? key);
    }
    const { each, between, times, alone = '' } = part;
    const previous = (): string | undefined => picks.findLast(({ value }) => /^-?\d+$/.test(value))?.value;
    const count =
      times === 'previous' ? Number(previous() ?? 3) : typeof times === 'number' ? times : Number(textOf(times));
    const items = Array.from({ length: Math.min(count, 200) }, (_, at) => textOf(at > 0 ? [between, each] : each));
    return items.join('') + (items.length === 1 ? alone : '');
  };
  return textOf(form);
}

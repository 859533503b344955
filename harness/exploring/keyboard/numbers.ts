/** Finds how a read takes numbers: whole or not, alone or several on a line, as data or as a count. */
import { asksForCount, asksForWhole } from '../values/cues.ts';
import { choiceSlot, type Form, lengthSlot, MAX_COUNT, type NumberSlot, numberSlot, textSlot } from '../values/form.ts';
import type { Site } from './dialogue.ts';
import { junkBeside, possibleKeys } from './keys.ts';
import { summaryOf, typing } from './play.ts';
import { GUESS, type Reaction, type ReadProbe, reactAlike } from './probe.ts';

const VALUES = ['3', '8', '5', '12', '7', '4'];
/** With one of these, each number is a part of one value, such as a date or a time. */
const JOINERS = ['/', ':', '-', '.'];

/** One number, or nothing if the read refuses that. */
export async function loneNumber(probe: ReadProbe, junk: Reaction): Promise<Site> {
  const { prompt } = probe.visit;
  const [two, three, four] = (await probe.typeEach(['2', '3', '4'], true)).map(({ later, isEndless }) =>
    isEndless ? Number.NaN : later.length,
  ) as [number, number, number];
  if (three > two && four - three === three - two)
    return { form: numberSlot(prompt, prompt, { isCount: true, usual: [1, MAX_COUNT] }), readsPerItem: three - two };
  return { form: numberSlot(prompt, prompt, await fractionsAt(probe, junk, (value) => value)) };
}

/** `within` puts the value in its line. */
async function fractionsAt(
  probe: ReadProbe,
  junk: Reaction,
  within: (value: string) => string,
): Promise<Partial<NumberSlot>> {
  const { language, clues } = probe.dialogue.solution;
  const [whole, half] = (await probe.typeEach([within('3'), within('3.5')])) as [Reaction, Reaction];
  const keepsOn =
    half.later.length === whole.later.length && probe.survives(half) && !(junk.lasts > 0 && reactAlike(half, junk));
  if (!keepsOn || asksForWhole(probe.visit.prompt)) return {};
  // A language that refuses a word would refuse a fraction too, if it wanted none. Another may drop it in silence.
  const refusal = junk.walk.outcome.trouble;
  let isTaken =
    refusal?.kind === 'crash' &&
    !language.signOfFractions &&
    refusal.cause !== (await probe.type(within('0'))).walk.outcome.trouble?.cause;
  for (const value of new Set([
    3,
    ...clues.numbers.filter((each) => Number.isInteger(each) && each > 2).slice(0, 4),
    7,
    8,
  ])) {
    if (isTaken) break;
    const [one, other] = (await probe.typeEach([within(`${value}`), within(`${value}.5`)])) as [Reaction, Reaction];
    isTaken = one.printed !== other.printed && probe.survives(other);
  }
  if (!isTaken) return {};
  const showsDecimals = /(?<![\d.])3\.0/.test(whole.printed);
  return {
    places: /\d\.\d\d\b/.test(whole.printed) && !/(?<![\d.])3\.0\b/.test(whole.printed) ? 2 : 1,
    doubtsFractions: language.signOfFractions?.test(clues.source) === false && !showsDecimals,
  };
}

/** Whether the program would as soon have the line after this one on the same line. */
export async function readsByWord({ dialogue }: ReadProbe, { walk }: Reaction, at: number): Promise<boolean> {
  const { lines, closes } = walk;
  if (at < 0 || at + 1 >= lines.length || dialogue.hasEnough) return false;
  const joined = await dialogue.play(
    dialogue.solution.program,
    typing({ closes, lines: lines.toSpliced(at, 2, `${lines[at]} ${lines[at + 1]}`) }),
  );
  return summaryOf(joined) === summaryOf(walk) && joined.lines.length === lines.length - 1;
}

/** Several numbers on one line, if the read takes them. */
export async function severalNumbers(probe: ReadProbe, junk: Reaction): Promise<Site | undefined> {
  const { prompt, lines } = probe.visit;
  const alone = await probe.type(GUESS);
  const signs = probe.clues.texts.flatMap((text) => text.match(/^[,;/:|-] ?$|(?<=%l?[dif])[,;/:.-](?= ?%)/g) ?? []);
  const inPrompt = [...(prompt.match(/(?<=\w)[/:-](?=\w)/g) ?? []), ...(/comma/i.test(prompt) ? [','] : [])];
  const takesWords = probe.survives(alone) && (await readsByWord(probe, alone, lines.length));
  for (const between of takesWords ? [] : new Set([' ', ...signs, ...inPrompt])) {
    const line = (count: number, last: string = VALUES[count - 1] as string): string =>
      [...VALUES.slice(0, count - 1), last].join(between);
    const takes = async (count: number): Promise<boolean> => {
      const reactions = await probe.typeEach([line(count), line(count, '1'), line(count, '30')]);
      const sound = reactions.filter((each) => probe.survives(each));
      return (
        sound[0] === reactions[0] &&
        sound.length > 0 &&
        !reactAlike(sound[0] as Reaction, junk) &&
        (!probe.survives(alone) || new Set(sound.map(({ printed }) => printed)).size > 1)
      );
    };
    const counts: number[] = [];
    for (const count of [2, 3, 4, 5, 6]) {
      if (await takes(count)) counts.push(count);
      else if (probe.survives(alone) && !reactAlike(alone, junk) && count > 2) break;
    }
    const most = await longestThatMatters(probe, counts, line);
    if (most === undefined) continue;
    const own = async (at: number): Promise<Partial<NumberSlot>> =>
      JOINERS.includes(between)
        ? partOfWhole(prompt, between, at)
        : fractionsAt(probe, junk, (value) => VALUES.slice(0, most).with(at, value).join(between));
    const isList = counts.length > 1 && (most === 6 || (await followsCount(probe, between)));
    if (isList || (most === Number(lines.at(-1)) && (await followsCount(probe, between)))) {
      const times = (await followsCount(probe, between)) ? madeCount(probe) : lengthSlot(prompt, prompt, 1);
      return { form: { each: numberSlot(prompt, prompt, await own(0)), between, times } };
    }
    const fields: Form[] = [];
    for (let at = 0; at < most; at++)
      fields.push(
        at > 0 ? between : '',
        (await wordAmong(probe, (value) => VALUES.slice(0, most).with(at, value).join(between))) ??
          numberSlot(prompt, prompt, await own(at)),
      );
    return { form: fields };
  }
  return undefined;
}

/** A field that takes a number may take anything, as a name does, or be an operator that only some signs mean something to. */
async function wordAmong(probe: ReadProbe, within: (value: string) => string): Promise<Form | undefined> {
  const { prompt } = probe.visit;
  const candidates = possibleKeys(probe, []).filter((key) => !/\d|\s/.test(key));
  const [word = ''] = junkBeside(candidates);
  const [junk, number, other] = (await probe.typeEach([word, '8', '1'].map(within))) as [Reaction, Reaction, Reaction];
  const gist = ({ printed }: Reaction, value: string): string => printed.replaceAll(value, '');
  if (
    !probe.survives(junk) ||
    gist(junk, word).replaceAll('8', '') !== gist(number, '8') ||
    gist(junk, word).replaceAll('1', '') !== gist(other, '1')
  )
    return undefined;
  const reactions = await probe.typeEach(candidates.map(within));
  const keys = candidates.filter(
    (key, at) =>
      probe.survives(reactions[at] as Reaction) &&
      gist(reactions[at] as Reaction, key) !== gist(junk, word).replaceAll(key, ''),
  );
  if (keys.length > 0)
    return choiceSlot(prompt, prompt, keys, {
      strays: new Map([[keys.every(({ length }) => length === 1) ? '?' : word, 'unlisted']]),
    });
  return junk.printed.includes(word) ? textSlot(prompt, prompt, { takesSpaces: false, isLabel: true }) : undefined;
}

/** A program may take more numbers than it looks at. */
async function longestThatMatters(
  probe: ReadProbe,
  counts: number[],
  line: (count: number, last?: string) => string,
): Promise<number | undefined> {
  for (const count of counts.toReversed()) {
    const reactions = await probe.typeEach([line(count), line(count, '1'), line(count, '30')]);
    if (new Set(reactions.map(({ printed }) => printed)).size > 1) return count;
  }
  return counts[0];
}

/** A part of a date keeps to the range that a day and a month share, and to the width that the prompt shows. */
function partOfWhole(prompt: string, between: string, at: number): Partial<NumberSlot> {
  const shown = prompt.split(/[\s()[\]]+/).find((word) => word.split(between).filter(Boolean).length > 1);
  const width = shown?.split(between)[at]?.replace(/\W/g, '').length ?? 1;
  if (width === 4) return { usual: [1900, 2100], limits: [1000, 9999], isSettled: true };
  return {
    usual: between === ':' ? [0, at === 0 ? 23 : 59] : [1, 12],
    limits: [0, 99],
    spell: (value) => value.padStart(width === 2 ? 2 : 1, '0'),
    isSettled: true,
  };
}

function slotBefore({ visit }: ReadProbe): NumberSlot | undefined {
  const last = visit.picks.at(-1);
  return last?.line === visit.lines.length - 1 && last.slot.kind === 'number' && last.slot.places === 0
    ? last.slot
    : undefined;
}

/** Whether the number on the line before says how long this list is, even if the solution does not look. */
async function followsCount(probe: ReadProbe, between: string): Promise<boolean> {
  const before = slotBefore(probe);
  if (!before) return false;
  if (asksForCount(before.cue)) return true;
  const { dialogue, visit } = probe;
  const { walk } = await probe.type(['6', '9', '2', '5'].join(between));
  const [fitting, wrong] = await Promise.all(
    ['4', '6'].map((count) =>
      dialogue.play(
        dialogue.solution.program,
        typing({ ...walk, lines: walk.lines.with(visit.lines.length - 1, count) }),
      ),
    ),
  );
  return (
    fitting !== undefined &&
    wrong !== undefined &&
    !fitting.outcome.trouble &&
    (wrong.outcome.trouble !== undefined || summaryOf(wrong) === summaryOf(fitting))
  );
}

function madeCount(probe: ReadProbe): 'previous' {
  Object.assign(slotBefore(probe) ?? {}, { isCount: true, usual: [1, MAX_COUNT], limits: [0, 30] });
  return 'previous';
}

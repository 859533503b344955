/** Learns what one read takes, by typing things there. */
import { signedNumbersIn } from '../clues.ts';
import { asksForOwnLines, asksForText } from '../values/cues.ts';
import { type ChoiceSlot, choiceSlot, type Form, isSlot, MORE, type NumberSlot, slotsIn } from '../values/form.ts';
import type { Dialogue, Site, Visit } from './dialogue.ts';
import { junkBeside, type Keyed, keysAmong, offeredKeys, possibleKeys } from './keys.ts';
import { loneNumber, readsByWord, severalNumbers } from './numbers.ts';
import { END_OF_INPUT } from './play.ts';
import { GUESS, printsBackAlike, type Reaction, ReadProbe, reactAlike } from './probe.ts';
import { mixedLine, textAt } from './texts.ts';

/** Puts the read's site in the dialogue. Returns whether it is worth studying again when later reads are known. */
export async function study(dialogue: Dialogue, visit: Visit, recorded: string[]): Promise<boolean> {
  const twin = sameAsEarlier(dialogue, visit);
  if (twin) dialogue.sites.set(visit.key, twin);
  if (twin) return false;
  const probe = new ReadProbe(dialogue, visit);
  const candidates = possibleKeys(probe, recorded);
  const site: Site = {
    form: await sampleLine(probe, [
      GUESS,
      ...recorded,
      ...junkBeside(candidates).slice(0, 1),
      ...candidates,
      '3 8',
      '3 8 5',
      'pear 8',
    ]),
  };
  dialogue.sites.set(visit.key, site);
  probe.forget();
  probe.wasBlind = false;
  let sample = await probe.type(site.form as string, true);
  if (sample.isEndless && sample.later.every(({ screen }) => screen.trim() === '')) {
    site.goesOnSilently = true;
    probe.forget();
    sample = await probe.type(site.form as string, true);
  }

  // What a loop has read shows only once it has ended.
  const exits = await exitsOf(probe, sample, candidates);
  if (exits.length > 0)
    site.gate = choiceSlot(visit.prompt, visit.prompt, [MORE, exits[0] as string], { gate: 'list' });
  probe.forget();
  const learnt = await formAt(
    probe,
    candidates.filter((each) => !exits.includes(each)),
    recorded.filter((each) => !exits.includes(each)),
  );
  Object.assign(site, learnt);
  const { form } = site;
  if (isKeyed(form)) site.gate = await menuGate(probe, form, exits);
  else if (isSlot(form) && form.kind === 'number' && exits.filter((exit) => Number(exit) > 0).length > 2) {
    // It asks again until it gets a number that it likes.
    const liked = exits.map(Number).filter(Number.isFinite);
    Object.assign(form, { usual: [Math.min(...liked), Math.max(...liked)], isSettled: true });
    site.gate = undefined;
  } else if (site.gate)
    site.gate.keys = [
      MORE,
      ...exits.filter((exit, at) => at === 0 || (/\p{L}/u.test(exit) && visit.prompt.includes(exit))),
    ];

  const numbers = recorded.filter((line) => !site.gate?.keys.includes(line)).flatMap(signedNumbersIn);
  for (const slot of slotsIn(form)) if (slot.kind === 'number' && slot.recorded.length === 0) slot.recorded = numbers;
  if (visit.silentFor > 0) await placeAmongOthers(probe, site, recorded);
  return probe.wasBlind || (isSlot(form) && form.kind === 'text' && sample.later.some(({ isKnown }) => !isKnown));
}

/** In a counted list with no prompts, a read is like that of the item before. */
function sameAsEarlier({ sites }: Dialogue, { key, silentFor, earlier }: Visit): Site | undefined {
  const count = earlier.findLastIndex((each) => sites.get(each)?.readsPerItem);
  const perItem = sites.get(earlier[count] ?? '')?.readsPerItem ?? 0;
  const twin =
    perItem > 0 && silentFor > 2 && earlier.length - count > 3
      ? earlier.at(earlier.length - count > perItem + 1 && perItem > 2 ? -perItem : -2)
      : undefined;
  return twin === undefined || twin === key ? undefined : sites.get(twin);
}

function isKeyed(form: Form): form is Keyed {
  return typeof form === 'object' && 'by' in form;
}

/** Some line that does not break the program at once, to type while the rest is found out. */
async function sampleLine(probe: ReadProbe, lines: string[]): Promise<string> {
  probe.dialogue.sites.delete(probe.visit.key);
  for (const line of lines) if ((await probe.type(line, true)).lasts > 0) return line;
  return GUESS;
}

/** The lines that end a loop, the one that the prompt names first. They are tried in its second round, as a program may break on an empty list. */
async function exitsOf(probe: ReadProbe, sample: Reaction, candidates: string[]): Promise<string[]> {
  const { key, prompt, screen } = probe.visit;
  const again = sample.isEndless && sample.later.find((visit) => visit.key === key);
  if (!again || sample.later.filter((visit) => visit.key === key).length < 3) return [];
  const second = new ReadProbe(probe.dialogue, again);
  const named = [
    ...signedNumbersIn(prompt),
    ...(screen.match(/\p{L}+/gu) ?? []).filter((word) => candidates.includes(word)),
  ];
  const constants = probe.clues.numbers.slice(0, 12).flatMap((number) => [number, number + 1, number - 1]);
  const leaves = ({ later, lasts }: Reaction): boolean =>
    lasts === Infinity && later.every((visit) => visit.key !== key);
  const lines = [...new Set([...named, -1, 0, ...candidates, ...constants, ''].map(String))];
  // A loop that stops at anything but a number is meant to stop at the end of the input, unless its prompt names a word.
  const stopsAtAny = leaves(await second.type(junkBeside(candidates)[0] as string, true));
  const exits = (
    await second.typeEach(
      lines.filter((line) => !stopsAtAny || /^-?\d+$/.test(line) || named.includes(line)),
      true,
    )
  ).filter(leaves);
  probe.wasBlind ||= second.wasBlind;
  const ended = exits.filter(({ isEndless }) => !isEndless);
  if (exits.length > 0) return (ended.length > 0 ? ended : exits).map(({ line }) => line);
  const isAllKnown = sample.later.every((visit) => visit.isKnown);
  return isAllKnown && leaves(await second.type(END_OF_INPUT, true)) ? [END_OF_INPUT] : [];
}

async function formAt(probe: ReadProbe, candidates: string[], recorded: string[]): Promise<Site> {
  const guess = await probe.type(GUESS);
  for (const offered of offeredKeys(probe.visit).slice(0, 3)) {
    const form = await keysAmong(probe, offered, true);
    if (form) return { form };
  }
  const [first = '', second = '', third = ''] = junkBeside(candidates);
  const words = await probe.typeEach([first, second, third[0] as string]);
  const [junk] = words as [Reaction];
  if (probe.survives(junk)) words.push(await probe.type(`${third.toUpperCase()}s42!`));
  const several = probe.survives(junk) ? await probe.type(`${first} ${second} ${first}`) : junk;
  if (
    several.later.length === junk.later.length &&
    probe.clues.splitsWords &&
    candidates.every((key) => key.length > 1 || !/[-+*]/.test(key))
  )
    words.push(several);
  const isText = words.some((word) => probe.survives(word) && !reactAlike(word, junk));
  const takesNumber = async (): Promise<boolean> =>
    (
      await probe.typeEach(
        ['8', '73', '1', ...probe.clues.numbers.slice(0, 5).map(String)].filter((line) => line !== GUESS),
      )
    ).some((each) => probe.survives(each) && !reactAlike(each, junk));
  const isWordy = recorded.length > 0 && recorded.every((line) => !/\d/.test(line)) && probe.survives(junk);
  const isEchoed = probe.survives(junk) && printsBackAlike(junk, await probe.type('73'));
  if (!isText && !isWordy && !isEchoed) {
    const numbers = await severalNumbers(probe, junk);
    if (numbers) return numbers;
    if (await takesNumber()) return loneNumber(probe, junk);
  }
  const text = probe.survives(junk) || isText ? await textAt(probe, junk, recorded) : undefined;
  if (text && !isText && text.extent !== 'line')
    text.isLabel = junk.later.length > 0 || words.some(({ printed }) => printed !== junk.printed);
  // Later reads get the guess too, so a list that refuses a duplicate would seem to know it.
  const possible = candidates.filter(
    (key) => ((isEchoed && key !== GUESS) || !/^\d+$/.test(key)) && (text?.extent !== 'letter' || key.length === 1),
  );
  const keyed =
    possible.length > 0 && (!isText || text?.extent === 'letter') ? await keysAmong(probe, possible, false) : undefined;
  const isRefusal = !isText && new Set(words.map(({ printed }) => printed)).size === 1;
  const mixed = !keyed && (!text || isRefusal) ? await mixedLine(probe, junk, recorded) : undefined;
  // Where nothing that is typed matters, a number is what every right program can read.
  const { silentFor, prompt } = probe.visit;
  const mayBeNumber = silentFor > 0 || (probe.dialogue.solution.language.ignoresBadNumbers && !asksForText(prompt));
  const isIgnored = !keyed && !mixed && isRefusal && mayBeNumber && junk.printed === guess.printed;
  if (isIgnored && probe.survives(guess)) return loneNumber(probe, junk);
  return { form: keyed ?? mixed ?? text ?? (probe.dialogue.sites.get(probe.visit.key)?.form as Form) };
}

/** Moves the keys that end a menu's loop to a gate of their own. */
async function menuGate(probe: ReadProbe, { by }: Keyed, found: string[]): Promise<ChoiceSlot | undefined> {
  const { key, prompt } = probe.visit;
  const site = probe.dialogue.sites.get(key) as Site;
  const { form } = site;
  // With no way out, a run that comes back here goes on to the end of the probe, and so shows that it loops.
  Object.assign(site, { gate: undefined, form: by.keys[0] });
  probe.forget();
  const reactions = await probe.typeEach(
    by.keys.filter((each) => typeof (form as { cases?: Map<string, Form> }).cases?.get(each) !== 'object'),
    true,
  );
  site.form = form;
  const leaving = reactions
    .filter(
      ({ later, lasts, isEndless }) => lasts === Infinity && !isEndless && later.every((visit) => visit.key !== key),
    )
    .map(({ line }) => line);
  const exits = [...new Set([...leaving, ...found.filter((exit) => exit === END_OF_INPUT || leaving.length === 0)])];
  const staying = by.keys.filter((each) => !exits.includes(each));
  if (exits.length === 0 || staying.length === 0) return undefined;
  by.keys = staying;
  return choiceSlot(prompt, prompt, [MORE, ...exits], { gate: 'menu' });
}

/** A read with no prompt may be one more item of a list, and may belong on the line before. */
async function placeAmongOthers(probe: ReadProbe, site: Site, recorded: string[]): Promise<void> {
  const { visit } = probe;
  const before = visit.picks.findLast(({ line }) => line === visit.lines.length - 1)?.slot;
  const { form } = site;
  const isCount = (slot?: Form): boolean => (slot as NumberSlot | undefined)?.isCount === true;
  const isSame = before && isSlot(form) && before.kind === form.kind && !isCount(before) && !isCount(form);
  if (isSame && visit.picks.some(({ slot }) => isCount(slot))) site.form = before;
  if (site.gate || recorded.length > 0 || asksForOwnLines(visit.prompt) || isCount(before) !== isCount(form)) return;
  const [sample] = await probe.typeEach([isKeyed(form) ? (form.by.keys[0] as string) : GUESS]);
  site.joins = await readsByWord(probe, sample as Reaction, visit.lines.length - 1);
}

/** Finds the keys that a read takes: the options of a menu, a yes or a no, the commands of a little shell. */
import { listsOn } from '../../toolkits/menus/listing.ts';
import { type ChoiceSlot, choiceSlot, type Form, numberSlot, type Oddity, textSlot } from '../values/form.ts';
import type { Site } from './dialogue.ts';
import { type Reaction, ReadProbe, reactAlike } from './probe.ts';

const MAX_CANDIDATES = 40;
const JUNK_WORDS = ['zebra', 'walrus', 'kayak', 'jaguar', 'violet', 'otter', 'gull', 'unicorn', 'heron'];
const ITEM = `["']?([\\p{L}\\d]+|[-+*/%^x])["']?`;
const SERIES = new RegExp(`${ITEM}(?:(?:\\s*[/|]\\s*|,? or |,\\s*)${ITEM})+|\\((?:[-+*/%^] ?){2,}\\)`, 'gu');

export type Keyed = Form & { by: ChoiceSlot };

/** The sets of keys that a screen seems to offer, the likeliest first. */
export function offeredKeys({ screen, prompt, silentFor }: ReadProbe['visit']): string[][] {
  const inPrompt = [...prompt.matchAll(SERIES)].map(([series]) =>
    /^\W+$/.test(series)
      ? [...new Set(series.match(/[-+*/%^]/g))]
      : series.split(/\s*[/|]\s*|,? or |,\s*/).map((item) => item.replace(/["']/g, '')),
  );
  const listed = silentFor > 0 ? [] : listsOn(screen).map((options) => options.map(({ key }) => key));
  return [...listed.filter(([first]) => first?.length === 1), ...inPrompt, ...listed].filter(
    ({ length }) => length > 1,
  );
}

/** Short texts of the source and the prompt, and the instructor's own lines, any of which may be a key. */
export function possibleKeys(probe: ReadProbe, recorded: string[]): string[] {
  const { texts, characters } = probe.clues;
  const own = texts
    .map((text) => text.trim())
    .filter((text) => /^([\p{L}\d][\p{L}\d ]{0,18}|[^\s\\{}%]{1,2}|%)$/u.test(text) && !/ .* /.test(text));
  const quoted = [
    ...probe.visit.screen.matchAll(/["'(]([\p{L}\d]+)["')]|(\p{L}+) to (?:quit|stop|end|exit|finish)/gu),
  ].map(([, word, named = '']) => word ?? named);
  const constants = probe.clues.source.match(/\b[A-Z]{3,12}\b(?=\s*[,}(;])/g) ?? [];
  const all = [
    ...recorded.map((line) => line.split(' ')[0] ?? ''),
    ...offeredKeys(probe.visit).flat(),
    ...quoted,
    ...own,
    ...characters.filter((each) => each !== ' '),
    ...constants,
  ];
  return [...new Set(all)].filter(Boolean).slice(0, MAX_CANDIDATES);
}

/** Words that are no key, even to a program that looks at one letter. */
export function junkBeside(keys: string[]): string[] {
  const initials = keys.map((key) => key[0]?.toLowerCase());
  return [...JUNK_WORDS.filter((word) => !initials.includes(word[0])), ...JUNK_WORDS].slice(0, 3);
}

/** Nothing, unless the program treats all else alike and some of these otherwise. With `areOffered`, one that it treats like all else is a key too. */
export async function keysAmong(
  probe: ReadProbe,
  candidates: string[],
  areOffered: boolean,
): Promise<Keyed | undefined> {
  const isNumbered = candidates.every((key) => /^\d+$/.test(key));
  const isLettered = candidates.every((key) => key.length === 1);
  const past = Math.max(...candidates.map(Number)) + 1;
  const words = junkBeside(candidates).map((word) => (isLettered ? (word[0] as string) : word));
  const inCapitals = candidates.every((key) => key === key.toUpperCase());
  const junk = await probe.typeEach(
    isNumbered
      ? [`${past}`, `${past + 70}`]
      : words.slice(0, 2).map((word) => (inCapitals ? word.toUpperCase() : word)),
  );
  const [other, another] = junk as [Reaction, Reaction];
  if (!reactAlike(other, another)) return undefined;

  const { prompt } = probe.visit;
  const cases = new Map<string, Form>();
  const plain: string[] = [];
  for (const key of candidates) {
    const form = await commandForm(probe, key, other);
    if (form) cases.set(key, form);
    else if (areOffered && probe.survives(await probe.type(key))) plain.push(key);
  }
  if (!areOffered && cases.size > 0 && other.later.length > 0)
    await addSilentCommands(probe, candidates, cases, other.line);
  // An `else` can stand for one of the keys that are offered, and not for several.
  if (
    cases.size === 0 ||
    (areOffered && cases.size + plain.length < 2) ||
    (plain.length > 1 && plain.length >= cases.size) ||
    (!areOffered && !(await areExact(probe, [...cases.keys()], other)))
  )
    return undefined;
  const all = candidates.filter((key) => cases.has(key) || plain.includes(key));
  const keys = all.filter(
    (key, at) => all.findIndex((each) => each.toLowerCase() === key.toLowerCase()) === at || areOffered,
  );
  const strays = new Map<string, Oddity>();
  if (probe.survives(other))
    for (const line of [other.line, ...(isNumbered && !keys.includes('0') ? ['0'] : [])]) strays.set(line, 'unlisted');
  for (const key of keys) {
    const twin = key === key.toLowerCase() ? key.toUpperCase() : key.toLowerCase();
    if (cases.get(key) === key && !keys.includes(twin) && reactAlike(await probe.type(twin), await probe.type(key)))
      strays.set(twin, 'other case');
  }
  return { by: choiceSlot(prompt, prompt, keys, { strays }), cases };
}

/** A command may print nothing, and show only in what a later one prints. */
async function addSilentCommands(
  { dialogue, visit }: ReadProbe,
  candidates: string[],
  cases: Map<string, Form>,
  junk: string,
): Promise<void> {
  const site = dialogue.sites.get(visit.key) as Site;
  const { form } = site;
  site.form = { by: choiceSlot(visit.prompt, '', [...cases.keys()]), cases };
  const probe = new ReadProbe(dialogue, visit);
  for (const key of candidates.filter((each) => !cases.has(each))) {
    const found = await commandForm(probe, key, await probe.type(junk));
    if (found) cases.set(key, found);
  }
  site.form = form;
}

/** A text that merely has the right length, or the right kinds of character, is no key. */
async function areExact(probe: ReadProbe, keys: string[], junk: Reaction): Promise<boolean> {
  const longest = keys.reduce((best, key) => (key.length > best.length ? key : best));
  const twin = longest
    .replace(/\p{Ll}/gu, junk.line[0]?.toLowerCase() ?? 'z')
    .replace(/\p{Lu}/gu, junk.line[0]?.toUpperCase() ?? 'Z');
  return twin === longest || reactAlike(await probe.type(twin), junk);
}

/** A key by itself, or with what it needs after it on its line. Nothing, where it is no key. */
async function commandForm(probe: ReadProbe, key: string, junk: Reaction): Promise<Form | undefined> {
  const bare = await probe.type(key);
  const isKey = !reactAlike(bare, junk) && probe.survives(bare);
  if (!/^\p{L}{2,}$/u.test(key) || (isKey && bare.later[0]?.key !== probe.visit.key) || junk.later.length === 0)
    return isKey ? key : undefined;
  const name = `${probe.visit.prompt} ${key}`.trim();
  const after = (ending: string): Promise<Reaction> => probe.type(`${key} ${ending}`);
  const takes = async (ending: string): Promise<boolean> => {
    const reaction = await after(ending);
    return (
      probe.survives(reaction) &&
      !reactAlike(reaction, bare) &&
      !reactAlike(reaction, await probe.type(`${junk.line} ${ending}`))
    );
  };
  const minds = async (one: string, other: string): Promise<boolean> => {
    const reactions = [await after(one), await after(other)];
    return reactions.every((each) => probe.survives(each)) && reactions[0]?.printed !== reactions[1]?.printed;
  };
  for (const samples of [['pear'], ['3'], ['pear', '3'], ['3', '8']]) {
    const line = samples.join(' ');
    // It may refuse a word politely, and always in the same way.
    const wantsNumber =
      samples[0] === 'pear' &&
      !(await minds(line, line.replace('pear', 'fig'))) &&
      (await minds(line.replace('pear', '3'), line.replace('pear', '1')));
    if (wantsNumber || !(await takes(line))) continue;
    const all =
      samples.length === 1 && (await minds(`${line} 8`, `${line} 1`)) && !(await minds(`${line} fig`, `${line} oat`))
        ? [line, '8']
        : samples;
    return [
      key,
      ...all.flatMap((sample) => [
        ' ',
        sample === 'pear' ? textSlot(name, name, { takesSpaces: false, isLabel: true }) : numberSlot(name, name),
      ]),
    ];
  }
  return isKey ? key : undefined;
}

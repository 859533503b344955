/** Finds how a read takes text, and the lines that are neither plain text nor plain numbers. */
import { asksForLetter, asksForLine } from '../values/cues.ts';
import { choiceSlot, type Form, numberSlot, type TextSlot, textSlot } from '../values/form.ts';
import { readsByWord } from './numbers.ts';
import { type Reaction, type ReadProbe, reactAlike } from './probe.ts';

export async function textAt(probe: ReadProbe, word: Reaction, recorded: string[]): Promise<TextSlot> {
  const { prompt, lines } = probe.visit;
  const [letter, two, first, runOn] = (await probe.typeEach([word.line[0] as string, 'red fox', 'red', 'redsfox'])) as [
    Reaction,
    Reaction,
    Reaction,
    Reaction,
  ];
  const readsLetter = probe.survives(letter) && (!probe.survives(word) || letter.later.length !== word.later.length);
  if (readsLetter || (asksForLetter(prompt) && !asksForLine(prompt)))
    return textSlot(prompt, prompt, { extent: 'letter', takesSpaces: false, recorded });
  const isCut = two.printed === first.printed && two.printed !== runOn.printed;
  const takesSpaces =
    probe.survives(two) &&
    two.later.length === word.later.length &&
    !isCut &&
    !(await readsByWord(probe, word, lines.length));
  const gist = ({ printed }: Reaction): string => printed.toLowerCase().replaceAll(/\s/g, 's');
  const minds = gist(two) !== gist(runOn) && probe.clues.splitsWords;
  const isLine = takesSpaces && (asksForLine(prompt) || minds || recorded.some((line) => line.includes(' ')));
  return textSlot(prompt, prompt, { extent: isLine ? 'line' : 'word', takesSpaces, recorded });
}

/** Tries the instructor's own lines and some usual mixtures, and makes a form of those that the read takes. */
export async function mixedLine(probe: ReadProbe, junk: Reaction, recorded: string[]): Promise<Form | undefined> {
  const { prompt } = probe.visit;
  const { texts, characters } = probe.clues;
  const signs = [...new Set([...texts, ...characters])].filter((text) => /^([^\w\s]{1,2}|x)$/.test(text));
  const units = [...new Set([...texts, ...characters])].filter((text) => /^\p{L}{1,6}$/u.test(text));
  const examples = prompt.match(/(?<=(e\.g\.|example|like|such as)[:,]? ["']?)[^)"']+/i)?.slice(0, 1) ?? [];
  const families = [
    [...recorded, ...examples],
    signs.map((sign) => `8 ${sign} 3`),
    ...[' ', ',', ':'].flatMap((between) =>
      [
        ['pear', '8'],
        ['pear', '8', '3'],
        ['8', 'pear'],
        ['pear', 'fig'],
        ['pear', 'fig', '8'],
      ].map((parts) => [parts.join(between)]),
    ),
    units.map((unit) => `8 ${unit}`),
    units.map((unit) => `8${unit}`),
  ];
  for (const family of families) {
    const taken = (await probe.typeEach(family)).filter((each) => probe.survives(each) && !reactAlike(each, junk));
    if (taken.length > 0)
      return formOfLines(
        taken.map(({ line }) => line),
        prompt,
        family === families[0] ? undefined : texts.concat(characters),
      );
  }
  for (const alphabet of probe.survives(junk) && reactAlike(junk, await probe.type('3')) && junk.later.length > 0
    ? []
    : ['01', characters.filter((each) => /\w/.test(each)).join('')].filter(Boolean)) {
    const reaction = await probe.type([...alphabet].reverse().join('').repeat(2).slice(0, 4));
    if (probe.survives(reaction) && !reactAlike(reaction, junk))
      return textSlot(prompt, prompt, { alphabet, takesSpaces: false });
  }
  return undefined;
}

/** Where lines have numbers, any number goes. Signs, and the words that are not `pear` or `fig`, stay among those seen. */
function formOfLines(lines: string[], name: string, known?: string[]): Form {
  const tokensOf = (line: string): string[] =>
    line.match(/(?<![\w])-\d+(?:\.\d+)?|\d+(?:\.\d+)?|\p{L}+|\s+|[^\p{L}\d\s]+/gu) ?? [];
  const all = lines.map(tokensOf);
  const alike = all.filter(({ length }) => length === all[0]?.length);
  return (all[0] ?? []).map((_, at): Form => {
    const column = [...new Set(alike.map((tokens) => tokens[at] as string))];
    if (column.every((token) => /\d$/.test(token))) {
      const places = Math.max(...column.map((token) => token.split('.')[1]?.length ?? 0));
      return numberSlot(name, name, { places, recorded: known ? [] : column.map(Number) });
    }
    if (known && column.every((token) => /^\p{L}+$/u.test(token) && !known.includes(token)))
      return textSlot(name, name, { takesSpaces: false });
    return column.length === 1 ? (column[0] as string) : choiceSlot(name, name, column);
  });
}

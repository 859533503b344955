/** Answers whose shape is the point: a triangle of stars, or of numbers. */
import { type Asker, type Objection, quoteLines } from './asker.ts';
import { countsAmong, isConstant, type Line, type RunText, valuesAmong } from './run-text.ts';

/** The lines of each run that are drawn, if what is drawn changes with the input. */
export function drawingsOf(runTexts: RunText[]): Line[][] {
  const drawn = drawnLines(runTexts);
  // A rule between the rounds of a loop is the same line each time.
  if (new Set(drawn.flat().map(({ text }) => text)).size > 1)
    return drawn.map((own) => own.map((line) => Object.assign(line, { isDrawn: true })));
  const grids = runTexts.map(numberLines);
  // The rows of a table are always equally long, and so its columns are read as answers.
  const widths = grids.flat().map(({ tokens }) => valuesAmong(tokens).length);
  const isGrid = !isConstant(widths) && grids.some((own) => own.filter(({ tokens }) => tokens.length > 1).length > 1);
  return isGrid && !isConstant(grids.map(({ length }) => length)) ? grids : runTexts.map(() => []);
}

function isWordless({ tokens, isPrompt, time }: Line): boolean {
  const isStroke = (text: string): boolean => /^(.)\1*$/u.test(text);
  return !isPrompt && time !== 'early' && tokens.every(({ kind, text }) => kind !== 'word' || isStroke(text));
}

function numberLines({ lines }: RunText): Line[] {
  return lines.filter((line) => isWordless(line) && valuesAmong(line.tokens).length > 0);
}

/** Lines of symbols, without those whose symbols are only ever used alike, as in a banner. */
function drawnLines(runTexts: RunText[], due?: Line[][]): Line[][] {
  const isDrawn = (line: Line): boolean =>
    isWordless(line) && line.tokens.every(({ kind, marked }) => kind !== 'number' && !marked);
  const all = runTexts.map(({ lines }) => lines.filter(isDrawn));
  // On a probe, a student's right program may do anything.
  const countsOf = countsAmong(
    all
      .filter((own, run) => (due ? due[run]?.length && !runTexts[run]?.isProbe : own.length > 0))
      .map((own) => own.map(({ text }) => text)),
  );
  const varying = new Set(all.flat().filter(({ text }) => !isConstant(countsOf(text)) || countsOf(text).includes(0)));
  const inkOf = (lines: Line[]): string => [...new Set(lines.flatMap(({ text }) => [...text]))].join('');
  // One letter on a line is a grade.
  const isDrawing = [...varying].some(({ text }) => !/^\s*\p{L}\s*$/u.test(text));
  return all.map((own, run) => {
    const mine = own.filter((line) => varying.has(line));
    const ink = ` ${inkOf(mine)}${inkOf(due?.[run] ?? (mine.length > 0 ? [] : [...varying]))}`;
    return own.filter(({ text }) => (isDrawing || due) && [...text].every((each) => ink.includes(each)));
  });
}

/** Takes the drawings out of a student's runs. Gives the judge of each. */
export function judgeDrawings(wanted: Line[][], runTexts: RunText[], asker: Asker): (run: number) => Objection[] {
  if (wanted.flat().length === 0) return () => [];
  const hasNumbers = wanted.flat().some(({ tokens }) => valuesAmong(tokens).length > 0);
  const drawn = hasNumbers ? runTexts.map(numberLines) : drawnLines(runTexts, wanted);
  const countsOf = countsAmong(drawn.map((own) => own.map(({ text }) => text)));
  for (const line of hasNumbers ? [] : drawn.flat()) line.isDrawn = true;
  const exactly = (lines: Line[]): string => lines.map(({ text }) => text).join('\n');
  /** What is left when the spacing, and which symbol is used, do not count. */
  const roughly = (lines: Line[]): string => {
    if (hasNumbers) return lines.map(({ tokens }) => valuesAmong(tokens).map(({ value }) => value)).join('\n');
    const ink = [...new Set(exactly(lines).replace(/\s/g, ''))];
    const indents = [...new Set(lines.map(({ tokens }) => tokens[0]?.at ?? 0))].sort((a, b) => a - b);
    const rowOf = ({ text, tokens }: Line): number[] => [
      indents.indexOf(tokens[0]?.at ?? 0),
      ...[...text.trim().replace(/(?<=\S) (?=\S)/g, '')].map((each) => ink.indexOf(each)),
    ];
    return lines.map(rowOf).join('\n');
  };
  return (run) => {
    const [due = [], got = []] = [wanted[run], drawn[run]];
    const isEven = (lines: Line[]): boolean => lines.every(({ tokens }) => tokens.length === lines[0]?.tokens.length);
    if (exactly(due) === exactly(got) || (hasNumbers && isEven(due) && roughly(due) === roughly(got))) return [];
    const fault = { expected: `the drawing is ${quoteLines(due)}`, got: `drew ${quoteLines(got)}` };
    const unframed = got.filter(({ text }, at) => !isConstant(countsOf(text)) || (at > 0 && at < got.length - 1));
    if (![got, unframed].some((each) => roughly(each) === roughly(due))) return [fault];
    const style = [...new Set(exactly(got).replace(/[\d\n]/g, ''))].sort().join('');
    const text = 'The drawing has the rows of the reference, with other symbols or spacing. Is that allowed?';
    const hint = { ...fault, got: `${fault.got}, with other symbols or spacing` };
    return asker.unless(['drawing', style, String(hasNumbers)], text, 'no', hint);
  };
}

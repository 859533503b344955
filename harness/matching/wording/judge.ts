import { type Answers, questionAbout, quoted } from '../../core/answers.ts';
import { PASSED, type Verdict, waitingFor } from '../../core/verdict.ts';
import { MessageJudge } from './judge-messages.ts';
import { NumberJudge } from './judge-numbers.ts';
import { type AnswerKey, answersIn, hasAnswers } from './key.ts';
import { meaningsOf } from './meanings.ts';
import { type Ask, listed, type Objection } from './objection.ts';
import { BLANK, type Line, type Printed, type RunSheet, sheetsOf, steadyAmong, wholeText } from './sheets.ts';
import { type Figure, figuresOf } from './slots.ts';
import { statementsOf } from './statements.ts';
import { drawingsOf, judgeDrawing, judgeTexts, producedBy, withoutTexts } from './texts.ts';
import { numbersAmong, wordingOf } from './tokens.ts';

export interface WordingTask {
  /** Sets these questions apart from those about another program of the assignment. */
  name: string;
  key: AnswerKey;
  tolerance?: number;
  answers: Answers;
  /** How feedback names each run, where its input does not. */
  titles?: (string | undefined)[];
}

/** A run that did not end well still shows what the program's wording is. It gets no verdict here. */
export type StudentRun = Printed & { isBroken?: boolean };

/** One verdict for each run, which are in the order of the key's. */
export function judgeWording({ name, key, tolerance, answers, titles }: WordingTask, runs: StudentRun[]): Verdict[] {
  const ask: Ask = (wording, text, choices) => {
    const question = questionAbout([name, ...wording], text, choices);
    return { question, choice: answers.to(question) };
  };
  const sheets = sheetsOf(runs);
  const findingsIn = examine(key, runs, sheets, tolerance, ask);
  const ownLines = varyingLines(sheets);
  return runs.map(({ isBroken, given }, run) => {
    if (isBroken) return PASSED;
    const opening = (expected: string): string => openingOf(titles?.[run], given, expected);
    const findings = findingsIn(run).flatMap((finding): Objection[] => {
      if (finding.questions || !finding.isUnclear) return [finding];
      const printed = (ownLines[run] ?? []).map(({ text }) => text).join('\n');
      const text = `${opening(finding.expected)} ${sentence(`The program printed ${quoted(printed)}`)} Is that right?`;
      const { question, choice } = ask(['run', finding.expected, printed], text, ['yes', 'no']);
      return choice === 'yes' ? [] : [choice ? finding : { questions: [question] }];
    });
    for (const finding of findings)
      if (!finding.questions)
        return { status: 'failed', message: `${opening(finding.expected)} ${sentence(`Your program ${finding.got}`)}` };
    return findings.length > 0 ? waitingFor(findings.flatMap(({ questions = [] }) => questions)) : PASSED;
  });
}

/** `For 3, 1 and 2 the median is 2.` */
export function openingOf(title: string | undefined, given: string[], expected: string): string {
  const items = given.flatMap((line) => (/^[-\d.\s]+$/.test(line) ? line.trim().split(/\s+/) : [quoted(line)]));
  const subject = title ?? (items.length > 0 ? listed(items) : 'this run');
  return sentence(`For ${subject} ${expected}`);
}

/** A quotation may bring its own stop. */
function sentence(text: string): string {
  return /[.!?]"$/.test(text) ? text : `${text}.`;
}

function examine(
  key: AnswerKey,
  runs: StudentRun[],
  whole: RunSheet[],
  tolerance: number | undefined,
  ask: Ask,
): (run: number) => Objection[] {
  if (!hasAnswers(key)) {
    const [wanted, got] = [varyingLines(key.sheets), varyingLines(whole)];
    return (run) => judgeUnchanging(wanted[run] ?? [], got[run] ?? []);
  }
  const hasTexts = key.texts.flat().length > 0;
  const produced = hasTexts ? producedBy(whole, key.texts) : [];
  const sheets = whole.map((sheet, run) => withoutTexts(sheet, produced[run] ?? []));
  const figures = figuresOf(sheets, true);
  excuseFreeNumbers(figures, key.figures);
  const statements = statementsOf(sheets);
  const drawings = drawingsOf(sheets);
  const varies = (run: number): boolean => figures[run]?.some(({ slot }) => slot.role === 'answer') ?? false;
  const hasMessage = (run: number): boolean =>
    statements[run]?.some(
      ({ line }) => !line.isPrompt && !figures[run]?.some((each) => each.line === line && each.slot.role === 'answer'),
    ) ?? false;
  const numbers =
    key.quantities.length > 0 ? new NumberJudge(key.quantities, sheets, figures, tolerance, ask) : undefined;
  const sound = runs.flatMap(({ isBroken }, run) => (isBroken ? [] : [run]));
  const isBesideNumber = (run: number): boolean =>
    key.said[run]?.some(({ statement }) =>
      key.figures[run]?.some(({ line, slot }) => line === statement.line && slot.role === 'answer'),
    ) ?? false;
  const hasOwnNumbers = (run: number): boolean => (numbers ? isBesideNumber(run) : varies(run));
  const messages =
    key.said.flat().length > 0
      ? new MessageJudge(key.said, { statements, runs: sound, hasOwnNumbers }, ask)
      : undefined;
  const hasSameWords =
    new Set(key.sheets.map((_, run) => answersIn(key, run).join())).size > 1 &&
    key.required.flat().length === 0 &&
    !numbers?.hasFoundAny &&
    [statements, produced, drawings].every((each) => each.flat().length === 0);
  const numbered = figures.flat().find(({ slot }) => slot.role === 'answer')?.line;
  // A 1 or a 0 may be a program's way to say yes or no. One question settles whether it is, for all the runs.
  const aboutNumbers =
    hasSameWords && !numbers && numbered && sound.some(varies)
      ? ask(
          ['answers in numbers', wordingOf(numbered.tokens)],
          `The reference answers in words. The program's words never change, and it printed ${quoted(numbered.text)}. Does it answer with a number?`,
          ['yes', 'no'],
        )
      : undefined;
  const isAlwaysTheSame = hasSameWords && (!sound.some(varies) || aboutNumbers?.choice === 'no');

  return (run) => {
    const output = runs[run]?.conversation.map((exchange) => exchange.output).join('\n') ?? '';
    if (!isAlwaysTheSame && isSameOutput(key.sheets[run] as RunSheet, sheets[run] as RunSheet) && !hasTexts) return [];
    if (aboutNumbers && !aboutNumbers.choice) return [{ questions: [aboutNumbers.question] }];
    const findings = [
      ...(numbers?.judge(run, hasMessage(run)) ?? []),
      ...(messages?.judge(run) ?? []),
      ...(hasTexts
        ? judgeTexts(key.texts[run] ?? [], produced[run] ?? [], whole[run] as RunSheet, hasMessage(run))
        : []),
      ...(key.drawings.flat().length > 0 ? judgeDrawing(key.drawings[run] ?? [], drawings[run] ?? []) : []),
      ...(key.required[run] ?? [])
        .filter((text) => !wholeText(text, 'iu').test(output))
        .map((text) => ({ expected: `the output should have ${quoted(text)}`, got: 'does not print that' })),
    ];
    if (!isAlwaysTheSame || (numbers && findings.length > 0)) return findings;
    const got = whole[run]?.lines.some(({ isPrompt }) => !isPrompt)
      ? 'says the same whatever the input'
      : 'printed no answer';
    return [{ expected: answersIn(key, run)[0] ?? 'no message is due', got }];
  };
}

/** A number that the reference prints too, in a prompt or marked as free, needs no explaining. */
function excuseFreeNumbers(figures: Figure[][], reference: Figure[][]): void {
  const spare = reference.map((own) => own.filter(({ slot }) => slot.role === 'free' || slot.role === 'prompt'));
  const keys = new Set(spare.flat().map(({ slot }) => slot.key));
  const values = spare.map((own) => new Set(own.map(({ token }) => token.value)));
  for (const slot of new Set(figures.flat().map((figure) => figure.slot))) {
    const isSpare = slot.byRun.every((own, run) => own.every(({ token }) => values[run]?.has(token.value)));
    if (slot.role === 'answer' && (isSpare || keys.has(slot.key))) slot.role = 'prompt';
  }
}

function isSameOutput(one: RunSheet, other: RunSheet): boolean {
  const plain = ({ lines }: RunSheet): string =>
    lines
      .map(({ text, tokens }) =>
        tokens.every(({ kind }) => kind === 'symbol') ? `${text}\n` : tokens.map((token) => `${token.text} `).join(''),
      )
      .join('');
  return plain(one) === plain(other);
}

/** With no answer to tell from the wording, only the reference's own words are known to be right. */
function judgeUnchanging(wanted: Line[], got: Line[]): Objection[] {
  const gist = (lines: Line[]): string =>
    JSON.stringify(
      lines.flatMap(({ text, tokens }) => [
        ...meaningsOf(tokens),
        ...numbersAmong(tokens).map(({ value }) => value),
        ...(text.includes(BLANK) ? [BLANK] : []),
      ]),
    );
  if (gist(wanted) === gist(got)) return [];
  const shown = (lines: Line[]): string =>
    lines.length > 0 ? quoted(lines.map(({ text }) => text).join('\n')) : 'nothing';
  return [
    { expected: `the reference prints ${shown(wanted)}`, got: `printed ${shown(got)}`, isUnclear: got.length > 0 },
  ];
}

/** Each run's lines that are not the same in every run, or all of them if there are none. Prompts are left out. */
function varyingLines(sheets: RunSheet[]): Line[][] {
  const printed = sheets.map(({ lines }) => lines.filter(({ isPrompt }) => !isPrompt));
  const isSteady = steadyAmong(printed.map((lines) => lines.map(({ text }) => text)));
  const varying = printed.map((lines) => lines.filter(({ text }) => !isSteady(text) || text.includes(BLANK)));
  return varying.flat().length > 0 ? varying : printed;
}

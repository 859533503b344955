import { quoted } from '../../core/answers.ts';
import { type AnswerKey, answersIn, hasAnswers } from './key.ts';

const FEWEST_RUNS = 3;

/** Where the runs are too few or too alike to tell the answers from the wording. Each completes "In the program, …". */
export function adviceOn(key: AnswerKey): string[] {
  const { sheets, figures, quantities } = key;
  if (!hasAnswers(key))
    return [
      'nothing but the input changes from run to run, so no answer is known, and a person is asked about every other wording. Add runs with other answers, or list the answers under `answers`.',
    ];
  const distinct = new Set(sheets.map((_, run) => answersIn(key, run).join())).size;
  if (distinct < 2 || sheets.length < FEWEST_RUNS)
    return [
      `there ${sheets.length === 1 ? 'is only one run' : `are only ${sheets.length} runs`}${sheets.length > 1 && distinct < 2 ? ', with the same answers' : ''}. An answer that does not change between runs may be taken for wording, and go unchecked. Add runs with other answers.`,
    ];
  const lastLines = new Set(
    sheets.flatMap(({ lines }) => lines.slice(lines.findLastIndex(({ isPrompt }) => isPrompt) + 1)),
  );
  const answerLines = new Set(figures.flat().flatMap(({ line, slot }) => (slot.role === 'answer' ? [line] : [])));
  const hasWords = key.said.flat().length > 0;
  const passedOver = [...new Set(figures.flat().map(({ slot }) => slot))].flatMap(({ role, byRun }) => {
    const [{ line, token, row }] = byRun.flat() as [AnswerKey['figures'][number][number]];
    const isLabelled = /([:=]|\bis)\s*\p{Sc}?$/u.test(line.text.slice(0, token.at)) && row.length === 1;
    const isSuspect =
      lastLines.has(line) && isLabelled && (quantities.length > 0 || !hasWords) && !answerLines.has(line);
    const why = { fixed: 'is the same in every run', echo: 'always repeats the same input' }[role as string];
    return isSuspect && why
      ? [
          `the ${token.text} in ${quoted(line.text)} ${why}, so it is not checked. If it is an answer, add a run in which it differs. If not, list it under \`free\`.`,
        ]
      : [];
  });
  return passedOver;
}

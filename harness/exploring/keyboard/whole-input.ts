/** A program that reads all of its input first never shows how much it wants. Only its answers can. */
import type { Dialogue } from './dialogue.ts';
import { summaryOf, typing } from './play.ts';

const LINES = 12;
const SPARE_LINES = 30;

/** Whether a program that has been given these lines goes on reading whatever more it gets, until the input ends. */
export async function readsToEnd({ play, solution }: Dialogue, lines: string[]): Promise<boolean> {
  const more = Array.from({ length: SPARE_LINES }, (_, at) => lines[at % lines.length] ?? '3');
  const { outcome } = await play(solution.program, typing({ lines: [...lines, ...more] }));
  return outcome.trouble?.kind === 'unfit';
}

/** Nothing, where the program stops reading by itself, or takes as many lines as it is given. */
export async function findEnough(dialogue: Dialogue): Promise<Dialogue['hasEnough']> {
  const { play, solution } = dialogue;
  const ramp = (first: number, from: number, step: number): string[] =>
    Array.from({ length: LINES }, (_, at) => String(at === 0 ? first : from + at * step));
  const open = await play(solution.program, typing({ lines: ramp(3, 0, 7) }));
  if (open.outcome.trouble?.kind !== 'unfit' || open.outcome.replies.some((reply) => reply !== '')) return undefined;

  const answerTo = async (lines: string[]): Promise<string> =>
    summaryOf(await play(solution.program, typing({ lines, closes: true })));
  const needed = async (first: number): Promise<number> => {
    let most = 0;
    for (const lines of [ramp(first, 10, 7), ramp(first, 1, -1)]) {
      const whole = await answerTo(lines);
      while (most < LINES && (await answerTo(lines.slice(0, most))) !== whole) most++;
    }
    return most;
  };
  const [two, three] = [await needed(2), await needed(3)];
  if (three < LINES - 2)
    return (lines) => lines.length >= Math.max(1, two + (three - two) * ((Number(lines[0]) || 0) - 2));

  const { numbers, texts } = solution.clues;
  const data = ['3', '8', '5'];
  const marks = [
    ...numbers.slice(0, 12).map(String),
    ...texts.filter((text) => /^-?\w{1,10}$/.test(text)).slice(0, 20),
  ];
  for (const mark of marks) {
    const early = await play(solution.program, typing({ lines: [...data, mark] }));
    if (early.outcome.trouble?.kind !== 'unfit') return undefined;
    const ended = await answerTo([...data, mark]);
    const ignoresRest =
      ended === (await answerTo([...data, mark, '50', '1'])) && ended !== (await answerTo([...data, '50', '1', mark]));
    if (ignoresRest && ended.endsWith('\0undefined')) return (lines) => lines.at(-1) === mark;
  }
  return undefined;
}

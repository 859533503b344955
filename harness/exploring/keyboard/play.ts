import type { Exchange } from '../../core/result.ts';
import { endedCleanly } from '../../session/describe-ending.ts';
import { CHANCE_SIGN, type RunChance, type RunRequest } from '../../session/session.ts';
import type { Solution } from '../solution.ts';
import type { Behaviour, Input, Runnable } from '../surface.ts';
import { nonsenseIn, troubleOfEnding, unfit } from '../trouble.ts';

/** Typed in place of a line, it closes the input. */
export const END_OF_INPUT = '\0end';

/** Given what was printed since the last line, the next one. Nothing gives up. */
export type Answerer = (screen: string) => string | undefined;

export type Played = Input & { outcome: Behaviour & { conversation: Exchange[] } };

/** Plays a program once. With no chance given, it is the one that goldens are recorded under. */
export type PlayOnce = (program: Runnable, answer: Answerer, chance?: RunChance) => Promise<Played>;

export function playerFor(
  { spec, clues }: Solution,
  around: Pick<RunRequest, 'args' | 'files'>,
  usual: RunChance,
): PlayOnce {
  return async (program, answer, chance = usual) => {
    const session = await program.start({ ...around, ...chance });
    const conversation: Exchange[] = [];
    const lines: string[] = [];
    let [output, closes, hasDrawn] = ['', false, false];
    try {
      for (;;) {
        const turn = await session.next();
        const { ending } = turn;
        output += turn.output.replaceAll('\r\n', '\n');
        hasDrawn ||= turn.signs?.includes(CHANCE_SIGN) === true;
        const input: string | undefined = ending || closes ? undefined : answer(output);
        if (input === undefined) {
          conversation.push({ output });
          const replies = conversation.slice(1).map((exchange) => exchange.output);
          const trouble = !ending
            ? unfit('It asks for more input.')
            : endedCleanly(ending)
              ? nonsenseIn(replies.join('\n'), lines, clues)
              : troubleOfEnding(ending, spec.limits);
          return { lines, closes, outcome: { replies, conversation, hasDrawn, trouble } };
        }
        closes = input === END_OF_INPUT;
        if (closes) session.endInput();
        else {
          conversation.push({ output, input });
          lines.push(input);
          output = '';
          session.type(input);
        }
      }
    } finally {
      await session.close();
    }
  };
}

export function typing({ lines, closes }: Input): Answerer {
  let at = 0;
  return () => lines[at++] ?? (closes ? END_OF_INPUT : undefined);
}

/** All that it printed, and how it ended. */
export function summaryOf({ outcome }: Played): string {
  return `${outcome.conversation.map(({ output }) => output).join('')}\0${outcome.trouble?.kind}`;
}

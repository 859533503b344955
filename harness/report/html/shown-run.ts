/** A run, cut to a size that a page can hold. */
import { plural } from '../../core/printable.ts';
import type { Exchange, RunRecord } from '../../core/result.ts';
import { clip } from './markup.ts';
import type { ShownRun } from './page-data.ts';

const MAX_CONVERSATION_CHARACTERS = 16_000;
const MAX_OUTPUT_CHARACTERS = 4000;
const MAX_INPUT_CHARACTERS = 500;
const MAX_FILE_CHARACTERS = 4000;
const MAX_FILES = 10;

export function shownRun({
  title,
  conversation,
  ending,
  exitStatus,
  dice,
  filesBefore,
  filesAfter,
}: RunRecord): ShownRun {
  const names = [...new Set([filesBefore, filesAfter].flatMap((files) => Object.keys(files ?? {})))];
  const kept = new Set(names.slice(0, MAX_FILES));
  const clipped = (files: Record<string, string> | undefined): Record<string, string> | undefined =>
    files &&
    Object.fromEntries(
      Object.entries(files).flatMap(([name, text]) =>
        kept.has(name) ? [[name, clip(text, MAX_FILE_CHARACTERS)]] : [],
      ),
    );
  return {
    ...{ title, ending, exitStatus, dice, conversation: shortened(conversation) },
    ...{ filesBefore: clipped(filesBefore), filesAfter: clipped(filesAfter), filesLeftOut: names.length - kept.size },
  };
}

/** A long conversation loses its middle: the start gives the setting, and the end is where it went wrong. */
function shortened(conversation: Exchange[]): ShownRun['conversation'] {
  const head = countWithinBudget(conversation);
  const tail = countWithinBudget(conversation.slice(head).reverse());
  const omitted = conversation.length - head - tail;
  return [
    ...conversation.slice(0, head).flatMap(shortExchange),
    ...(omitted > 0 ? [{ output: '', gap: plural(omitted, 'exchange') }] : []),
    ...conversation.slice(head + omitted).flatMap(shortExchange),
  ];
}

function countWithinBudget(exchanges: Exchange[]): number {
  let budget = MAX_CONVERSATION_CHARACTERS / 2;
  const over = exchanges.findIndex(({ output }) => {
    budget -= Math.min(output.length, MAX_OUTPUT_CHARACTERS) + 20;
    return budget < 0;
  });
  return over < 0 ? exchanges.length : over;
}

function shortExchange({ output, input: typed }: Exchange): ShownRun['conversation'] {
  const input = typed && clip(typed, MAX_INPUT_CHARACTERS);
  const [half, excess] = [MAX_OUTPUT_CHARACTERS / 2, output.length - MAX_OUTPUT_CHARACTERS];
  if (excess <= 0) return [{ output, input }];
  return [
    { output: output.slice(0, half), gap: plural(excess, 'character') },
    { output: output.slice(-half), input },
  ];
}

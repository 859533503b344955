import type { Exchange } from '../core/result.ts';

export class ConversationError extends Error {
  readonly line: number;

  constructor(line: number) {
    super(
      'typed input opens with « and must close with » at the end of the same line. For a « that the program prints, write \\«.',
    );
    this.line = line;
  }
}

export function parseConversation(text: string): Exchange[] {
  const conversation: Exchange[] = [];
  let output = '';
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    let [at, input] = [0, undefined as string | undefined];
    // Backslashes are special only just before a «: two stand for one, and an odd one makes the « plain text.
    for (let mark = line.indexOf('«'); mark >= 0 && input === undefined; mark = line.indexOf('«', at)) {
      let start = mark;
      while (start > at && line[start - 1] === '\\') start--;
      output += line.slice(at, start) + '\\'.repeat((mark - start) >> 1);
      at = mark + 1;
      if ((mark - start) % 2 === 1) output += '«';
      else if (line.trimEnd().endsWith('»')) input = line.trimEnd().slice(at, -1);
      else throw new ConversationError(index + 1);
    }
    if (input === undefined) output += line.slice(at) + (index < lines.length - 1 ? '\n' : '');
    else {
      conversation.push({ output, input });
      output = '';
    }
  }
  return [...conversation, { output }];
}

export function formatConversation(conversation: Exchange[]): string {
  return conversation
    .map(({ output, input }) => {
      const escaped = output.replace(/(\\*)«/g, '$1$1\\«');
      return input === undefined ? escaped : `${escaped.replace(/\\+$/, '$&$&')}«${input}»\n`;
    })
    .join('');
}

export function inputsOf(conversation: Exchange[]): string[] {
  return conversation.flatMap(({ input }) => input ?? []);
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** The batch of input that typing these lines would make. */
export function batchOf(lines: string[]): Uint8Array {
  return Buffer.from(lines.map((line) => `${line}\n`).join(''));
}

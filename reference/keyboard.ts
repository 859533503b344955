import { readSync } from 'node:fs';

export interface LineReader {
  /** The next line without its line end, or null at the end of the input. */
  nextLine(): string | null;
}

function print(text: string): void {
  process.stdout.write(text);
}

export function println(text: string = ''): void {
  print(`${text}\n`);
}

/** The input ended before the game did. */
class OutOfInput extends Error {}

export function ask(keyboard: LineReader, prompt: string): string {
  print(prompt);
  const line = keyboard.nextLine();
  if (line === null) throw new OutOfInput();
  return line;
}

/** Runs a game, which stops quietly if the input ends. */
export function playAtKeyboard(game: (keyboard: LineReader) => void): void {
  try {
    game(new Keyboard());
  } catch (error) {
    if (!(error instanceof OutOfInput)) throw error;
    println();
  }
}

/** Reads stdin a line at a time, blocking as Java's Scanner does. */
class Keyboard implements LineReader {
  #unread: Buffer = Buffer.alloc(0);

  nextLine(): string | null {
    while (!this.#unread.includes('\n')) {
      const chunk = readChunk();
      if (chunk.length === 0 && this.#unread.length === 0) return null;
      this.#unread = Buffer.concat([this.#unread, chunk.length > 0 ? chunk : Buffer.from('\n')]);
    }
    const end = this.#unread.indexOf('\n');
    const line = this.#unread.toString('utf8', 0, end);
    this.#unread = this.#unread.subarray(end + 1);
    return line.replace(/\r$/, '');
  }
}

function readChunk(): Buffer {
  const chunk = Buffer.alloc(4096);
  for (;;) {
    try {
      return chunk.subarray(0, readSync(0, chunk));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return Buffer.alloc(0);
      if (code !== 'EAGAIN') throw error;
      // Another program left the terminal non-blocking.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

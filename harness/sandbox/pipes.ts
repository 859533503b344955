/** The grader's ends of the pipes of a sandbox that is used again. */
import { closeSync, readSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { StringDecoder } from 'node:string_decoder';

const chunk = Buffer.alloc(2 ** 16);

/** The grader's end of a pipe that each run prints to in turn. */
export class Outlet {
  listener: ((text: string) => void) | undefined;
  readonly #descriptor: number;
  readonly #socket: Socket;
  readonly #decoder = new StringDecoder();

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
    const onread = { buffer: chunk, callback: (length: number): boolean => this.#pass(length) };
    this.#socket = new Socket({ fd: descriptor, writable: false, ...{ onread } });
  }

  /** For when every writer is gone. It hands over the rest, and leaves the pipe empty. */
  finish(): void {
    const limit = Error.stackTraceLimit;
    // An empty pipe answers with an error, whose stack would cost more than the read.
    Error.stackTraceLimit = 0;
    try {
      while (!this.#socket.destroyed) this.#pass(readSync(this.#descriptor, chunk));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    } finally {
      Error.stackTraceLimit = limit;
    }
    const rest = this.#decoder.end();
    if (rest) this.listener?.(rest);
    this.listener = undefined;
  }

  close(): void {
    this.#socket.destroy();
  }

  #pass(length: number): boolean {
    const text = this.#decoder.write(chunk.subarray(0, length));
    if (text) this.listener?.(text);
    return true;
  }
}

/** What one run reads. A stream is made only for input that does not fit in the pipe, as few runs have any. */
export class Inlet {
  readonly #descriptor: number;
  #overflow: Socket | undefined;
  #isEnded = false;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
  }

  write(text: string): void {
    if (this.#isEnded) return;
    let bytes = Buffer.from(text);
    try {
      if (!this.#overflow) bytes = bytes.subarray(writeSync(this.#descriptor, bytes));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
    if (bytes.length === 0) return;
    this.#overflow ??= new Socket({ fd: this.#descriptor, readable: false }).on('error', () => undefined);
    this.#overflow.write(bytes);
  }

  /** After all that was written has been taken. */
  end(): void {
    if (this.#overflow && !this.#isEnded) this.#overflow.write('', () => this.close());
    else this.close();
  }

  close(): void {
    if (this.#overflow) this.#overflow.destroy();
    else if (!this.#isEnded) closeSync(this.#descriptor);
    this.#isEnded = true;
  }
}

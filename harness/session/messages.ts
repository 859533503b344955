import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Value } from '../core/value.ts';
import { isValue } from '../core/value.ts';
import { declaredSchema } from './declared.ts';

const frames = z.array(z.object({ file: z.string(), line: z.number() }));

const value = z.custom<Value>((data) => isValue(data));
const thrown = z.object({ types: z.array(z.string()).min(1), isBuiltIn: z.boolean(), message: z.string(), frames });

const reportedEnding = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('finished'),
    value: value.optional(),
    readConsole: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('exit'), status: z.number() }),
  z.object({ kind: z.literal('crash'), error: z.string(), message: z.string(), frames }),
  z.object({ kind: z.literal('stopped') }),
  /** The host itself failed. */
  z.object({ kind: z.literal('failure'), message: z.string() }),
]);

/** Why a script's top level did not run to its end before a function was called. */
const interruption = z.object({ why: z.string(), frames });

const message = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['ready', 'wait', 'took', 'loading', 'lap']) }),
  z.object({ type: z.literal('cell'), error: z.string(), message: z.string(), frames, names: z.array(z.string()) }),
  z.object({ type: z.literal('begin'), interruption: interruption.nullish() }),
  z.object({
    type: z.literal('step'),
    index: z.int(),
    value: value.optional(),
    thrown: thrown.optional(),
    isLast: z.boolean().optional(),
  }),
  z.object({
    type: z.literal('test'),
    name: z.string(),
    status: z.enum(['listed', 'started', 'passed', 'failed', 'skipped']),
    listing: z.object({ title: z.string(), family: z.string(), declared: declaredSchema.optional() }).optional(),
    score: z.number().optional(),
    message: z.string().optional(),
    frames: frames.optional(),
  }),
  z.object({ type: z.literal('sign'), name: z.string() }),
  z.object({ type: z.literal('stderr'), text: z.string() }),
  z.object({ type: z.literal('draw'), site: z.string(), steered: z.boolean(), fraction: z.number(), size: z.number() }),
  /** The most memory that the process has held, sent before its end. A look from outside can miss a short peak. */
  z.object({ type: z.literal('peak'), megabytes: z.number() }),
  z.object({ type: z.literal('cpu'), seconds: z.number() }),
  z.object({
    type: z.literal('end'),
    ending: reportedEnding,
    reusable: z.boolean().optional(),
    abandoned: z.boolean().optional(),
  }),
  z.object({ type: z.literal('compiled'), output: z.unknown() }),
]);

export type Interruption = z.infer<typeof interruption>;
export type ReportedEnding = z.infer<typeof reportedEnding>;
export type Message = z.infer<typeof message> | { type: 'stdout'; text: string } | { type: 'garbled' };

export function newToken(): string {
  return randomUUID().replaceAll('-', '');
}

/**
 * Splits a host's stdout into the program's output and the host's messages, which are `NUL token JSON newline`.
 * Messages say only what happened, never how it scores, so a forged one gains nothing that printing could not.
 */
export class MessageReader {
  readonly #marker: string;
  readonly #maxLength: number;
  #held = '';

  constructor(token: string, maxLength: number = 2 ** 25) {
    this.#marker = `\0${token}`;
    this.#maxLength = maxLength;
  }

  read(chunk: string): Message[] {
    const messages: Message[] = [];
    let rest = this.#held + chunk;
    // Searching a long message again for each of its chunks would take quadratic time.
    if (this.#held.length > this.#marker.length && rest.length <= this.#maxLength && !chunk.includes('\n')) {
      this.#held = rest;
      return messages;
    }
    for (;;) {
      const start = rest.indexOf(this.#marker);
      const textEnd = start >= 0 ? start : this.#partialMarker(rest);
      if (textEnd > 0) messages.push({ type: 'stdout', text: rest.slice(0, textEnd) });
      rest = rest.slice(textEnd);
      const end = start >= 0 ? rest.indexOf('\n') : -1;
      if (end < 0) break;
      messages.push(parse(rest.slice(this.#marker.length, end)));
      rest = rest.slice(end + 1);
    }
    const tooLong = rest.length > this.#maxLength;
    this.#held = tooLong ? '' : rest;
    return tooLong ? [...messages, { type: 'garbled' }] : messages;
  }

  #partialMarker(text: string): number {
    const last = text.lastIndexOf('\0');
    return last >= 0 && this.#marker.startsWith(text.slice(last)) ? last : text.length;
  }
}

function parse(json: string): Message {
  try {
    return message.parse(JSON.parse(json));
  } catch {
    return { type: 'garbled' };
  }
}

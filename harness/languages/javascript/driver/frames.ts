import type { Frame } from '../../../session/session.ts';

/** The places that a stack trace names, the innermost first. */
export function framesIn(stack: string): Frame[] {
  return [...stack.matchAll(/([^(/\\\n]+\.[mc]?js):(\d+)/g)].map(([, file = '', line]) => ({
    file: decodeURIComponent(file.replace(/^\s*at |%(?![\dA-F]{2})/g, '')),
    line: Number(line),
  }));
}

import type { Result } from '../core/result.ts';

/** JSON escapes the C0 controls by itself. These others can act on a terminal too. */
const ACTIVE = /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

export function renderJson(result: Result): string {
  return `${JSON.stringify(result, null, 2).replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
}

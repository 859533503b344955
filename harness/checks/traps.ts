import { codePointLabel } from '../core/printable.ts';
import type { Exchange } from '../core/result.ts';
import type { Comparison } from '../matching/comparison.ts';

/** What in an expected output would fail programs that are right. Each completes "The transcript …". */
export function trapsIn(conversation: Exchange[], { tolerance }: Comparison = {}): string[] {
  const text = conversation.map(({ output, input = '' }) => output + input).join('\n');
  const [invisible] = /[^\P{Zs} ]|[\u200B\u2060\uFEFF]/u.exec(text) ?? [];
  const [unrounded] = (tolerance === undefined && /\d+\.\d{12,}/.exec(text)) || [];
  const [address] = /[\w\]];?@[0-9a-f]{6,8}\b|\bat 0x[0-9a-f]{6,}/.exec(text) ?? [];
  return [
    invisible &&
      `has the invisible character ${codePointLabel(invisible)}, which students cannot see. Use a plain space.`,
    unrounded &&
      `has the unrounded number ${unrounded}. A right program that calculates in another order prints other digits. Round it in your solution, or set compare.tolerance.`,
    address && `has what looks like an address in memory (${address}), which no other program will print.`,
  ].filter((trap) => trap !== undefined);
}

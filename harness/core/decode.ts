import { isUtf8 } from 'node:buffer';
// Node's own TextDecoder reads Windows-1252 as Latin-1 in some releases.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export interface Decoded {
  text: string;
  encoding: Encoding;
  byteOrderMark: boolean;
}

/** Reads text however an editor saved it. Line ends are left as they are. */
export function decode(bytes: Uint8Array): Decoded {
  const mark = getBOMEncoding(bytes);
  const wide = mark === 'utf-8' ? undefined : (mark ?? unmarkedUtf16(bytes));
  const encoding = wide ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  const text = new TextDecoder(encoding).decode(mark === 'utf-8' ? bytes.subarray(3) : bytes);
  return { text: text.replace(/^\uFEFF+/, ''), encoding, byteOrderMark: mark === encoding };
}

/** The text with `\n` line ends, and without the Ctrl-Z that old Windows tools append. */
export function decodeLines(bytes: Uint8Array): string {
  const text = decode(bytes).text.replace(/\r*\n|\r/g, '\n');
  return text.replace(/\cZ\n?$/, '');
}

/** Mostly-ASCII UTF-16 has a zero in every other byte. Detection libraries take a short file of it for binary. */
function unmarkedUtf16(bytes: Uint8Array): Encoding | undefined {
  const head = bytes.subarray(0, 512);
  const [even = 0, odd = 0] = [0, 1].map(
    (parity) => head.filter((byte, index) => byte === 0 && index % 2 === parity).length / (head.length / 2),
  );
  if (Math.max(even, odd) > 0.6 && Math.min(even, odd) < 0.1) return odd > even ? 'utf-16le' : 'utf-16be';
  return undefined;
}

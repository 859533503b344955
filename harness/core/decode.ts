export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export interface Decoded {
  text: string;
  encoding: Encoding;
  byteOrderMark: boolean;
}

// Bytes 0x80 to 0x9F. Some Node 20 releases decode Windows-1252 as Latin-1, so TextDecoder will not do.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Reads text however an editor saved it. Line ends are left as they are. */
export function decode(bytes: Uint8Array): Decoded {
  const encoding = utf16Order(bytes) ?? 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: encoding === 'utf-8', ignoreBOM: true }).decode(bytes);
    return { text: text.replace(/^\uFEFF+/, ''), encoding, byteOrderMark: text.startsWith('\uFEFF') };
  } catch {
    const text = Buffer.from(bytes)
      .toString('latin1')
      .replace(/^ï»¿/, '')
      .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
    return { text, encoding: 'windows-1252', byteOrderMark: false };
  }
}

/** The text with `\n` line ends, and without the Ctrl-Z that old Windows tools append. */
export function decodeLines(bytes: Uint8Array): string {
  const text = decode(bytes).text.replace(/\r*\n|\r/g, '\n');
  return text.replace(/\cZ\n?$/, '');
}

function utf16Order(bytes: Uint8Array): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no mark, mostly-ASCII UTF-16 shows as a zero in every other byte.
  const head = bytes.subarray(0, 512);
  const zeroShare = (parity: number): number =>
    head.filter((byte, index) => byte === 0 && index % 2 === parity).length / (head.length / 2);
  if (zeroShare(1) > 0.6 && zeroShare(0) < 0.1) return 'utf-16le';
  if (zeroShare(0) > 0.6 && zeroShare(1) < 0.1) return 'utf-16be';
  return undefined;
}

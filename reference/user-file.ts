import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

const FILE_NAME = 'users.txt';
const AMOUNT = /^\$?\s*(\d{1,15})(\.\d+)?$/;

export interface User {
  email: string;
  firstName: string;
  lastName: string;
  bankRoll: number;
}

/** The file cannot be read or written. The message names it and the cause. */
export class UserFileError extends Error {}

export function findUser(email: string): User | undefined {
  return readLines()
    .lines.map(parseRow)
    .find((user) => user && isSameEmail(user.email, email));
}

/** True even of a row that cannot be read, so that nobody registers over it. */
export function isRegistered(email: string): boolean {
  return readLines().lines.some((line) => isSameEmail(fieldsOf(line)[0] ?? '', email));
}

/** Rewrites this user's row alone. Every other line is kept as it is, whether or not it can be read. */
export function saveUser(user: User): void {
  const { lines, lineEnd, encoding } = readLines();
  const own = lines.findIndex((line) => isSameEmail(parseRow(line)?.email ?? '', user.email));
  lines[own < 0 ? lines.length : own] = [user.email, user.firstName, user.lastName, user.bankRoll].join(',');
  const name = fileName();
  const text = lines.map((line) => line + lineEnd).join('');
  // A rename is all or nothing, so a crash cannot leave half a file.
  onFile('write', () => {
    writeFileSync(`${name}.tmp`, text, /[^\0-\xff]/.test(text) ? 'utf8' : encoding);
    renameSync(`${name}.tmp`, name);
  });
}

function fileName(): string {
  return existsSync(FILE_NAME)
    ? FILE_NAME
    : (readdirSync('.').find((name) => name.toLowerCase() === FILE_NAME) ?? FILE_NAME);
}

function readLines(): { lines: string[]; lineEnd: string; encoding: 'utf8' | 'latin1' } {
  const bytes = onFile('read', () => (existsSync(fileName()) ? readFileSync(fileName()) : Buffer.alloc(0)));
  const utf16 =
    (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[1] === 0 && bytes[0] !== 0)
      ? 'utf-16le'
      : (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0
        ? 'utf-16be'
        : undefined;
  // Bytes that are not UTF-8 go back out as they came in.
  const encoding = utf16 || Buffer.from(bytes.toString()).equals(bytes) ? 'utf8' : 'latin1';
  const text = (utf16 ? new TextDecoder(utf16).decode(bytes) : bytes.toString(encoding)).replace(/^\uFEFF/, '');
  const lines = text.split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  return { lines, lineEnd: text.includes('\r\n') ? '\r\n' : '\n', encoding };
}

function fieldsOf(line: string): string[] {
  return line.split(',').map((field) => field.trim().replace(/^"(.*)"$/, '$1'));
}

function parseRow(line: string): User | undefined {
  const [email, firstName = '', lastName = '', amount = '', ...extra] = fieldsOf(line);
  const match = AMOUNT.exec(amount);
  if (!email || !match || extra.some(Boolean)) return undefined;
  return { email, firstName, lastName, bankRoll: Number(match[1] + (match[2] ?? '')) };
}

function isSameEmail(one: string, other: string): boolean {
  return one !== '' && one.toLowerCase() === other.toLowerCase();
}

function onFile<T>(verb: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new UserFileError(`Cannot ${verb} ${FILE_NAME}: ${(error as Error).message}`);
  }
}

export interface User {
  email: string;
  first: string;
  last: string;
  bankRoll: number;
}

// None holds a digit or another field's text, so each can be found in a row whatever its layout.
export const NEWCOMER: User = { email: 'newcomer@example.com', first: 'Alpha', last: 'Omega', bankRoll: 500 };
export const PLAYER: User = { email: 'player@example.com', first: 'Bravo', last: 'Sigma', bankRoll: 730 };
export const NEIGHBOURS: [User, User] = [
  { email: 'before@example.com', first: 'Delta', last: 'Kappa', bankRoll: 210 },
  { email: 'after@example.com', first: 'Gamma', last: 'Theta', bankRoll: 385 },
];
/** Their emails hold the player's, at the end and at the start. */
export const LOOKALIKES: [User, User] = [
  { ...NEIGHBOURS[0], email: `old${PLAYER.email}` },
  { ...NEIGHBOURS[1], email: `${PLAYER.email}m` },
];

export const BAD_NAMES: Partial<User>[] = [
  { first: 'Alph4' },
  { last: '0mega' },
  { first: 'Al#pha' },
  { last: 'Omega!' },
];

const NUMBER = /\d+(?:\.\d+)?/g;

/** How one program spells its file of users. */
export class UserFile {
  readonly name: string;
  /** Whether the spelling comes from a row that the program wrote itself. */
  readonly isLearned: boolean;
  readonly #header: string;
  readonly #row: string;
  /** Which of a row's numbers is the bank roll. */
  readonly #amountIndex: number;

  /** `row` is the newcomer's. */
  constructor(name: string, header: string, row: string, isLearned: boolean) {
    this.name = name;
    this.isLearned = isLearned;
    this.#header = header;
    this.#row = row;
    const numbers = (row.match(NUMBER) ?? []).map(Number);
    this.#amountIndex = numbers.includes(NEWCOMER.bankRoll)
      ? numbers.lastIndexOf(NEWCOMER.bankRoll)
      : numbers.length - 1;
  }

  static learn(name: string, text: string): UserFile | undefined {
    const row = rowsOf(text, NEWCOMER).at(-1);
    if (!row || !/\d/.test(row)) return undefined;
    const lines = text.split('\n');
    const header = lines
      .slice(
        0,
        lines.findIndex((line) => line.includes('@') || /\d{2}/.test(line)),
      )
      .filter(Boolean);
    return new UserFile(name, header.map((line) => `${line}\n`).join(''), row, true);
  }

  static usual(name: string, separator: string): UserFile {
    return new UserFile(
      name,
      '',
      [NEWCOMER.email, NEWCOMER.first, NEWCOMER.last, NEWCOMER.bankRoll].join(separator),
      false,
    );
  }

  holding(users: User[]): Record<string, string> {
    return { [this.name]: this.#header + users.map((user) => `${this.#rowFor(user)}\n`).join('') };
  }

  /** The bank roll in each of a user's rows. */
  amounts(files: Record<string, string>, user: User): number[] {
    return this.#rows(files, user).map((row) => Number(row.match(NUMBER)?.[this.#amountIndex]));
  }

  /** Whether a user's rows still hold each name that a registration writes. */
  keepsNames(files: Record<string, string>, user: User): boolean {
    const holds = (row: string, name: string): boolean => row.toLowerCase().includes(name.toLowerCase());
    const written = (['first', 'last'] as const).filter((field) => holds(this.#row, NEWCOMER[field]));
    return this.#rows(files, user).every((row) => written.every((field) => holds(row, user[field])));
  }

  /** The first of these users whose row is gone, doubled or changed. */
  harmed(files: Record<string, string>, users: User[]): User | undefined {
    return users.find((user) => String(this.amounts(files, user)) !== String(user.bankRoll));
  }

  #rows(files: Record<string, string>, user: User): string[] {
    const texts = Object.entries(files).filter(([name]) => name.toLowerCase() === this.name.toLowerCase());
    return texts.flatMap(([, text]) => rowsOf(text, user));
  }

  #rowFor(user: User): string {
    let row = this.#row;
    for (const field of ['email', 'first', 'last'] as const) {
      row = row.replace(new RegExp(NEWCOMER[field], 'gi'), (found) =>
        found === found.toUpperCase() ? user[field].toUpperCase() : user[field],
      );
    }
    let index = 0;
    return row.replace(NUMBER, (number) =>
      index++ === this.#amountIndex ? number.replace(/^\d+/, String(user.bankRoll)) : number,
    );
  }
}

export function rowsOf(text: string, { email }: User): string[] {
  return text.split('\n').filter((line) =>
    line
      .toLowerCase()
      .split(/[^\w@.]+/)
      .includes(email),
  );
}

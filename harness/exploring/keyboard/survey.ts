import { quoted } from '../../core/answers.ts';
import { kept } from '../../core/remember.ts';
import type { Clues } from '../clues.ts';
import type { Input } from '../surface.ts';
import { improvising, touring } from '../values/choosers.ts';
import type { Chooser } from '../values/form.ts';
import type { Dialogue, Visit, Walk } from './dialogue.ts';
import type { KeyboardChecks } from './existing.ts';
import { study } from './study.ts';

const MAX_SITES = 40;

/** Finds a program's reads, and has each one studied. */
export class Survey {
  readonly #dialogue: Dialogue;
  readonly #unknown = new Map<string, Visit>();
  readonly #studied: Visit[] = [];
  /** What the instructor's own runs type at each site. */
  readonly #recorded = new Map<string, string[]>();

  constructor(dialogue: Dialogue) {
    this.#dialogue = dialogue;
  }

  async follow(recorded: Input[]): Promise<void> {
    for (const { lines } of recorded) {
      const { visits } = await this.#dialogue.walk(touring, { lines });
      for (const [at, visit] of visits.slice(0, lines.length).entries()) {
        const known = kept(this.#recorded, visit.key, () => []);
        if (!known.includes(lines[at] as string)) known.push(lines[at] as string);
      }
    }
  }

  /** Walks in each of these ways until none of them meets a new read. A text is the seed of a random way. */
  async spreadFrom(ways: (Chooser | string)[], clues: Clues): Promise<void> {
    const blind: Visit[] = [];
    for (const way of ways)
      for (let isNew = true; isNew; ) {
        this.notice(await this.#dialogue.walk(typeof way === 'string' ? improvising(way, clues) : way));
        isNew = this.#unknown.size > 0;
        blind.push(...(await this.#studyUnknown()));
      }
    for (const visit of blind.toReversed()) await this.#study(visit);
  }

  /** Walks are made side by side, so the way to a new read that is kept must not depend on which ends first. */
  notice({ visits }: Walk): void {
    const last = visits.at(-1);
    if (!last || last.isKnown || this.#studied.length >= MAX_SITES) return;
    const rank = ({ lines }: Visit): string => `${String(lines.length).padStart(3)} ${lines.join('\n')}`;
    const known = this.#unknown.get(last.key);
    if (!known || rank(last) < rank(known)) this.#unknown.set(last.key, last);
  }

  async studyAll(): Promise<void> {
    await this.#studyUnknown();
  }

  remarks({ header }: KeyboardChecks): string[] {
    const { sites, hasEnough } = this.#dialogue;
    const joined = new Set(
      this.#studied
        .filter(({ key, prompt }) => sites.get(key)?.joins && !/space|same line|one line/i.test(prompt))
        .map(({ prompt }) => prompt),
    );
    const fixed = this.#studied.filter(({ key }) => typeof sites.get(key)?.form === 'string');
    const at = (prompt: string): string => (prompt ? ` at ${quoted(prompt)}` : '');
    return [
      ...[...joined].map(
        (prompt) => `Your solution takes the values${at(prompt)} on one line or on several. They are typed on one.`,
      ),
      ...fixed.map(
        ({ prompt }) =>
          `What your solution reads${at(prompt)} could not be worked out, so it is not varied. Set explore.inputs.`,
      ),
      ...(hasEnough
        ? ['Your solution reads all of its input at once, so its layout was worked out from the answers. Check it.']
        : []),
      ...(header?.args || header?.before
        ? ['The arguments and files are those of your first transcript. They are not varied.']
        : []),
      ...(this.#studied.length >= MAX_SITES ? [`Only the first ${MAX_SITES} prompts were explored.`] : []),
    ];
  }

  async #studyUnknown(): Promise<Visit[]> {
    const visits = [...this.#unknown.values()].sort((one, other) => (one.key < other.key ? -1 : 1));
    this.#unknown.clear();
    const blind: Visit[] = [];
    for (const visit of visits.slice(0, MAX_SITES - this.#studied.length)) {
      this.#studied.push(visit);
      if (await this.#study(visit)) blind.push(visit);
    }
    return blind;
  }

  #study(visit: Visit): Promise<boolean> {
    return study(this.#dialogue, visit, this.#recorded.get(visit.key) ?? []);
  }
}

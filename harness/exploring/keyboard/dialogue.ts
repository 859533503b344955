/** What is known of a program's reads, and the way to answer them. */
import type { Exchange } from '../../core/result.ts';
import { plainText, questionOf, shapeOf } from '../../matching/lines.ts';
import { wordsIn } from '../clues.ts';
import type { Solution } from '../solution.ts';
import { type ChoiceSlot, type Chooser, type Form, fill, MORE, type Picked } from '../values/form.ts';
import { END_OF_INPUT, type Played, type PlayOnce } from './play.ts';

const MAX_LINES = 40;
/** Reads with no prompt are told apart by their place, up to here. Later ones take turns, as a name and a score might. */
const SILENT_PLACES = 4;

/** The reads that have one prompt. */
export interface Site {
  form: Form;
  /** Given where a line ends a loop here. Its keys after the first are those lines. */
  gate?: ChoiceSlot;
  /** It has no prompt, and its value goes on the line of the one before. */
  joins?: boolean;
  /** The reads with no prompt that follow it are more of the same. */
  goesOnSilently?: boolean;
  /** For a count: how many reads each item takes. */
  readsPerItem?: number;
}

/** One read in one run. */
export interface Visit {
  key: string;
  /** The last prompt, which may be that of an earlier read. */
  prompt: string;
  screen: string;
  /** How many reads have passed since that prompt. */
  silentFor: number;
  isKnown: boolean;
  /** The lines before it, and what was picked for them. */
  lines: string[];
  picks: Picked[];
  /** The keys of the reads before it. */
  earlier: string[];
}

export type Walk = Played & { visits: Visit[]; picks: Picked[] };

export class Dialogue {
  readonly sites = new Map<string, Site>();
  /** For a program that reads to the end of its input before it does anything: whether these lines are all that it needs. */
  hasEnough: ((lines: string[]) => boolean) | undefined;
  readonly solution: Solution;
  readonly play: PlayOnce;

  constructor(solution: Solution, play: PlayOnce) {
    [this.solution, this.play] = [solution, play];
  }

  /** Types the given lines, and then what is chosen for each site. At one that is not known, it types `guess` or gives up. */
  async walk(
    choose: Chooser,
    {
      lines: given = [],
      picks: earlier = [],
      guess,
      most = MAX_LINES,
      program = this.solution.program,
    }: WalkOptions = {},
  ): Promise<Walk> {
    const [visits, lines, picks]: [Visit[], string[], Picked[]] = [[], [], [...earlier]];
    const played = await this.play(program, (screen) => {
      if (this.hasEnough?.(lines)) return END_OF_INPUT;
      const visit = {
        ...this.#placeOf(plainText(screen), visits.at(-1), lines),
        lines: [...lines],
        picks: [...picks],
        earlier: visits.map(({ key }) => key),
      };
      const site = this.sites.get(visit.key);
      visits.push({ ...visit, isKnown: site !== undefined });
      const chosen = (): string | undefined => (site ? lineAt(site, choose, picks, lines.length, visit.screen) : guess);
      const line = lines.length >= most ? undefined : (given[lines.length] ?? chosen());
      lines.push(line ?? '');
      return line;
    });
    return { ...played, visits, picks };
  }

  /** The same run with the values that share a prompt on one line, as a person would type them. */
  joined({ visits, outcome }: Walk): Exchange[] {
    const conversation: Exchange[] = [];
    let width = 0;
    for (const [at, exchange] of outcome.conversation.entries()) {
      const [last, visit] = [conversation.at(-1), visits[at]];
      const joins = visit && exchange.input !== undefined && exchange.output === '' && this.sites.get(visit.key)?.joins;
      if (last && joins && width < this.#rowWidth(visits.slice(0, at), outcome.conversation)) {
        last.input += ` ${exchange.input}`;
        width++;
      } else {
        conversation.push({ ...exchange });
        width = 1;
      }
    }
    return conversation;
  }

  /** A table, or a list of pairs, has a line for each row. */
  #rowWidth(earlier: Visit[], conversation: Exchange[]): number {
    const counts = earlier.flatMap(({ key }, at) => {
      const perItem = this.sites.get(key)?.readsPerItem;
      return perItem ? [{ perItem, value: Number(conversation[at]?.input?.split(' ').at(-1)), at }] : [];
    });
    const [last, before] = counts.toReversed();
    if (last && before?.at === last.at - 1) return last.value;
    return last && last.perItem > 1 ? last.perItem : Infinity;
  }

  #placeOf(
    screen: string,
    last: Visit | undefined,
    typed: string[],
  ): Pick<Visit, 'key' | 'prompt' | 'screen' | 'silentFor'> {
    if (screen.trim() === '' && last) {
      const site = this.sites.get(last.key);
      if (site?.goesOnSilently) return { ...last, screen };
      const silentFor = last.silentFor + 1;
      const place = silentFor > SILENT_PLACES ? SILENT_PLACES - (silentFor % 2) : silentFor;
      // What follows a command depends on the command.
      const after = site && typeof site.form === 'object' && 'by' in site.form ? ` ${typed.at(-1)}` : '';
      return { key: `${last.key.replace(/\+\d$/, '')}${after}+${place}`, prompt: last.prompt, screen, silentFor };
    }
    const isBare = !screen.endsWith('\n') && !/\p{L}[^\n]*$/u.test(screen) && /[>?:$]\s*$/.test(screen);
    // A prompt with no words, such as "> ", belongs to the line above it only if that line asks something.
    const question = questionOf(screen);
    const prompt = isBare && !/^\D*[:?]$/.test(question) ? screen.slice(screen.lastIndexOf('\n') + 1).trim() : question;
    return { key: shapeOf(this.#withoutData(prompt, typed)).replaceAll('-#', '#'), prompt, screen, silentFor: 0 };
  }

  /** "Score for Ada:" is the same prompt whoever it names. */
  #withoutData(prompt: string, typed: string[]): string {
    const { words } = this.solution.clues;
    const data = wordsIn(typed.join(' '));
    const isOwn = (word: string): boolean => (words ? words.has(word) : !data.includes(word));
    return prompt
      .replace(/\p{L}+/gu, (word) => (isOwn(word.toLowerCase()) ? word : ''))
      .replace(/(?<=\s)[\d.]+(?=\s|:|$)/g, '');
  }
}

export interface WalkOptions {
  lines?: string[];
  picks?: Picked[];
  guess?: string;
  most?: number;
  program?: Parameters<PlayOnce>[0];
}

function lineAt({ form, gate }: Site, choose: Chooser, picks: Picked[], line: number, screen: string): string {
  const ending = gate ? fill(gate, choose, picks, line, screen) : MORE;
  return ending === MORE ? fill(form, choose, picks, line, screen) : ending;
}

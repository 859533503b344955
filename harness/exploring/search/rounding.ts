import { kept } from '../../core/remember.ts';
import type { Program } from '../../languages/program.ts';

import type { SourceText, SyntaxNode } from '../../syntax/node.ts';
import { type Rewriter, rewritten } from '../../syntax/rewrite.ts';
import type { Solution } from '../solution.ts';
import type { Behaviour, TriedInput } from '../surface.ts';
import type { InputSearch } from './search.ts';

const EXTRA_PLACES = 6;
const NUDGE = '0.0000001';
const DECIMAL = /\d+\.\d+/g;

/** Versions of the solution that show whether an answer was rounded from exactly halfway. */
export class Rounding {
  readonly #solution: Solution;
  readonly #made = new Map<string, Promise<Program | undefined>>();

  constructor(solution: Solution) {
    this.#solution = solution;
  }

  /** Languages, and right programs, round such an answer differently. */
  async isTie({ surface }: InputSearch, attempt: TriedInput): Promise<boolean> {
    const textOf = ({ conversation, replies }: Behaviour): string =>
      conversation?.map(({ output }) => output).join('') ?? replies.join('\n');
    const answerOf = async (name: string, rewriter: Rewriter): Promise<string | undefined> => {
      const program = await kept(this.#made, name, () => this.#prepare(rewriter));
      const outcome = program && (await surface.run(program, attempt));
      return outcome && !outcome.trouble ? textOf(outcome) : undefined;
    };
    const usual = textOf(attempt.outcome);
    const [finer, ...nudged] = await Promise.all([
      /\d\.\d/.test(usual) || /\.0f/.test(this.#solution.clues.source) ? answerOf('finer', this.#finer) : undefined,
      answerOf('down', this.#nudged('-')),
      answerOf('up', this.#nudged('+')),
    ]);
    const halfway = new RegExp(`50{${EXTRA_PLACES - 1}}$`);
    return (
      (finer?.match(DECIMAL) ?? []).some((number) => halfway.test(number) && !usual.includes(number)) ||
      nudged.some((answer) => answer !== undefined && answer.replaceAll('-0', '0') !== usual.replaceAll('-0', '0'))
    );
  }

  async close(): Promise<void> {
    for (const made of this.#made.values()) await (await made)?.close();
  }

  readonly #finer: Rewriter = (node) => {
    const more = (places: string): string => String(Number(places) + EXTRA_PLACES);
    const call = node.parent?.parent && this.#solution.code?.grammar.callOf(node.parent.parent);
    if (/^\d$/.test(node.text) && /^(toFixed|setprecision|precision)$/.test(call?.name ?? '')) return more(node.text);
    if (!/^(string|string_literal)$/.test(node.type)) return undefined;
    return node.text
      .replace(/(?<=[%:"'][-+ ,<>^\d]*\.)\d(?=l?f\b|%\})/g, more)
      .replace(/^"[$#,0]*0\.[0#]+(?="$)/, `$&${'0'.repeat(EXTRA_PLACES)}`);
  };

  #nudged(sign: string): Rewriter {
    return (node) => {
      const call = node.parent?.parent && this.#solution.code?.grammar.callOf(node.parent.parent);
      return /^(l?round|rint)f?$/.test(call?.name ?? '') && call?.arguments?.[0] === node && call.arguments.length <= 2
        ? `((${node.text}) ${sign} ${NUDGE})`
        : undefined;
    };
  }

  async #prepare(rewriter: Rewriter): Promise<Program | undefined> {
    const { code, files, changed } = this.#solution;
    const others = (code?.roots ?? []).map(
      (root: SyntaxNode): SourceText => ({ path: root.file.path, text: rewritten(root, rewriter) }),
    );
    return others.some(({ text }, at) => text !== files[at]?.text) ? changed(others) : undefined;
  }
}

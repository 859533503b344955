import { crc32 } from 'node:zlib';
import { kept } from '../../core/remember.ts';
import { distinctLines, type SourceLine } from '../../core/result.ts';
import type { Ending, Session, Turn } from '../../session/session.ts';
import type { Binary, BuildContext } from './compile.ts';
import type { NativeSources } from './sources.ts';
import { findUnsetUses, guessUnsetUses, HEAP_OR_FIELDS, MAX_NAMES, ownCodeOf, type UnsetUse } from './unset-names.ts';

const DECLARATION = /\b(?:int|long|short|unsigned|char|float|double|bool)\s([^;(){}]{0,300});/g;

/** Compares what a program does with its unset variables filled in two ways, and says which variable is to blame. */
export class UnsetVariables {
  readonly #context: BuildContext;
  readonly #turnsWithPattern = new Set<number>();
  readonly #uses = new Map<Binary['sources'], Promise<UnsetUse[]>>();
  /** The program, or the example of it, that ran last. */
  #latest: Binary | undefined;
  /** Those that did something else with zeros. */
  readonly #swayed = new Set<Binary['sources']>();

  constructor(context: BuildContext) {
    this.#context = context;
  }

  watching(session: Session, built: Binary): Session {
    this.#latest = built;
    return {
      ...session,
      next: async () => {
        const turn = await session.next();
        if (built.filling === 'pattern') this.#turnsWithPattern.add(digestOf(turn));
        else if (built.filling === 'zero' && !this.#turnsWithPattern.has(digestOf(turn)))
          this.#swayed.add(built.sources);
        return turn;
      },
    };
  }

  /** For a check that passes only with zeros. */
  async doubt(): Promise<{ message: string; source: SourceLine[] }> {
    const uses = (await this.#suspects()).slice(0, MAX_NAMES);
    const subject = uses.length > 0 ? variablesOf(uses) : 'A variable, or an element of an array,';
    return {
      message: `${subject} is used before it is given a value. The program is right only if it happens to start at 0, which ${this.#context.tools.dialect.title} does not promise. Give it a starting value.`,
      source: distinctLines(uses.map(({ source }) => source)),
    };
  }

  /** For a check that fails either way. A warning alone may be a false alarm, so it needs some other sign. */
  async clue(ending: Ending | undefined): Promise<{ hint: string; source: SourceLine[] } | undefined> {
    if (!this.#latest) return undefined;
    const { sources } = this.#latest;
    const crashed = ending?.kind === 'crash' ? ending.source : undefined;
    const isSwayed = this.#swayed.has(sources);
    const bare = isSwayed ? [] : declaredBare(ownCodeOf(sources)).filter((name) => /^\w+$/.test(name));
    if (!isSwayed && !crashed && bare.length === 0) return undefined;
    const bearsOnFailure = ({ name, source }: UnsetUse): boolean =>
      crashed ? source.file === crashed.file && source.line === crashed.line : bare.includes(name);
    const uses = (await this.#suspects()).filter((use) => isSwayed || bearsOnFailure(use)).slice(0, MAX_NAMES);
    if (uses.length === 0) return undefined;
    return {
      hint: `${variablesOf(uses)} ${isSwayed ? 'is' : 'may be'} used before it is given a value. Until then it holds whatever was left in memory, so give it a starting value.`,
      source: distinctLines([...(crashed ? [crashed] : []), ...uses.map(({ source }) => source)]),
    };
  }

  async #suspects(): Promise<UnsetUse[]> {
    const built = this.#latest as Binary;
    const warned = await kept(this.#uses, built.sources, () => findUnsetUses(built, this.#context));
    return warned.length === 0 && this.#swayed.has(built.sources) ? guessUnsetUses(built) : warned;
  }
}

/** Whether a program has anything that could be read unset, other than what it reads input into. */
export function mayLeaveUnset(sources: NativeSources): boolean {
  const code = ownCodeOf(sources);
  return HEAP_OR_FIELDS.test(code) || declaredBare(code).length > 0;
}

function digestOf({ stdout, report, ending }: Turn): number {
  return crc32(JSON.stringify([report, ending?.kind]), crc32(stdout));
}

/** Variables and arrays that have no starting value, and that nothing like scanf could give one. */
function declaredBare(code: string): string[] {
  const names = [...code.matchAll(DECLARATION)].flatMap(([, list = '']) => list.split(',').map((part) => part.trim()));
  const passedOn = new Set([...code.matchAll(/(?:(?<!&)&|>>)\s*(\w+)/g)].map(([, name]) => name));
  return names.filter((name) => /^[\w*]+(\[[^=]*)?$/.test(name) && !passedOn.has(name.replace(/\[.*/, '')));
}

function variablesOf(uses: UnsetUse[]): string {
  const names = uses.map(({ name }) => name);
  return `The variable ${[names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' or ')}`;
}

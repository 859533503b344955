import type { RunRequest } from '../../session/session.ts';

/** A scenario may make up calls without end, and a series is held in memory. */
const MAX_KNOWN = 5000;
const MAX_USUAL = 150;

type Namer = (request: RunRequest) => string | undefined;
type NamedRun = [name: string, request: RunRequest];

/** Learns which runs an assignment asks of most submissions, so that the next can make them all in one go. */
export class UsualRuns {
  readonly #known = new Map<string, { request: RunRequest; submissions: number }>();
  #submissions = 0;

  /**
   * By the names that `newNamer` gives. A run that only one submission has made may hold something of its own, so until
   * two have agreed, they are those that the checks foresee.
   */
  list(foreseen: () => RunRequest[]): NamedRun[] {
    const learnt = [...this.#known]
      .filter(([, { submissions }]) => submissions > Math.max(1, this.#submissions / 2))
      .map(([name, { request }]): NamedRun => [name, request]);
    return (learnt.length > 0 ? learnt : withNames(foreseen())).slice(0, MAX_USUAL);
  }

  /** For one submission. It also notes each run that it names. */
  newNamer(): Namer {
    const nameOf = plainNamer();
    let isFirst = true;
    return (request) => {
      const name = nameOf(request);
      if (name === undefined) return undefined;
      if (isFirst) this.#submissions++;
      isFirst = false;
      const known = this.#known.get(name);
      if (known) known.submissions++;
      else if (this.#known.size < MAX_KNOWN) this.#known.set(name, { request, submissions: 1 });
      return name;
    };
  }
}

/** Names each run that needs nothing from the grader once it has started. One that is asked for again gets a new name. */
function plainNamer(): Namer {
  const repeats = new Map<string, number>();
  return (request) => {
    const { plannedLines, files = {}, steerable, reordered } = request;
    if (!plannedLines || steerable || reordered || Object.keys(files).length > 0) return undefined;
    const text = JSON.stringify(request);
    const repeat = repeats.get(text) ?? 0;
    repeats.set(text, repeat + 1);
    return `${repeat} ${text}`;
  };
}

function withNames(requests: RunRequest[]): NamedRun[] {
  const nameOf = plainNamer();
  return requests.flatMap((request): NamedRun[] => {
    const name = nameOf(request);
    return name === undefined ? [] : [[name, request]];
  });
}

import type { RunRequest } from '../../session/session.ts';

/** A scenario may make up calls without end, and a series is held in memory. */
const MAX_KNOWN = 5000;
const MAX_USUAL = 150;

/** Learns which runs an assignment asks of most submissions, so that the next can make them all in one go. */
export class UsualRuns {
  readonly #known = new Map<string, { request: RunRequest; submissions: number }>();
  #submissions = 0;

  /** By the name that `newNamer` gives. A run that only one submission has made may hold something of its own. */
  get all(): [name: string, request: RunRequest][] {
    return [...this.#known]
      .filter(([, { submissions }]) => submissions > Math.max(1, this.#submissions / 2))
      .slice(0, MAX_USUAL)
      .map(([name, { request }]) => [name, request]);
  }

  /** For one submission. It notes and names each run that needs nothing from the grader once it has started. */
  newNamer(): (request: RunRequest) => string | undefined {
    const repeats = new Map<string, number>();
    return (request) => {
      const { plannedLines, files = {}, steerable, reordered } = request;
      if (!plannedLines || steerable || reordered || Object.keys(files).length > 0) return undefined;
      if (repeats.size === 0) this.#submissions++;
      const text = JSON.stringify(request);
      const repeat = repeats.get(text) ?? 0;
      repeats.set(text, repeat + 1);
      const name = `${repeat} ${text}`;
      const known = this.#known.get(name);
      if (known) known.submissions++;
      else if (this.#known.size < MAX_KNOWN) this.#known.set(name, { request, submissions: 1 });
      return name;
    };
  }
}

/** Finds the further runs of a solution by which free wording is read. */
import { isSameInput, poolsToProbe } from '../authoring/wording.ts';
import { Luck } from '../core/luck.ts';
import { groupBy } from '../core/remember.ts';
import { numbersIn } from '../matching/numbers.ts';
import { digestOf, type KeptProbes } from '../wording/probes.ts';
import { type ExploreJob, type Field, forEachField, type Skipped } from './fields.ts';
import { vet } from './search/vet.ts';
import type { TriedInput } from './surface.ts';

const FEWEST_PROBES = 24;
const MOST_PROBES = 40;
const RUNS_PER_SHAPE = 3;
const MAX_PROBE_LENGTH = 2000;

export async function findProbes(job: ExploreJob): Promise<{ programs: KeptProbes; skipped: Skipped[] }> {
  const runGroups = poolsToProbe(job.assignment);
  const programs: KeptProbes = Object.fromEntries(
    runGroups.map(({ name, cases }) => [name, { beside: cases.map(digestOf), probes: [] }]),
  );
  const keep = async (field: Field): Promise<void> => {
    const runGroup = runGroups.find(({ name }) => name === `main of ${field.search.solution.spec.entry}`);
    const known = runGroup?.cases.map(({ typed }) => typed?.lines ?? []) ?? [];
    const probes = (await choose(field, known)).map(({ outcome, closes }) => ({
      conversation: outcome.conversation ?? [],
      endOfInput: closes || undefined,
    }));
    Object.assign(programs[runGroup?.name ?? ''] ?? {}, { probes });
  };
  const entries = runGroups.map(({ name }) => name.replace(/^main of /, ''));
  return { programs, skipped: await forEachField({ ...job, keyboardsOf: entries }, keep) };
}

/** Takes from each shape of output in turn, so that every message comes several times. */
async function choose({ search, isFair }: Field, known: string[][]): Promise<TriedInput[]> {
  const printedBy = ({ outcome }: TriedInput): string => outcome.replies.join('\n');
  const luck = new Luck('probes');
  const kinds = new Set(known.flat().flatMap(kindsIn));
  const candidates = search.allowed
    .filter(({ lines }) => lines.flatMap(kindsIn).every((kind) => kinds.has(kind)))
    .filter(
      (attempt) =>
        printedBy(attempt).length <= MAX_PROBE_LENGTH && !known.some((lines) => isSameInput(lines, attempt.lines)),
    )
    .map((attempt) => ({ attempt, cost: coincidencesIn(attempt.lines, printedBy(attempt)) + luck.within(0, 99) / 100 }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ attempt }) => attempt);
  // A word that few runs print is made from their input, and no part of a shape.
  const wordsOf = (attempt: TriedInput): string[] =>
    [...new Set(printedBy(attempt).match(/\p{L}+|(?<!\d)-(?=\d)/gu))].sort();
  const typed = new Set(
    candidates.flatMap((attempt) =>
      attempt.lines
        .join(' ')
        .toLowerCase()
        .split(/\P{L}+/u),
    ),
  );
  const shapeOf = (attempt: TriedInput): string =>
    wordsOf(attempt)
      .filter((word) => !typed.has(word.toLowerCase()))
      .join();
  const groups = [...groupBy(candidates, shapeOf).values()];
  const rounds = Array.from({ length: MOST_PROBES }, (_, round) =>
    groups.flatMap((group) => group[round] ?? []),
  ).flat();
  const count = Math.min(MOST_PROBES, Math.max(FEWEST_PROBES, RUNS_PER_SHAPE * groups.length));
  const chosen = (groups.length * RUNS_PER_SHAPE > 2 * MOST_PROBES ? candidates : rounds).slice(0, count);
  await vet(search, chosen, undefined);
  const fairness = await Promise.all(chosen.map(isFair));
  return chosen.filter((_, at) => fairness[at]);
}

/** A word where the recorded runs have a symbol, say, would teach answers that no check has. */
function kindsIn(line: string): string[] {
  const kinds = { word: /\p{L}{2}/u, letter: /^\p{L}$/u, number: /\d/, symbol: /^[^\p{L}\d]+$/u, nothing: /^$/ };
  return Object.entries(kinds).flatMap(([kind, pattern]) => (pattern.test(line.trim()) ? kind : []));
}

/** An answer that equals an input or another answer cannot show which of them a student's number follows. */
function coincidencesIn(lines: string[], printed: string): number {
  const numbers = [...numbersIn(lines.join(' ')), ...numbersIn(printed), 0, 1];
  const texts = lines.filter((line) => /\p{L}{2}/u.test(line)).map((line) => line.toLowerCase());
  return (
    5 * (texts.length - new Set(texts).size) +
    Math.min(4, numbers.length - new Set(numbers).size) +
    Number(numbers.some((each) => each >= 1e6))
  );
}

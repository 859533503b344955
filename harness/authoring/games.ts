/** Tells an author what the grader takes for a game's answers, and packs its probes. */
import { gamesOf } from '../assignment/games.ts';
import type { Assignment } from '../assignment/load.ts';
import { type GameCheck, recordingOf } from '../checks/games.ts';
import { listed } from '../core/printable.ts';
import { groupBy } from '../core/remember.ts';
import type { Exchange } from '../core/result.ts';
import type { ExpectedStep } from '../playing/expected.ts';
import { digestOfRun, type KeptProbes, probesBeside, readProbes, withoutSecrets } from '../wording/probes.ts';

const MAX_VALUES_SHOWN = 4;

/** Each recording has its own probe, so a new one needs them made again. */
export function lacksGameProbes(assignment: Assignment): boolean {
  const kept = readProbes(assignment.file);
  return gamesOf(assignment).some(
    ({ name, checks }) =>
      String(kept[name]?.beside.toSorted()) !== String(checks.map(recordingOf).map(digestOfRun).sort()),
  );
}

/** For each check with free wording, what a student must show in it. */
export function gameAnswers(assignment: Assignment): { check: GameCheck; answers: string[] }[] {
  return gamesOf(assignment).flatMap((game) =>
    game.checks.flatMap((check, at) =>
      check.comparison.wording === 'free' ? { check, answers: answersIn(game.playbook().plans[at]?.beats ?? []) } : [],
    ),
  );
}

/** Each thing once, with the values that it goes through. */
function answersIn(beats: ExpectedStep[]): string[] {
  const values = beats.flatMap(({ due }): [string, string][] => [
    ...(due.texts?.length ? [['the list', listed(due.texts.map(({ text }) => `"${text}"`))] as [string, string]] : []),
    ...due.numbers.flatMap(({ variable, token, row }): [string, string][] =>
      row === undefined ? [[variable.name, token.text]] : [],
    ),
    ...[...(due.mask ? [due.mask] : []), ...due.words].map(({ text }): [string, string] => ['the word', text]),
  ]);
  const series = [...groupBy(values, ([name]) => name)].map(([name, own]) => {
    const distinct = own.flatMap(([, value], at) => (value === own[at - 1]?.[1] ? [] : value));
    return `${name} is ${distinct.slice(0, MAX_VALUES_SHOWN).join(', then ')}${distinct.length > MAX_VALUES_SHOWN ? ', and so on' : ''}`;
  });
  const said = beats.flatMap(({ due, messages }) => [
    ...(due.grid ? ['the board'] : []),
    ...due.marked.map((text) => `"${text}"`),
    ...messages.map(({ name, need }) => (need === 'meant' ? `"${name}"` : `any words for "${name}"`)),
  ]);
  return [...series, ...new Set(said)];
}

/** Those for students repeat no hidden check, and have no word that only hidden checks print. */
export function gameProbesToPack(assignment: Assignment, isForStudents: boolean): KeptProbes {
  const kept = readProbes(assignment.file);
  const packed = gamesOf(assignment).flatMap(({ name, checks }) => {
    const hidden = checks.filter(({ isHidden }) => isHidden && isForStudents).map(recordingOf);
    const shown = checks.filter(({ isHidden }) => !isHidden || !isForStudents).map(recordingOf);
    const digests = checks.map(recordingOf).map(digestOfRun);
    const runsOf = (some: typeof hidden): Exchange[][] => some.flatMap(({ sessions }) => sessions);
    const others = (probesBeside(kept[name], digests) ?? []).filter(({ conversation, watches }) =>
      watches
        ? shown.map(digestOfRun).includes(watches)
        : !hidden.map(digestOfRun).includes(digestOfRun({ sessions: [conversation] })),
    );
    const probes = withoutSecrets(others, runsOf(hidden), runsOf(shown));
    return probes.length > 0 ? [[name, { beside: [], probes }]] : [];
  });
  return Object.fromEntries(packed);
}

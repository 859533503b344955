/** Tells an author what the grader takes for the answers, and where it cannot tell. */
import { gamesOf } from '../assignment/games.ts';
import type { Assignment } from '../assignment/load.ts';
import { runGroupsOf } from '../assignment/wording.ts';
import { inputsOf } from '../checks/conversation.ts';
import type { Subject } from '../checks/subject.ts';
import { quoted } from '../core/answers.ts';
import { listed } from '../core/printable.ts';
import type { Exchange } from '../core/result.ts';
import { readsAnswers } from '../wording/comparers.ts';

import { answersIn, FEWEST_RUNS } from '../wording/key.ts';
import { isLabelled } from '../wording/places.ts';
import { freshProbes, type KeptProbes, readProbes, withoutSecrets } from '../wording/probes.ts';
import type { RunGroup, WordedCase } from '../wording/run-group.ts';
import type { RunGroups } from '../wording/run-groups.ts';
import { wholeText } from '../wording/run-text.ts';
import { gameAnswers, gameProbesToPack, lacksGameProbes } from './games.ts';

export const NO_PROBES =
  'There are no probes from this solution, so more wordings go to a person. Run `grade record --accept`.';

const isFree = ({ comparison }: Pick<WordedCase, 'comparison'>): boolean => comparison.wording === 'free';

function poolsInUse(
  assignment: Assignment,
  runGroups: RunGroups<Subject> = runGroupsOf(assignment),
): RunGroup<Subject>[] {
  const { comparison, definition } = assignment;
  const isUsed = definition.checks.some(({ compare }) => readsAnswers({ ...comparison, ...compare }));
  return isUsed ? runGroups.all.filter(({ cases }) => cases.some((each) => readsAnswers(each.comparison))) : [];
}

/** Those whose programs are typed to, and may be worded freely. */
export function poolsToProbe(assignment: Assignment): RunGroup<Subject>[] {
  return poolsInUse(assignment).filter(({ cases }) => cases.some((each) => isFree(each) && each.typed?.lines.length));
}

export function lacksProbes(assignment: Assignment): boolean {
  const kept = readProbes(assignment.file);
  return (
    lacksGameProbes(assignment) || poolsToProbe(assignment).some(({ name, cases }) => !freshProbes(kept[name], cases))
  );
}

export function answersTaken(assignment: Assignment): string[] {
  const inRuns = poolsInUse(assignment).flatMap((runGroup) =>
    runGroup.cases.flatMap((each, run) =>
      isFree(each) ? { check: each, answers: answersIn(runGroup.key(), run) } : [],
    ),
  );
  return [...inRuns, ...gameAnswers(assignment)].map(
    ({ check, answers }) => `${check.id}: ${answers.join('; ') || 'none'}`,
  );
}

/** A check with no answer in it would be passed by a program that does nothing. */
export function answerlessChecks(assignment: Assignment): string[] {
  const answerless = new Map<string, boolean>();
  const runGroups = poolsInUse(assignment);
  for (const runGroup of runGroups)
    for (const [run, each] of runGroup.cases.entries()) {
      const id = each.check ?? each.id;
      const isMeant = each.checksMore || each.recorded.overrides?.answers?.length === 0;
      if (isFree(each))
        answerless.set(id, (answerless.get(id) ?? true) && !isMeant && answersIn(runGroup.key(), run).length === 0);
    }
  for (const game of gamesOf(assignment))
    for (const [at, check] of game.checks.entries()) if (isFree(check)) answerless.set(check.id, game.lacksAnswer(at));
  return [...answerless].flatMap(([id, isEmpty]) =>
    isEmpty
      ? `${id} has no answer in it, so its points would be for wording alone. Add runs with other answers, or list its answers under \`answers\`. If that is meant, give it \`compare: { answers: [] }\`.`
      : [],
  );
}

export function wordingWarnings(assignment: Assignment, allPools?: RunGroups<Subject>): string[] {
  const runGroups = poolsInUse(assignment, allPools);
  const visible = assignment.definition.checks.filter(({ hidden }) => !hidden);
  const hasHidden = runGroups.length > 0 && visible.length < assignment.definition.checks.length;
  const inKit = hasHidden
    ? poolsInUse(assignment, runGroupsOf(assignment, visible, probesToPack(assignment, true)))
    : [];
  const advice = runGroups.flatMap(adviceOn);
  return [
    ...advice,
    ...(advice.length > 0 ? [] : inKit.flatMap(adviceOn).map((each) => `A kit has only the visible checks. ${each}`)),
    ...strayMarks(runGroups.flatMap(({ cases }) => cases)),
  ];
}

/** Where the runs are too few or too alike to tell the answers from the wording. */
function adviceOn(runGroup: RunGroup<Subject>): string[] {
  const { runTexts, figures } = runGroup.key();
  const opening = `In ${runGroup.name.replace(/^main of /, '')},`;
  if (
    runTexts.length < FEWEST_RUNS ||
    new Set(runTexts.map((_, run) => answersIn(runGroup.key(), run).join())).size < 2
  )
    return [`${opening} too few runs have different answers, so a person is asked about more wordings. Add some.`];
  const answerLines = new Set(figures.flat().flatMap(({ line, place }) => (place.role === 'open' ? line : [])));
  return (figures[0] ?? []).flatMap((figure) => {
    const { line, token, place, row } = figure;
    const why = { fixed: 'is the same in every run', echo: 'always repeats the same input' }[place.role as string];
    const isSuspect = line.time === 'late' && line.tokens.at(-1) === token && row.length === 1 && isLabelled(figure);
    return why && isSuspect && !answerLines.has(line)
      ? `${opening} the ${token.text} in ${quoted(line.text)} ${why}, so it is not checked. If it is an answer, list it under \`answers\`. If not, list it under \`free\`.`
      : [];
  });
}

/** A misspelt mark would leave an answer unchecked. */
function strayMarks(cases: WordedCase<Subject>[]): string[] {
  const overridesOf = ({ recorded: { overrides } }: WordedCase<Subject>): string[] => [
    ...(overrides?.answers ?? []),
    ...(overrides?.free ?? []),
  ];
  const isFound = (text: string): boolean =>
    cases.some(
      (each) =>
        overridesOf(each).includes(text) &&
        each.recorded.conversation.some(({ output }) => wholeText(text.trim(), 'u').test(output)),
    );
  const strays = [...new Set(cases.flatMap(overridesOf))].filter((text) => !isFound(text)).map((text) => quoted(text));
  return strays.length > 0
    ? [`The reference never prints ${listed(strays)}, so listing that under \`answers\` or \`free\` does nothing.`]
    : [];
}

/** The fresh probes. Those for students have no hidden check's input, and no word that only hidden checks print. */
export function probesToPack(assignment: Assignment, isForStudents: boolean): KeptProbes {
  const kept = readProbes(assignment.file);
  const packed = poolsToProbe(assignment).flatMap(({ name, cases }) => {
    const hidden = cases.filter(({ isHidden }) => isHidden && isForStudents);
    const runsOf = (some: WordedCase<Subject>[]): Exchange[][] => some.map(({ recorded }) => recorded.conversation);
    const others = (freshProbes(kept[name], cases) ?? []).filter(
      ({ conversation }) => !hidden.some(({ typed }) => isSameInput(typed?.lines ?? [], inputsOf(conversation))),
    );
    const probes = withoutSecrets(others, runsOf(hidden), runsOf(cases.filter((each) => !hidden.includes(each))));
    return probes.length > 0 ? [[name, { beside: [], probes }]] : [];
  });
  return { ...Object.fromEntries(packed), ...gameProbesToPack(assignment, isForStudents) };
}

export function isSameInput(one: string[], other: string[]): boolean {
  const plain = (lines: string[]): string =>
    lines
      .join(' ')
      .trim()
      .split(/\s+/)
      .map((each) => Number(each) || each.toLowerCase())
      .join(' ');
  return plain(one) === plain(other);
}

/** Whether each rule of a policy can apply to a class. One that cannot would change no grade, or the wrong ones. */
import type { Arrival, LatenessRules } from '../core/arrival.ts';
import { didYouMean } from '../core/suggest.ts';
import { showWallTime } from '../core/wall-time.ts';
import type { FieldProblem } from '../core/yaml-file.ts';
import { daysLateOf, type Policy } from './policy.ts';

const MAX_IDS_NAMED = 10;

export interface PolicyClass {
  rules: LatenessRules;
  /** Every submission, by id. It is undefined where nothing says whether the work was late. */
  arrivals: Map<string, Arrival | undefined>;
  /** For somebody in the gradebook or the roster, the submissions that are theirs. It is undefined for a stranger. */
  submissionsOf(id: string): string[] | undefined;
}

export function policyProblems(policy: Policy, group: PolicyClass): FieldProblem[] {
  const own = idleRules(policy);
  return [...(own.length > 0 ? own : timeProblems(policy, group)), ...strangers(policy, group)];
}

function idleRules({ due = 0, late, extensions }: Policy): FieldProblem[] {
  const { percentPerDay, flatPercent, maxDays, afterMaxDays } = late;
  const isCharged = (percentPerDay ?? flatPercent) !== undefined || afterMaxDays === 'zero';
  const problems = Object.entries(extensions)
    .filter(([, time]) => time < due)
    .map(
      ([id]): FieldProblem => [['extensions', id], `this is before \`due\`, ${showWallTime(due)}. Give a later time.`],
    );
  if (afterMaxDays !== undefined && maxDays === undefined)
    problems.push([['late', 'afterMaxDays'], 'add `late.maxDays`, to say after how many days.']);
  else if (maxDays !== undefined && percentPerDay === undefined && afterMaxDays !== 'zero')
    problems.push([['late', 'maxDays'], 'it limits nothing. Add `late.percentPerDay`, or `late.afterMaxDays: zero`.']);
  else if (!isCharged && Object.keys(late).length > 0)
    problems.push([['late'], 'lateness costs nothing. Add `percentPerDay` or `flatPercent`.']);
  return problems;
}

function timeProblems(policy: Policy, { rules, arrivals }: PolicyClass): FieldProblem[] {
  const { due, late, extensions, daysLate } = policy;
  if (due === undefined && Object.keys(late).length === 0) return [];
  const open = [...arrivals].filter(([id]) => !Object.hasOwn(daysLate, id));
  const who = (fits: (arrival: Arrival | undefined, id: string) => boolean): string[] =>
    open.filter(([id, arrival]) => fits(arrival, id)).map(([id]) => id);
  if (open.length === 0) return [];
  const field = Object.keys(late).length > 0 ? 'late' : 'due';
  const givesDays = Object.values(daysLate).some((days) => days > 0);
  const known = [...arrivals.values()].flatMap((arrival) => arrival ?? []);

  if (known.length === 0) {
    const cause = rules.noTimes;
    if (!givesDays) return [[[field], `${cause} Or leave out the policy.`]];
    const idle = who((_, id) => Object.hasOwn(extensions, id));
    return idle.map((id) => [['extensions', id], cause]);
  }
  if (due === undefined && rules.source === 'times') {
    const advice = 'the export gives times, but does not say who was late. Add `due`, as in `due: 2026-09-24 23:59`.';
    return givesDays ? [] : [[[field], advice]];
  }
  const unknown = who((arrival) => arrival === undefined);
  if (unknown.length > 0) {
    const advice = rules.source === 'sheet' ? 'Download the worksheet again, or give' : 'Give';
    const cause = `nothing that can be read says when the work of ${listOf(unknown)} came.`;
    return [[[field], `${cause} ${advice} their days in \`daysLate\`, with 0 for those on time.`]];
  }
  if (rules.source === 'flags' && late.flatPercent === undefined && !givesDays)
    return [[[field], `${rules.noTimes} Add \`late.flatPercent\`, or give each late student's days in \`daysLate\`.`]];
  const idleDue = due === undefined ? undefined : rules.whyDueIsIdle?.(due, known);
  if (idleDue) return [[['due'], idleDue]];

  const untimed = who(
    (arrival, id) =>
      arrival?.isFlagged === true && !Object.hasOwn(extensions, id) && daysLateOf(policy, id, arrival) === undefined,
  );
  if (untimed.length === 0 || field === 'due') return [];
  const addDue = due === undefined && known.some(({ at }) => at !== undefined);
  const cause = `nothing that can be read says how late ${listOf(untimed)} ${untimed.length > 1 ? 'were' : 'was'}`;
  const remedy = addDue ? 'Add `due`' : 'Give their days in `daysLate`';
  if (late.flatPercent === undefined) return [[['late'], `${cause}. ${remedy}, or add \`late.flatPercent\`.`]];
  const needy = [
    ...(late.graceMinutes ? ['graceMinutes'] : []),
    ...(late.afterMaxDays === 'zero' ? ['afterMaxDays'] : []),
  ];
  return needy.map((name) => [['late', name], `${cause}, so this cannot apply. ${remedy}, or leave this out.`]);
}

function strangers(policy: Policy, { arrivals, submissionsOf }: PolicyClass): FieldProblem[] {
  return (['extensions', 'daysLate'] as const).flatMap((field) =>
    Object.keys(policy[field])
      .filter((id) => !arrivals.has(id))
      .flatMap((id): FieldProblem[] => {
        const theirs = submissionsOf(id);
        // Somebody with an extension may well not have handed in yet.
        if (theirs?.length === 0) return [];
        const hint = /^\d+$/.test(id) ? '' : didYouMean(id, [...arrivals.keys()]);
        const message = theirs
          ? `their work has the id ${listOf(theirs)}. Use that id.`
          : `nobody in the class has this id.${hint} The submissions are ${listOf([...arrivals.keys()])}. For a student who has not handed in yet, add a --gradebook that lists them.`;
        return [[[field, id], message]];
      }),
  );
}

function listOf(ids: string[]): string {
  const more = ids.length > MAX_IDS_NAMED ? ` and ${ids.length - MAX_IDS_NAMED} more` : '';
  return ids.slice(0, MAX_IDS_NAMED).join(', ') + more;
}

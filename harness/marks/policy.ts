/** What lateness costs. */
import * as z from 'zod';
import type { Arrival } from '../core/arrival.ts';
import { plural } from '../core/printable.ts';
import { type CheckResult, roundPoints } from '../core/result.ts';
import { readWallTime, showWallTime } from '../core/wall-time.ts';
import { parseYaml, refuse, type YamlFile } from '../core/yaml-file.ts';
import { LATE_CHECK } from './mark.ts';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const TIME = 'expected a time such as 2026-09-24 23:59, as the LMS shows it and with no zone';

const timeSchema = z
  .string(TIME)
  .transform((text) => (/^\d{4}-\d\d-\d\d$/.test(text) ? `${text} 23:59` : text))
  .refine((text) => /^\d{4}-\d\d-\d\d[ T]\d\d?:\d\d(:\d\d)?$/.test(text) && readWallTime(text) !== undefined, TIME)
  .transform((text) => readWallTime(text) as number);
const percent = z.number().min(0).max(100);

const policySchema = z.strictObject({
  format: z.literal(1),
  due: timeSchema.optional(),
  late: z
    .strictObject({
      percentPerDay: percent,
      graceMinutes: z.number().min(0),
      maxDays: z.int().min(0),
      afterMaxDays: z.enum(['cap', 'zero']),
      flatPercent: percent,
    })
    .partial()
    .default({}),
  extensions: z.record(z.string(), timeSchema).default({}),
  daysLate: z.record(z.string(), z.int().min(0)).default({}),
});

export type Policy = z.infer<typeof policySchema>;

export interface Lateness {
  isLate: boolean;
  /** How late, for a list of late students. */
  detail?: string;
  /** Why the instructor should look at it. It completes a sentence about the student. */
  doubt?: string;
  penalty?: CheckResult;
}

export function parsePolicy(file: string, text: string): YamlFile<Policy> {
  const { value, problem } = parseYaml(file, text, policySchema, { stringKeys: true });
  const { due, late, extensions, daysLate } = value;
  if (due === undefined && Object.keys(extensions).length > 0)
    refuse([problem(['extensions'], 'an extension needs a `due` time for the others.')]);
  if (
    (late.percentPerDay ?? late.flatPercent) === undefined &&
    late.afterMaxDays !== 'zero' &&
    Object.keys(daysLate).length > 0
  )
    refuse([problem(['daysLate'], 'give `late.percentPerDay` or `late.flatPercent` too.')]);
  return { value, problem };
}

export function latenessOf(policy: Policy | undefined, id: string, arrival: Arrival, maxScore: number): Lateness {
  const shownTime = arrival.at === undefined ? undefined : showWallTime(arrival.at);
  if (!policy) return { isLate: arrival.isFlagged, detail: shownTime };
  const { percentPerDay = 0, maxDays, afterMaxDays = 'cap', flatPercent } = policy.late;
  const [extension, givenDays] = [entryOf(policy.extensions, id), entryOf(policy.daysLate, id)];
  const due = dueOf(policy, id, arrival);
  const days = daysLateOf(policy, id, arrival);
  const costing = (share: number, message: string): Lateness['penalty'] => {
    const points = roundPoints((maxScore * Math.min(100, share)) / 100);
    const penalty = {
      id: LATE_CHECK,
      title: 'Late work',
      status: 'failed' as const,
      score: -points,
      maxScore: 0,
      message,
    };
    return points > 0 ? penalty : undefined;
  };

  if (days === undefined) {
    if (!arrival.isFlagged) return { isLate: false };
    if (extension === undefined && flatPercent !== undefined)
      return { isLate: true, penalty: costing(flatPercent, `It was late, which costs ${flatPercent}% of the points.`) };
    const remedy =
      extension === undefined
        ? 'Give `late.flatPercent` or `daysLate`'
        : 'If they missed their extension, give `daysLate`';
    return {
      isLate: true,
      doubt: `is late, but the LMS gives no time, so nothing was taken off. ${remedy} in the policy`,
    };
  }
  if (days === 0) return { isLate: false };
  const isPastLimit = maxDays !== undefined && days > maxDays;
  const byDay =
    policy.late.percentPerDay === undefined ? (flatPercent ?? 0) : percentPerDay * Math.min(days, maxDays ?? days);
  const share = isPastLimit && afterMaxDays === 'zero' ? 100 : byDay;
  const times =
    givenDays === undefined && shownTime && due && !arrival.hasUnreadDue
      ? ` It was due at ${showWallTime(due)}, and came at ${shownTime}.`
      : '';
  const isRounded = (givenDays ?? due) === undefined && percentPerDay > 0 && arrival.lateBy === days * DAY;
  const isCapped = isPastLimit && policy.late.afterMaxDays === undefined;
  return {
    isLate: true,
    detail: plural(days, 'day'),
    doubt: isCapped
      ? `is ${plural(days, 'day')} late, and was charged for ${maxDays}. Set \`late.afterMaxDays\` to cap or zero`
      : isRounded
        ? 'may have begun another day, as the worksheet leaves out the minutes. Give `due` in the policy to count them'
        : undefined,
    penalty: costing(
      share,
      `It was ${plural(days, 'day')} late, which costs ${Math.min(100, roundPoints(share))}% of the points.${times}`,
    ),
  };
}

/** It is undefined where nothing says how late the work was. Work that misses the grace is counted from the due time. */
export function daysLateOf(policy: Policy, id: string, arrival: Arrival): number | undefined {
  const lateBy = lateByOf(policy, id, arrival);
  const given = entryOf(policy.daysLate, id);
  if (given !== undefined || lateBy === undefined) return given;
  const minutes = Math.floor(lateBy / MINUTE);
  return minutes > (policy.late.graceMinutes ?? 0) ? Math.ceil((minutes * MINUTE) / DAY) : 0;
}

function lateByOf(policy: Policy, id: string, arrival: Arrival): number | undefined {
  const { isFlagged, lateBy, hasUnreadDue } = arrival;
  const due = dueOf(policy, id, arrival);
  const classDue = arrival.due ?? policy.due;
  const at = arrival.at ?? (lateBy === undefined || classDue === undefined ? undefined : classDue + lateBy);
  const byTime = due === undefined || at === undefined ? undefined : at - due;
  if (!hasUnreadDue) return byTime ?? lateBy;
  if (!isFlagged) return 0;
  return lateBy === undefined ? undefined : Math.min(lateBy, byTime ?? lateBy);
}

/** Of two extensions, the policy's and the LMS's, the later counts. */
function dueOf(policy: Policy, id: string, arrival: Arrival): number | undefined {
  const extension = entryOf(policy.extensions, id);
  return extension === undefined ? (arrival.due ?? policy.due) : Math.max(extension, arrival.due ?? extension);
}

function entryOf(entries: Record<string, number>, id: string): number | undefined {
  return Object.hasOwn(entries, id) ? entries[id] : undefined;
}

/** For a list of late students: how late, and what it costs once a marker has had their say. */
export function howLate({ detail, penalty }: Lateness): string {
  const cost = penalty && (penalty.score === 0 ? 'the penalty is waived' : `${plural(-penalty.score, 'point')} off`);
  return [detail, cost].filter(Boolean).join(', ');
}

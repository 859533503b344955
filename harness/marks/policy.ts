/** What lateness costs. */
import * as z from 'zod';
import { plural } from '../core/printable.ts';
import { type CheckResult, roundPoints } from '../core/result.ts';
import { readWallTime, showWallTime } from '../core/wall-time.ts';
import { parseYaml, refuse } from '../core/yaml-file.ts';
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

/** What an export or a sheet says about when some work came in. */
export interface Arrival {
  /** The LMS calls it late. */
  isFlagged: boolean;
  at?: number;
  /** How long after the LMS's own due time, in milliseconds. */
  lateBy?: number;
}

export interface Lateness {
  isLate: boolean;
  /** How late, for a list of late students. */
  detail?: string;
  /** Why the instructor should look at it. It completes a sentence about the student. */
  doubt?: string;
  penalty?: CheckResult;
}

export function parsePolicy(file: string, text: string): Policy {
  const { value, problem } = parseYaml(file, text, policySchema);
  const { due, late, extensions, daysLate } = value;
  if (due === undefined && Object.keys(extensions).length > 0)
    refuse([problem(['extensions'], 'an extension needs a `due` time for the others.')]);
  if (late.percentPerDay === undefined && Object.keys(daysLate).length > 0)
    refuse([problem(['daysLate'], 'give `late.percentPerDay` too.')]);
  return value;
}

export function latenessOf(policy: Policy | undefined, id: string, arrival: Arrival, maxScore: number): Lateness {
  const shownTime = arrival.at === undefined ? undefined : showWallTime(arrival.at);
  if (!policy) return { isLate: arrival.isFlagged, detail: shownTime };
  const { percentPerDay = 0, graceMinutes = 0, maxDays, afterMaxDays = 'cap', flatPercent } = policy.late;
  const [extension, givenDays] = [policy.extensions, policy.daysLate].map((all) =>
    new Map(Object.entries(all)).get(id),
  );
  const due = extension ?? policy.due;
  const at = arrival.at ?? (arrival.lateBy === undefined ? undefined : (policy.due ?? 0) + arrival.lateBy);
  const lateBy = due === undefined ? arrival.lateBy : at === undefined ? undefined : at - due;
  const days = givenDays ?? (lateBy === undefined ? undefined : daysBegun(lateBy, graceMinutes));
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
    givenDays === undefined && shownTime && due ? ` It was due at ${showWallTime(due)}, and came at ${shownTime}.` : '';
  const isCapped = isPastLimit && policy.late.afterMaxDays === undefined;
  return {
    isLate: true,
    detail: plural(days, 'day'),
    doubt: isCapped
      ? `is ${plural(days, 'day')} late, and was charged for ${maxDays}. Set \`late.afterMaxDays\` to cap or zero`
      : undefined,
    penalty: costing(
      share,
      `It was ${plural(days, 'day')} late, which costs ${Math.min(100, roundPoints(share))}% of the points.${times}`,
    ),
  };
}

/** Work that misses the grace is counted from the due time. */
function daysBegun(lateBy: number, graceMinutes: number): number {
  return lateBy > graceMinutes * MINUTE ? Math.ceil(lateBy / DAY) : 0;
}

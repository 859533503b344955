/** Reconciles the due times that an LMS gives its students with each other, and with a policy's. */
import type { Arrival } from '../core/arrival.ts';

/** A team has one grade, so the member who had the longest decides. Some may have handed in nothing themselves. */
export function teamArrival(members: Arrival[]): Arrival | undefined {
  const isSender = ({ at, isFlagged }: Arrival): number => Number(at !== undefined || isFlagged);
  return members.toSorted(
    (a, b) =>
      isSender(b) - isSender(a) ||
      Number(a.isFlagged) - Number(b.isFlagged) ||
      (b.due ?? 0) - (a.due ?? 0) ||
      Number(b.hasUnreadDue ?? false) - Number(a.hasUnreadDue ?? false) ||
      (a.lateBy ?? 0) - (b.lateBy ?? 0),
  )[0];
}

/** A class's arrivals, as a policy with this due time is to take them. */
export function arrivalsUnder(due: number | undefined, arrivals: (Arrival | undefined)[]): (Arrival | undefined)[] {
  if (due === undefined) return arrivals;
  // If the LMS has the policy's due time too, an earlier one is an override. If not, the policy gives the class longer.
  const isSameDue = arrivals.some((arrival) => arrival?.due === due);
  const firstLate = Math.min(
    ...arrivals.flatMap((each) => (each?.isFlagged && each.at !== undefined && each.at > due ? each.at : [])),
  );
  return arrivals.map((arrival) => {
    if (!arrival) return undefined;
    if (arrival.due !== undefined) return arrival.due < due && !isSameDue ? withDue(arrival, due) : arrival;
    // The LMS calls earlier work late, and not this. So it gave this student longer, though the sheet does not show it.
    return !arrival.isFlagged && (arrival.at ?? 0) >= firstLate ? { ...arrival, hasUnreadDue: true } : arrival;
  });
}

function withDue(arrival: Arrival, due: number): Arrival {
  const { at, lateBy, due: shown = due } = arrival;
  return { ...arrival, due, at: at ?? (lateBy === undefined ? undefined : shown + lateBy) };
}

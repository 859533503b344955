/** Where one marker's work meets another's. */
import {
  entryKey,
  isFix,
  isMark,
  isReusable,
  isWithdrawal,
  type Seen,
  substanceOf,
  unseenBy,
} from '../../marks/entries.ts';
import { isNewer, type Mark, type MarksEntry, type ReusableComment, WHOLE_SUBMISSION } from '../../marks/mark.ts';
import type { MarksLedger } from './ledger.ts';
import type { OwnWork } from './own-work.ts';

export interface Viewpoint {
  ledger: MarksLedger;
  ownWork: OwnWork;
  marker: string;
}

/** An entry that needs a choice, with what the marker must have in sight to make it. */
export interface Clash {
  mine: MarksEntry;
  /** The entry that it would replace, and the reusable comments that have changed under it. */
  theirs: MarksEntry[];
  /** The marks that it bears on, as a reusable comment, a total or a fix. */
  affected: Mark[];
}

/** Somebody has changed what this marker had decided. */
export interface Overruling {
  was: MarksEntry;
  now: MarksEntry;
}

export function clashOf(mine: MarksEntry, seen: Seen, { ledger, ownWork, marker }: Viewpoint): Clash | undefined {
  const current = ledger.get(entryKey(mine));
  const unseen = unseenBy(mine, seen, (key) => ledger.get(key)).filter((entry) => !ownWork.hasMade(entry));
  const isAnothers = current?.by !== undefined && current.by !== marker && substanceOf(current) !== substanceOf(mine);
  const theirs = [...new Set([...(isAnothers ? [current] : []), ...unseen])].filter((entry) => !isWithdrawal(entry));
  const isRewording = current && isReusable(mine) && isReusable(current) && !saysTheSame(current, mine);
  // Marks that were given to a fixed copy may not fit the work without it.
  const sinceFix =
    current && isFix(mine) && isWithdrawal(mine)
      ? ledger.marksFor(mine.student).filter((mark) => isNewer(mark, current))
      : [];
  const touched = isRewording ? ledger.marksUsing(mine) : [...ledger.setAsideBy(mine), ...sinceFix];
  const affected = touched.filter((mark) => !ownWork.hasMade(mark));
  return theirs.length + affected.length > 0 ? { mine, theirs, affected } : undefined;
}

export function overrulingsFor({ ledger, ownWork, marker }: Viewpoint): Overruling[] {
  const isMine = (entry: MarksEntry): boolean => entry.by === marker || ownWork.hasMade(entry);
  const setAside = ledger.all
    .filter((total) => isMark(total) && total.check === WHOLE_SUBMISSION && !isMine(total))
    .flatMap((now) =>
      ledger
        .setAsideBy(now)
        .filter((mark) => isMine(mark) && isNewer(now, mark))
        .slice(0, 1)
        .map((was) => ({ was, now })),
    );
  const replaced = ledger.rewritten.flatMap((key) => {
    const earlier = ledger.historyOf(key);
    const now = earlier.pop() as MarksEntry;
    if (ownWork.hasMade(now)) return [];
    // A reusable comment is part of each mark that was given with it.
    const using = isReusable(now) ? ledger.marksUsing(now).filter(isMine) : [];
    const [mine] = [...earlier.filter(isMine), ...using].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
    if (!mine || isWithdrawal(mine) || (now.by === marker && !ownWork.hasMade(mine))) return [];
    if (isReusable(now) && !isNewer(now, mine)) return [];
    const was = earlier.includes(mine) ? mine : earlier.findLast((entry) => !isNewer(entry, mine));
    return was && substanceOf(was) !== substanceOf(now) ? { was, now } : [];
  });
  return [...replaced, ...setAside.filter(({ now }) => replaced.every((other) => other.now !== now))];
}

function saysTheSame(one: ReusableComment, other: ReusableComment): boolean {
  return one.text === other.text && one.deduction === other.deduction;
}

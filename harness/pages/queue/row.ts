import type { QueueItem } from '../../report/html/page-data.ts';
import type { SteadyRow } from '../hooks/steady.ts';
import type { MarksLedger } from '../store/ledger.ts';

/** Its key is that of its mark, and of its draft. */
export type QueueRow = SteadyRow<QueueItem>;

export function isSettled(ledger: MarksLedger, { item, isGone }: QueueRow): boolean {
  return isGone || ledger.scoreOf(item) !== undefined || ledger.totalOf(item) !== undefined;
}

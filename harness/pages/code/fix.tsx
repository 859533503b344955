import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../../core/printable.ts';
import { fixKey, isWithdrawal } from '../../marks/entries.ts';
import type { AdoptedFix } from '../../marks/mark.ts';
import { isForWork } from '../../marks/standing.ts';
import type { WorkData } from '../../report/html/page-data.ts';
import { useStore } from '../hooks/context.ts';
import { Button } from '../parts/controls.tsx';
import { withdrawalOf } from '../store/store.ts';
import { Changes } from './changes.tsx';
import { FixEditor } from './fix-editor.tsx';

/** Only a desk can grade, and only a file that is shown whole can be edited. */
export function TryFixButton({ work }: { work: WorkData }): VNode | null {
  const store = useStore();
  const [isOpen, setOpen] = useState(false);
  const { desk } = store.transport;
  if (!desk || work.listing.files.every(({ isCut }) => isCut)) return null;
  return (
    <>
      <Button onPress={async () => setOpen(await store.hasName())}>
        {store.drafts.value.has(fixKey(work.student.id)) ? 'Try a fix (draft)' : 'Try a fix'}
      </Button>
      {isOpen && <FixEditor desk={desk} work={work} onClose={() => setOpen(false)} />}
    </>
  );
}

/** The fix that this work was graded with, or the one that was adopted when it was opened. */
export function FixInForce({ work }: { work: WorkData }): VNode | null {
  const store = useStore();
  const key = fixKey(work.student.id);
  const current = store.ledger.get(key) as AdoptedFix | undefined;
  const [first] = useState(current);
  const fix = current && store.ownWork.hasMade(current) ? current : first;
  const graded = work.result.fix;
  const adopted = fix && !isWithdrawal(fix) ? fix : undefined;
  const shown = graded ?? adopted;
  if (!shown) return null;
  const state = graded
    ? `These results are for a copy with a fix${adopted?.by ? ` by ${adopted.by}` : ''}, for ${plural(graded.deduction, 'point')} off.`
    : adopted && isForWork(adopted, work.fingerprint)
      ? 'This fix is adopted, and the work is not graded with it yet.'
      : 'This fix was for an earlier submission, and does not count.';
  const withdraw = async (): Promise<void> => {
    if (!adopted) return;
    if ((await store.confirm([withdrawalOf(adopted)], { [key]: adopted.at })) === 'given') store.awaitRegrading();
  };
  return (
    <div class="callout" id="fix">
      <p>
        <strong>{state}</strong> {shown.comment}
      </p>
      <Changes changes={shown.changes} />
      <p>
        <Button isOff={!adopted} onPress={withdraw}>
          Withdraw the fix
        </Button>
      </p>
    </div>
  );
}

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { isPending } from '../../core/result.ts';
import { whyNotRun } from '../../marks/mark.ts';
import type { DataScripts, QueueItem, ShownCheck, WorkData } from '../../report/html/page-data.ts';
import { FixInForce, TryFixButton } from '../code/fix.tsx';
import { SourceFiles } from '../code/listing.tsx';
import { Attached } from '../evidence/attached.tsx';
import { CheckExplanation, MessageText, Runs, StatusBadge } from '../evidence/check-parts.tsx';
import { usePlaying } from '../evidence/terminal.tsx';
import { fromRoot, useStore } from '../hooks/context.ts';

/** One student's work is loaded at a time, so that the queue opens at once however large the class. */
export function ItemEvidence({ item }: { item: QueueItem }): VNode {
  const { link } = useStore();
  const [work, setWork] = useState<WorkData | 'missing'>();
  const [fingerprint] = useState(item.fingerprint);
  const [play, terminal] = usePlaying({ student: item.student, check: item.check });
  useLayoutEffect(() => {
    if (scrollY > 0) document.getElementById('queue')?.scrollIntoView();
  }, []);
  // It is tried again when the desk is back.
  useLayoutEffect(() => {
    if (typeof work !== 'object') void loadWork(item).then(setWork);
  }, [link.failure.value]);
  const check = typeof work === 'object' ? work.result.checks.find(({ id }) => id === item.check) : undefined;
  return (
    <section id="evidence" aria-label="Evidence">
      {work === 'missing' && (
        <p class="callout failed">
          The student's work could not be loaded.{' '}
          {link.failure.value ? 'It will be when the desk is back.' : 'Reload this page, or grade the class again.'}
        </p>
      )}
      {typeof work === 'object' && (
        <>
          {work.fingerprint !== fingerprint && (
            <p class="callout review">This is newer work than the form is for. Reload this page.</p>
          )}
          <div class="actions">
            {play}
            <TryFixButton work={work} />
          </div>
          {terminal}
          <FixInForce work={work} />
          {check ? <CheckEvidence check={check} work={work} /> : <WholeEvidence work={work} />}
          <SourceFiles work={work} />
        </>
      )}
    </section>
  );
}

function loadWork({ student, evidenceUrl }: QueueItem): Promise<WorkData | 'missing'> {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    const finish = ({ type }: Event): void => {
      const work = (window as DataScripts).gradewrightEvidence;
      script.remove();
      // One student's work must never sit beside another's name.
      resolve(type === 'load' && work?.student.id === student ? work : 'missing');
    };
    script.addEventListener('load', finish);
    script.addEventListener('error', finish);
    script.src = fromRoot(evidenceUrl);
    document.head.append(script);
  });
}

function WholeEvidence({ work }: { work: WorkData }): VNode {
  const { result, attachments } = work;
  const problem = whyNotRun(result);
  if (problem === undefined)
    return (
      <p>
        This work can be run now, and the grader gives it {result.score} / {result.maxScore}. Withdraw the total to let
        its checks count.
      </p>
    );
  return (
    <>
      <div class="callout failed">
        <MessageText text={problem} />
      </div>
      <p>No check could run, so one mark gives the total.</p>
      {attachments.map(([path]) => (
        <Attached key={path} path={path} work={work} />
      ))}
    </>
  );
}

function CheckEvidence({ check, work }: { check: ShownCheck; work: WorkData }): VNode {
  const { problem } = work.result;
  return (
    <>
      {problem && problem !== check.message && (
        <div class="callout failed">
          <MessageText text={problem} />
        </div>
      )}
      {check.status !== 'review' && (
        <p>
          The grader's verdict: <StatusBadge status={check.status} />{' '}
          {!isPending(check) && `${check.score} / ${check.maxScore}`}
        </p>
      )}
      <CheckExplanation check={check} />
      {check.attachments?.map((path) => (
        <Attached key={path} path={path} work={work} />
      ))}
      <Runs check={check} work={work} startOpen />
    </>
  );
}

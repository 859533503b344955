import type { VNode } from 'preact';
import { type CheckResult, FIX_CHECK, isPending, type Result, sumPoints } from '../../core/result.ts';
import { markKey } from '../../marks/mark.ts';
import { changeSince, type MarkTarget, standingOf, targetIn } from '../../marks/standing.ts';
import type { ShownCheck, WorkData } from '../../report/html/page-data.ts';
import { CheckExplanation, Runs, StatusBadge } from '../evidence/check-parts.tsx';
import { usePlaying } from '../evidence/terminal.tsx';
import { useStore } from '../hooks/context.ts';
import { EntryHistory } from '../marking/history.tsx';
import { useMarkButton } from '../marking/mark-button.tsx';
import { whyOutdated } from '../marking/mark-draft.ts';
import { Fold } from '../parts/controls.tsx';

export interface WorkInView {
  work: WorkData;
  /** It may be newer than what is shown. */
  latest: WorkData;
  /** The result of `work` with the marks in it. */
  marked: Result;
}

export function obstacleOn(target: MarkTarget, { latest }: WorkInView): string | undefined {
  return whyOutdated(target, standingOf(latest.result, target.check, latest.fingerprint));
}

export function CheckGroup({ name, checks, view }: { name: string; checks: ShownCheck[]; view: WorkInView }): VNode {
  const { ledger, drafts } = useStore();
  const marked = view.marked.checks.filter(({ id }) => checks.some((check) => check.id === id));
  const passed = marked.filter(({ status }) => status === 'passed').length;
  const isTouched = ({ id }: ShownCheck): boolean => {
    const key = markKey({ student: view.work.student.id, check: id });
    return ledger.get(key) !== undefined || drafts.value.has(key);
  };
  const summary = (
    <>
      <span class="title">
        <strong>{name}</strong>{' '}
        <span class="muted">
          {passed} of {checks.length} passed
        </span>
      </span>
      <Points checks={marked} />
    </>
  );
  return (
    <Fold class="card group" summary={summary} startsOpen={passed < checks.length || checks.some(isTouched)}>
      {checks.map((check) => (
        <CheckRow key={check.id} check={check} view={view} isTouched={isTouched(check)} />
      ))}
    </Fold>
  );
}

/** What a mark adds comes last, so that giving one moves nothing that is being read. */
function CheckRow({ check, view, isTouched }: { check: ShownCheck; view: WorkInView; isTouched: boolean }): VNode {
  const { ledger } = useStore();
  const { work } = view;
  const { student, result, fingerprint } = work;
  const marked = view.marked.checks.find(({ id }) => id === check.id) ?? check;
  const anchorOf = (id: string): string => `check-${result.checks.findIndex((each) => each.id === id) + 1}`;
  const earlier = result.checks.find(({ id }) => id === check.sameAs);
  const target = targetIn(result, student.id, check.id, fingerprint);
  const mark = ledger.markOf(target);
  const [button, form] = useMarkButton({
    ...{ draftKey: markKey(target), targets: [target], label: isPending(check) ? 'Give a mark' : 'Override' },
    ...{
      obstacle: obstacleOn(target, view),
      startsOpen: mark && changeSince(mark, target, ledger.comments) !== undefined,
    },
  });
  const [play, terminal] = usePlaying({ student: student.id, check: check.id }, 'Play from this check');
  const summary = (
    <>
      {marked.marked ? <span class="badge marked">Marked</span> : <StatusBadge status={marked.status} />}
      <span class="title">
        {check.title} {check.id !== check.title && <code class="muted">{check.id}</code>}{' '}
        {check.hidden && <span class="badge">Hidden check</span>}
      </span>
      <Points checks={[marked]} />
    </>
  );
  return (
    <Fold
      class="check"
      id={anchorOf(check.id)}
      summary={summary}
      startsOpen={isTouched || (!earlier && (check.status === 'failed' || isPending(check)))}
    >
      <div class="body">
        {earlier ? (
          <p class="muted">
            Same cause as <a href={`#${anchorOf(earlier.id)}`}>{earlier.title}</a>.
          </p>
        ) : (
          <CheckExplanation
            check={
              check.message === result.problem
                ? { ...check, message: 'See the problem at the top of this page.' }
                : check
            }
          />
        )}
        {result.questions
          ?.filter(({ checks }) => checks.includes(check.id))
          .map(({ id, text }) => (
            <p key={id} class="asked">
              {text}
            </p>
          ))}
        <Runs check={check} work={work} />
        {check.attachments?.length ? (
          <p>
            <a href="#attachments">See the attachments</a>
          </p>
        ) : null}
        <p class="actions">
          {check.id === FIX_CHECK ? <span class="muted">To change this, adopt the fix again.</span> : button}
          {check.runs && play}
        </p>
        {terminal}
        {form}
        <EntryHistory of={markKey(target)} />
      </div>
    </Fold>
  );
}

/** Not `totalsOf`: a group of penalties has to show its negative sum. */
function Points({ checks }: { checks: CheckResult[] }): VNode {
  const score = checks.every(isPending) ? '?' : sumPoints(checks.map((check) => check.score));
  return (
    <span class="points">
      {score} / {sumPoints(checks.map((check) => check.maxScore))}
    </span>
  );
}

import type { VNode } from 'preact';
import { groupChecks } from '../../core/result.ts';
import { applyMarks } from '../../marks/apply.ts';
import { fixKey, isMark } from '../../marks/entries.ts';
import { isMarkedAsWhole, LATE_CHECK, markKey, WHOLE_SUBMISSION, whyNotRun } from '../../marks/mark.ts';
import { targetIn } from '../../marks/standing.ts';
import type { WorkData } from '../../report/html/page-data.ts';
import { FixInForce, TryFixButton } from '../code/fix.tsx';
import { SourceFiles } from '../code/listing.tsx';
import { Attached } from '../evidence/attached.tsx';
import { MessageText } from '../evidence/check-parts.tsx';
import { usePlaying } from '../evidence/terminal.tsx';
import { useStore } from '../hooks/context.ts';
import { useHeld } from '../hooks/steady.ts';
import { EntryHistory } from '../marking/history.tsx';
import { useMarkButton } from '../marking/mark-button.tsx';
import { CheckGroup, obstacleOn, type WorkInView } from './checks.tsx';

/** Results and source come as one, and change together when the marker asks for the news. */
export function StudentPage({ latest }: { latest: WorkData }): VNode {
  const { ledger, about } = useStore();
  const work = useHeld(latest);
  const { student, fingerprint, result: unmarked } = work;
  const marks = { ...about.marks, marks: ledger.all.filter(isMark), comments: ledger.comments };
  const { result } = applyMarks(unmarked, marks, student.id, fingerprint);
  const view: WorkInView = { work, latest, marked: result };
  const problem = whyNotRun(unmarked);
  const attached = [...new Set(unmarked.checks.flatMap((check) => check.attachments ?? []))];
  const checks = unmarked.checks.filter(({ id }) => !isMarkedAsWhole(unmarked) || id === LATE_CHECK);
  const [play, terminal] = usePlaying({ student: student.id, check: '' });
  const outdated = work !== latest && (latest.fingerprint === fingerprint ? 'Graded again since' : 'New work has come');
  return (
    <>
      <div class="heading">
        <div>
          <h1>
            <bdi>{student.name}</bdi> {student.late && <span class="badge review">Late</span>}
          </h1>
          <p class="muted">
            <bdi>{student.id}</bdi> ·{' '}
            {work.section && (
              <>
                <bdi>{work.section}</bdi> ·{' '}
              </>
            )}
            <bdi>{work.submissionName}</bdi>
          </p>
        </div>
        <p class="total one-line">
          <span class={outdated ? 'gone' : undefined}>
            <strong>{result.score}</strong> / {result.maxScore}
          </span>{' '}
          {(outdated || result.pending > 0) && (
            <span class="badge review">{outdated || `${result.pending} pending`}</span>
          )}
        </p>
      </div>
      <div class="actions">
        {play}
        <TryFixButton work={work} />
      </div>
      {terminal}
      <FixInForce key={useStore().viewing.value} work={work} />
      <EntryHistory of={fixKey(student.id)} />
      {problem && (
        <div class="callout failed">
          <MessageText text={problem} />
        </div>
      )}
      {unmarked.notes.length > 0 && (
        <>
          <h2>Notes</h2>
          <ul class="card notes">
            {unmarked.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </>
      )}
      <WholeMark view={view} />
      {checks.length > 0 && <h2>Checks</h2>}
      <div id="checks">
        {[...groupChecks(checks)].map(([name, own]) => (
          <CheckGroup key={`${name} ${fingerprint}`} name={name} checks={own} view={view} />
        ))}
      </div>
      {attached.length > 0 && <h2 id="attachments">Attachments</h2>}
      {attached.map((path) => (
        <Attached key={`${path} ${fingerprint}`} path={path} work={work} />
      ))}
      <SourceFiles key={fingerprint} work={work} />
    </>
  );
}

/** It is there for work that cannot be run, and for work that once got a total. */
function WholeMark({ view }: { view: WorkInView }): VNode | null {
  const { student, fingerprint, result } = view.work;
  const target = targetIn(result, student.id, WHOLE_SUBMISSION, fingerprint);
  const hasBeenGiven = useHeld(useStore().ledger.markOf(target) !== undefined || target.verdict.status === 'failed');
  const [button, form] = useMarkButton({
    draftKey: markKey(target),
    targets: [target],
    label: 'Give a total',
    obstacle: obstacleOn(target, view),
  });
  if (!hasBeenGiven) return null;
  return (
    <div id="whole">
      <h2>Total</h2>
      <div class="card padded">
        <p>One mark may give the total for work that cannot be run. It takes the place of all the checks.</p>
        <p>{button}</p>
        {form}
        <EntryHistory of={markKey(target)} />
      </div>
    </div>
  );
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { reasonOf } from '../../core/errors.ts';
import { isPending, roundPoints, type Totals } from '../../core/result.ts';
import { fixKey, isLineComment, versionOf } from '../../marks/entries.ts';
import { fileNamed } from '../../marks/line-comments.ts';
import { markKey, whyNotRun } from '../../marks/mark.ts';
import type { FixToTry, PageData, TriedFix, WorkData } from '../../report/html/page-data.ts';
import { MessageText } from '../evidence/check-parts.tsx';
import { useStore } from '../hooks/context.ts';
import { useDraft } from '../hooks/draft.ts';
import { Button, Dialog, deductionIn, Scroller } from '../parts/controls.tsx';
import { withdrawalOf } from '../store/store.ts';
import type { DeskServices } from '../store/transport.ts';
import { entriesInWords } from '../store/words.ts';
import { CodeBox } from './code-box.tsx';

interface FixDraft {
  /** Those that differ from the student's. */
  files: FixToTry['files'];
  deduction: string;
  comment: string;
  /** The work that the edits were made to. */
  fingerprint: string;
  /** The time of the fix that it started from. */
  over?: string;
}

type Trial = { files: FixDraft['files']; basis: string; tried?: TriedFix; failure?: string };

/** As far as this page has heard. */
function fingerprintNow(page: PageData, student: string): string | undefined {
  if (page.kind === 'queue') return page.items.find((item) => item.student === student)?.fingerprint;
  return page.kind === 'student' ? page.fingerprint : undefined;
}

export function FixEditor({ desk, work, onClose }: { desk: DeskServices; work: WorkData; onClose(): void }): VNode {
  const store = useStore();
  const {
    student: { id: student },
    fingerprint,
    result: { fix, maxScore },
  } = work;
  const editable = work.listing.files.filter(({ isCut }) => !isCut);
  const [opened] = useState<FixDraft>({
    files: editable.flatMap(({ path, fixedText }) => (fixedText === undefined ? [] : { path, text: fixedText })),
    ...{ deduction: String(fix?.deduction ?? ''), comment: fix?.comment ?? '', fingerprint },
    over: fix && store.ledger.get(fixKey(student))?.at,
  });
  const [stored, setDraft] = useDraft<FixDraft>(fixKey(student));
  const draft = stored ?? opened;
  const suspect = work.result.checks
    .flatMap(({ status, source = [] }) => (status === 'failed' ? source : []))
    .map(({ file, line }) => ({ file: fileNamed(file, editable)?.path, line }))
    .find(({ file }) => file !== undefined);
  const [chosen, setPath] = useState(draft.files[0]?.path ?? suspect?.file);
  // A draft for an earlier submission may have a file that this one lacks.
  const paths = [...new Set([...editable, ...draft.files].map((file) => file.path))];
  const path = paths.find((each) => each === chosen) ?? paths[0] ?? '';
  const [trial, setTrial] = useState<Trial>();
  const original = editable.find((file) => file.path === path)?.text;
  const isRunning = trial !== undefined && !trial.tried && !trial.failure;
  const obstacle =
    (fingerprintNow(store.link.page.value, student) ?? fingerprint) !== fingerprint
      ? 'The student has handed in new work. Close this, and choose Show news.'
      : draft.fingerprint !== fingerprint &&
        'These edits were made to an earlier submission. Copy what you need, and choose Undo all edits to see the new work.';
  const basis = store.ledger.all
    .filter((entry) => !isLineComment(entry) && (!('student' in entry) || entry.student === student))
    .map(versionOf)
    .sort()
    .join();
  // A score is adopted only for the very text that earned it, under the same marks and answers.
  const tried = trial?.files === draft.files && trial.basis === basis && !obstacle ? trial.tried : undefined;
  const typed = deductionIn(draft.deduction);
  const deduction = typed !== undefined && typed <= maxScore ? typed : undefined;

  const edit = (text: string): void => {
    const others = draft.files.filter((file) => file.path !== path);
    setDraft({ ...draft, files: text === original ? others : [...others, { path, text }] });
  };
  const grade = async (): Promise<void> => {
    const { files } = draft;
    setTrial({ files, basis });
    const request: FixToTry = { student, fingerprint, files };
    setTrial(
      await desk.ask<TriedFix>('fix', request).then(
        (made) => ({ files, basis, tried: made }),
        (error: unknown) => ({ files, basis, failure: reasonOf(error) }),
      ),
    );
  };
  const adopt = async (): Promise<void> => {
    if (!tried || deduction === undefined) return;
    const entry = { student, fingerprint, changes: tried.changes, deduction, comment: draft.comment.trim() };
    const seen = {
      [fixKey(student)]: draft.over,
      ...Object.fromEntries(tried.outdated.map((mark) => [markKey(mark), mark.at])),
    };
    if ((await store.confirm([entry, ...tried.outdated.map(withdrawalOf)], seen)) !== 'given') return;
    setDraft(undefined);
    store.awaitRegrading();
    onClose();
  };
  const adopted = tried && deduction !== undefined && Math.max(0, roundPoints(tried.after.score - deduction));
  return (
    <Dialog class="fix-editor" title={`Try a fix for ${work.student.name}`} onClose={onClose}>
      <div class="editing">
        <p class="actions">
          <label>
            File{' '}
            <select value={path} onChange={({ currentTarget }) => setPath(currentTarget.value)}>
              {paths.map((each) => (
                <option key={each} value={each}>
                  {each}
                </option>
              ))}
            </select>
          </label>
          <span class="muted">This is a copy. The submission stays as it is.</span>
        </p>
        <CodeBox
          key={path}
          text={draft.files.find((file) => file.path === path)?.text ?? original ?? ''}
          startsAt={suspect?.file === path ? suspect.line : 1}
          onEdit={edit}
        />
      </div>
      <div class="judging">
        <p class="actions">
          <Button class={tried ? '' : 'primary'} isOff={isRunning || obstacle !== false} onPress={grade}>
            See the score
          </Button>
          <Button
            isOff={draft.files.length === 0 && draft.fingerprint === fingerprint}
            onPress={() =>
              setDraft(stored && opened.files.length === 0 ? undefined : { ...draft, files: [], fingerprint })
            }
          >
            Undo all edits
          </Button>
          <Button onPress={onClose}>Close</Button>
        </p>
        <Scroller class="outcome" label="The outcome">
          <div role="status">
            {obstacle && <p class="short">{obstacle}</p>}
            {!trial && <MessageText text={whyNotRun(work.result) ?? ''} />}
            {isRunning && <p>Grading the copy…</p>}
            {trial?.failure && <p class="short">{trial.failure}</p>}
            {tried ? (
              <TrialOutcome tried={tried} />
            ) : (
              trial?.tried &&
              !obstacle && (
                <p class="muted">
                  {trial.basis === basis ? 'The code has' : 'A mark or an answer has'} changed since. See the score
                  again.
                </p>
              )
            )}
          </div>
        </Scroller>
        <label>
          Points off for the fix{' '}
          <input
            inputMode="decimal"
            size={4}
            value={draft.deduction}
            aria-invalid={deduction === undefined}
            onInput={({ currentTarget }) => setDraft({ ...draft, deduction: currentTarget.value })}
          />
        </label>
        <label>
          Comment for the student{' '}
          <textarea
            rows={2}
            value={draft.comment}
            onInput={({ currentTarget }) => setDraft({ ...draft, comment: currentTarget.value })}
          />
        </label>
        <Button class={tried ? 'primary' : ''} isOff={typeof adopted !== 'number'} onPress={adopt}>
          {typeof adopted === 'number' ? `Adopt ${adopted} / ${maxScore}` : 'Adopt'}
        </Button>
      </div>
    </Dialog>
  );
}

function TrialOutcome({ tried: { before, after, problem, checks, outdated } }: { tried: TriedFix }): VNode {
  const store = useStore();
  const inWords = ({ score, maxScore, pending }: Totals): string =>
    `${score} / ${maxScore}${pending > 0 ? `, with ${pending} for a person to decide` : ''}`;
  const points = (outcome: TriedFix['checks'][number]['after']): string | number =>
    isPending(outcome) ? '?' : outcome.score;
  return (
    <>
      <p>
        <strong>It would score {inWords(after)}.</strong> It now has {inWords(before)}.
      </p>
      {outdated.map((mark) => (
        <p key={mark.check} class="waiting">
          Adopting it withdraws {entriesInWords(store, [mark])}.
        </p>
      ))}
      {problem && (
        <div class="callout failed">
          <MessageText text={problem} />
        </div>
      )}
      <ul>
        {checks.map((check) => (
          <li key={check.id}>
            <span class="points">
              {points(check.before) !== points(check.after) && `${points(check.before)} → `}
              {points(check.after)}
            </span>{' '}
            {check.title} {check.after.status !== 'passed' && <span class="muted">{check.message}</span>}
          </li>
        ))}
      </ul>
    </>
  );
}

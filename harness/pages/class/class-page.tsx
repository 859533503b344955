import type { ComponentChildren, VNode } from 'preact';
import { plural } from '../../core/printable.ts';
import { type OverviewData, QUEUE_PAGE, type SharedCause } from '../../report/html/page-data.ts';
import { Contrast, MessageText } from '../evidence/check-parts.tsx';
import { fromRoot } from '../hooks/context.ts';
import { type SteadyRow, useHeld, useSteady } from '../hooks/steady.ts';
import { useMarkButton } from '../marking/mark-button.tsx';
import type { Targets } from '../marking/mark-draft.ts';
import { Questions } from '../marking/questions.tsx';
import { Fold } from '../parts/controls.tsx';
import { People, StudentName } from '../parts/people.tsx';
import { Figures } from './figures.tsx';
import { RosterTable } from './roster-table.tsx';

const STUDENTS_IN_VIEW = 10;
const CAUSES_IN_VIEW = 5;
const WARNINGS_IN_VIEW = 8;

export function ClassPage({ data }: { data: OverviewData }): VNode {
  return (
    <>
      <div class="heading">
        <h1>Class report</h1>
        <p class="actions">
          {data.downloads.map((name) => (
            <a key={name} class="button" href={fromRoot(name)} download>
              {name}
            </a>
          ))}
          <a id="to-queue" class={data.waiting > 0 ? 'button primary' : 'button'} href={fromRoot(QUEUE_PAGE)}>
            {data.waiting > 0 ? `Review ${plural(data.waiting, 'item')}` : 'Nothing to review'}
          </a>
        </p>
      </div>
      <Figures data={data} />
      <Questions questions={data.questions} />
      <Attention data={data} />
      <Findings findings={data.findings} />
      <Causes causes={data.causes} />
      <section id="students">
        <h2>Students</h2>
        <RosterTable rows={data.rows} />
      </section>
    </>
  );
}

/** The first few, and the rest behind a fold. */
function FirstFew({
  count,
  rows,
  wrap = (some) => some,
}: {
  count: number;
  rows: VNode[];
  wrap?(rows: VNode[]): ComponentChildren;
}): VNode {
  return (
    <>
      {wrap(rows.slice(0, count))}
      {rows.length > count && (
        <Fold class="more" summary={`${rows.length - count} more`}>
          {wrap(rows.slice(count))}
        </Fold>
      )}
    </>
  );
}

function Attention({ data }: { data: OverviewData }): VNode {
  const students = useSteady(data.attention, ({ id }) => id);
  const warnings = useSteady(data.warnings, (text) => text);
  const rows = students.map(({ key, item, isGone }) => (
    <li key={key}>
      <StudentName student={item} />
      <span class={isGone ? 'gone' : undefined}>{item.reasons}</span>
    </li>
  ));
  return (
    <section id="attention">
      <h2>Needs attention</h2>
      {rows.length === 0 ? (
        <p class="muted">Nobody.</p>
      ) : (
        <FirstFew count={STUDENTS_IN_VIEW} rows={rows} wrap={(some) => <ul class="card attention">{some}</ul>} />
      )}
      {warnings.length > 0 && (
        <Fold
          class="callout review warnings"
          summary={<strong>{plural(warnings.length, 'warning')}</strong>}
          startsOpen={warnings.length <= WARNINGS_IN_VIEW}
        >
          <ul>
            {warnings.map(({ key, isGone }) => (
              <li key={key} class={isGone ? 'gone' : undefined}>
                {key}
              </li>
            ))}
          </ul>
        </Fold>
      )}
    </section>
  );
}

function Findings({ findings }: { findings: OverviewData['findings'] }): VNode | null {
  const rows = useSteady(findings, ({ input }) => input);
  if (rows.length === 0) return null;
  const cards = rows.map(({ key, item: { input, solution, students, doubts }, isGone }) => (
    <Fold
      key={key}
      class="card cause"
      summary={
        <>
          <span class="badge review">{plural(students.length, 'student')}</span>
          <span class={isGone ? 'title gone' : 'title'}>
            On <code>{input}</code>, your solution {solution}
          </span>
        </>
      }
    >
      <div class="body">
        <ul class="attention">
          {students.map((student) => (
            <li key={student.id}>
              <StudentName student={student} />
              <span>{student.way}</span>
            </li>
          ))}
        </ul>
        {doubts.map((doubt) => (
          <p key={doubt} class="waiting">
            {doubt}
          </p>
        ))}
      </div>
    </Fold>
  ));
  return (
    <section id="findings">
      <h2>Full marks, and yet different from your solution</h2>
      <p class="muted">
        No check has these inputs, so they cost nobody a point. To make checks of them, add <code>--accept</code> to{' '}
        <code>grade explore --class</code>.
      </p>
      <FirstFew count={CAUSES_IN_VIEW} rows={cards} />
    </section>
  );
}

function Causes({ causes }: { causes: SharedCause[] }): VNode {
  const rows = useSteady(causes, ({ key }) => key);
  return (
    <section id="causes">
      <h2>Students who fail in the same way</h2>
      {rows.length === 0 && <p class="muted">No two students fail in the same way.</p>}
      <FirstFew count={CAUSES_IN_VIEW} rows={rows.map((row) => <CauseCard key={row.key} row={row} />)} />
    </section>
  );
}

/** It marks the students whom it shows, and not those who have joined them since. */
function CauseCard({ row: { key, item, isGone } }: { row: SteadyRow<SharedCause> }): VNode {
  const { title, message, contrast, students, targets }: SharedCause = JSON.parse(useHeld(JSON.stringify(item)));
  const [button, form] = useMarkButton({
    draftKey: `cause ${key}`,
    targets: targets as Targets,
    label: `Mark all ${students.length}`,
  });
  const summary = (
    <>
      <span class="badge failed">{plural(students.length, 'student')}</span>
      <span class={isGone ? 'title gone' : 'title'}>
        {message.split('\n', 1)[0]} <span class="muted">{title}</span>
      </span>
    </>
  );
  return (
    <Fold class="card cause" summary={summary} startsOpen={Boolean(form)}>
      <div class="body">
        {message.includes('\n') && <MessageText text={message} />}
        {contrast && <Contrast difference={contrast} />}
        <People students={students} />
        <p>{button}</p>
        {form}
      </div>
    </Fold>
  );
}

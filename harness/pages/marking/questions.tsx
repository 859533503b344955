import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { plural } from '../../core/printable.ts';
import { answerKey } from '../../marks/entries.ts';
import type { GivenAnswer } from '../../marks/mark.ts';
import type { ShownQuestion, ShownRun } from '../../report/html/page-data.ts';
import { ConsoleText } from '../evidence/run.tsx';
import { useStore } from '../hooks/context.ts';
import { useSteady } from '../hooks/steady.ts';
import { Button, Fold, Scroller } from '../parts/controls.tsx';
import { People } from '../parts/people.tsx';
import type { Store } from '../store/store.ts';

const MAX_NAMED = 3;

/** The ledger is newer than the page, which also knows the answers that the assignment gives. */
export function choiceOn({ ledger }: Store, { id, choice }: ShownQuestion): string | undefined {
  const answer = ledger.get(answerKey(id)) as GivenAnswer | undefined;
  return (answer ? answer.choice : choice) || undefined;
}

export function Questions({ questions }: { questions: ShownQuestion[] }): VNode | null {
  const { viewing } = useStore();
  const rows = useSteady(questions, ({ id }) => id);
  return rows.length === 0 ? null : <QuestionList key={viewing.value} latest={rows.map(({ item }) => item)} />;
}

/** A question stays where and as it was first shown, whoever answers it. */
function QuestionList({ latest }: { latest: ShownQuestion[] }): VNode {
  const store = useStore();
  const [questions] = useState(latest);
  const open = questions.filter(({ choice }) => !choice);
  const answered = questions.filter(({ choice }) => choice);
  const suggested = open.filter((question) => question.suggested !== undefined && !choiceOn(store, question));
  const acceptAll = (): unknown =>
    store.confirm(
      suggested.map(({ id, text, suggested: choice = '' }) => ({ question: id, text, choice })),
      {},
    );
  const list = (some: ShownQuestion[]): VNode => (
    <ul class="card questions">
      {some.map((question) => (
        <QuestionRow key={question.id} question={question} />
      ))}
    </ul>
  );
  return (
    <section id="questions">
      <h2>Questions</h2>
      {open.length > 0 && (
        <>
          <p class="muted">The grader could not read these. An answer serves every student who prints the same.</p>
          {open.some((question) => question.suggested !== undefined) && (
            <p>
              <Button class="primary" isOff={suggested.length === 0} onPress={acceptAll}>
                {suggested.length > 0
                  ? `Accept ${plural(suggested.length, 'suggested answer')}`
                  : 'No suggested answers are left'}
              </Button>
            </p>
          )}
          {list(open)}
        </>
      )}
      {answered.length > 0 && (
        <Fold class="more" id="answered" summary={`${answered.length} answered`}>
          {list(answered)}
        </Fold>
      )}
    </section>
  );
}

/** The choices are buttons, since an arrow key would answer among radio buttons. */
function QuestionRow({ question }: { question: ShownQuestion }): VNode {
  const store = useStore();
  const { id, text, choices, suggested, students, points, run, quotedLine } = question;
  const key = answerKey(id);
  const answer = store.ledger.get(key);
  const [opened] = useState(answer);
  const chosen = choiceOn(store, question);
  const given = store.ledger.isUnsent(key)
    ? store.link.failure.value
      ? 'Not saved yet'
      : 'Saving…'
    : `Answered${answer?.by ? ` by ${answer.by}` : ''}`;
  return (
    <li class="question">
      <div>
        <fieldset>
          <legend>{text}</legend>
          {choices.map((choice) => (
            <Button
              key={choice}
              isPressed={choice === chosen}
              onPress={() => store.confirm([{ question: id, text, choice }], { [key]: opened?.at })}
            >
              {choice}
              {choice === suggested && <small> (suggested)</small>}
            </Button>
          ))}
        </fieldset>
        <p class={chosen ? 'one-line given' : 'one-line muted'}>
          {chosen ? given : `It holds ${plural(points, 'point')}`} · <code>{id}</code>
        </p>
        <People students={students} most={MAX_NAMED} />
      </div>
      {run && <Excerpt run={run} line={quotedLine} />}
    </li>
  );
}

/** A run, scrolled to the words that the question quotes. */
function Excerpt({ run, line }: { run: ShownRun; line: string | undefined }): VNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current?.firstElementChild as HTMLElement;
    const lines = (box.textContent ?? '').split('\n');
    const at = line ? lines.findIndex((each) => each.includes(line)) : -1;
    box.scrollTop = (at < 0 ? 1 : (at - 1.5) / lines.length) * box.scrollHeight;
  }, []);
  return (
    <div ref={ref} class="excerpt">
      <Scroller label={`A run: ${run.title}`}>
        <ConsoleText run={run} />
      </Scroller>
    </div>
  );
}

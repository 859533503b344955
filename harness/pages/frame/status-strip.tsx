import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { reasonOf } from '../../core/errors.ts';
import { plural } from '../../core/printable.ts';
import { useStore } from '../hooks/context.ts';
import { isTextField, usePageKeys } from '../hooks/keys.ts';
import { useSteady } from '../hooks/steady.ts';
import { Button, Dialog } from '../parts/controls.tsx';
import { saveMarksFile } from '../store/marks-file.ts';
import type { Store } from '../store/store.ts';
import { entriesInWords } from '../store/words.ts';
import { type StatusMessage, statusMessages } from './messages.ts';

/** Always in view, and of one height. Its buttons keep their places when they have nothing to do. */
export function StatusStrip(): VNode {
  const store = useStore();
  const { link, outbox, ownWork, transport } = store;
  const [fileFailure, setFileFailure] = useState<string>();
  const [isListing, setListing] = useState(false);
  const messages = statusMessages(store, fileFailure);
  const [first] = messages;
  const [tone, saving] = savingOf(store);
  // What the desk never had can still be kept as a file.
  const canSave = !transport.desk || (link.failure.value !== undefined && outbox.waiting.length > 0);
  const save = (): unknown =>
    saveMarksFile(store).then(
      () => setFileFailure(undefined),
      (error: unknown) => setFileFailure(`The marks were not saved: ${reasonOf(error)}`),
    );
  usePageKeys((event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key.toLowerCase();
    const isUndo = key === 'z' && (!isTextField(event.target) || (event.target as HTMLInputElement).name === 'score');
    if (!isUndo && !(key === 's' && canSave)) return;
    event.preventDefault();
    if (!event.repeat) void (isUndo ? store.undo() : save());
  });
  useEffect(() => {
    const warn = (event: Event): void => {
      if (!outbox.isDurable && outbox.waiting.length + outbox.refused.length + (link.filing.value?.unfiled ?? 0) > 0)
        event.preventDefault();
    };
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, []);
  const deed = ownWork.lastDeed?.map(({ after }) => after);
  return (
    <section class="strip" aria-label="Status">
      <span id="unsaved" class={`one-line ${tone}`} role="status">
        {saving}
      </span>
      <span id="message" class={`one-line ${first?.tone}`} title={first?.text} role="status">
        {first && withCommands(first.text)}
      </span>
      <span class="actions">
        <Button id="messages" class={first ? '' : 'idle'} onPress={() => setListing(true)}>
          Messages ({messages.length})
        </Button>
        <Button id="news" class={store.withheld.value > 0 ? 'primary' : 'idle'} onPress={() => store.showNews()}>
          Show news
        </Button>
        <Button
          id="undo"
          isOff={!deed}
          title={deed && `Undo ${entriesInWords(store, deed)}`}
          onPress={() => store.undo()}
        >
          Undo
        </Button>
        <Button id="save" class={!canSave ? 'idle' : tone === 'muted' ? '' : 'primary'} onPress={save}>
          Save marks
        </Button>
      </span>
      {isListing && <MessageList messages={messages} onClose={() => setListing(false)} />}
    </section>
  );
}

function savingOf({ link, outbox, transport }: Store): [tone: string, text: string] {
  const lost = [...outbox.refused, ...(link.failure.value ? outbox.waiting : [])].flatMap(
    ({ entries }) => entries,
  ).length;
  const unfiled = link.filing.value?.unfiled ?? 0;
  if (lost > 0) return ['short', `${plural(lost, 'mark')} not saved`];
  if (!transport.desk)
    return unfiled > 0 ? ['waiting', plural(unfiled, 'unsaved mark')] : ['muted', 'No unsaved marks'];
  if (outbox.waiting.length > 0) return ['muted', 'Saving…'];
  return ['muted', link.regrading.value > 0 ? `Saved. Grading ${link.regrading.value} again…` : 'All marks saved'];
}

function MessageList({ messages, onClose }: { messages: StatusMessage[]; onClose(): void }): VNode {
  const rows = useSteady(
    messages,
    ({ key }) => key,
    () => true,
  );
  return (
    <Dialog title="Messages" onClose={onClose}>
      <p>
        <Button onPress={onClose}>Close</Button>
      </p>
      <ul class="messages">
        {rows.map(({ key, item: { tone, text, action }, isGone }) => (
          <li key={key}>
            <span class={isGone ? 'gone' : tone}>{withCommands(text)}</span>
            {action && (
              <Button isOff={isGone} onPress={action[1]}>
                {action[0]}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function withCommands(text: string): ComponentChildren {
  return text.split(/`([^`]*)`/).map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part));
}

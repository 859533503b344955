import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../../core/printable.ts';
import { entryKey, isFix, isReusable, versionOf } from '../../marks/entries.ts';
import type { MarksEntry } from '../../marks/mark.ts';
import { Changes } from '../code/changes.tsx';
import { useStore } from '../hooks/context.ts';
import { Button, ConfirmForm, Dialog, Scroller, Submit } from '../parts/controls.tsx';
import type { Clash } from '../store/others.ts';
import type { MarkerChoice } from '../store/store.ts';
import { authorInWords, capitalised, decisionInWords, subjectInWords, timeInWords } from '../store/words.ts';

const MAX_NAME_LENGTH = 60;

export function PromptDialog(): VNode | null {
  const prompt = useStore().prompt.value;
  if (!prompt) return null;
  if (prompt.kind === 'name') return <NameDialog close={prompt.close} />;
  return <ChoiceDialog key={prompt.clashes.flatMap(({ theirs }) => theirs.map(versionOf)).join()} {...prompt} />;
}

function NameDialog({ close }: { close(): void }): VNode {
  const store = useStore();
  const [name, setName] = useState(store.marker.value);
  // A score that was typed ahead is no name.
  const isName = /\p{L}/u.test(name);
  const keep = (): void => {
    if (!isName) return;
    store.rename(name.trim());
    close();
  };
  return (
    <Dialog title="Who is marking?" onClose={close}>
      <ConfirmForm onConfirm={keep}>
        <p>Your colleagues see this name beside your marks. Students do not.</p>
        <label>
          Your name{' '}
          <input
            name="marker"
            maxLength={MAX_NAME_LENGTH}
            value={name}
            aria-invalid={name !== '' && !isName}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
        <p class="actions">
          <Submit>Start marking</Submit>
          <Button onPress={close}>Not now</Button>
        </p>
      </ConfirmForm>
    </Dialog>
  );
}

function ChoiceDialog({ clashes, close }: { clashes: Clash[]; close(choice: MarkerChoice): void }): VNode {
  const store = useStore();
  const replaces = clashes.some(({ mine, theirs }) => theirs.some((entry) => entryKey(entry) === entryKey(mine)));
  const title = replaces
    ? 'This has been decided elsewhere'
    : clashes.some(({ affected }) => affected.length > 0)
      ? 'This changes other marks'
      : 'A comment that you ticked has changed';
  return (
    <Dialog title={title} onClose={() => close('cancelled')}>
      <Scroller class="clashes" label="Theirs and yours">
        {clashes.map(({ mine, theirs, affected }) => (
          <div key={entryKey(mine)}>
            <h3>{capitalised(subjectInWords(store, mine))}</h3>
            <dl>
              {theirs.map((entry) => [
                <dt>
                  {authorInWords(store, entry)} <small class="muted">{timeInWords(entry)}</small>
                </dt>,
                <Decision entry={entry} />,
              ])}
              <dt>Yours</dt>
              <Decision entry={mine} />
            </dl>
            {affected.length > 0 && (
              <p>
                It {isFix(mine) ? 'may return to the queue' : isReusable(mine) ? 'would change' : 'would set aside'}{' '}
                {plural(affected.length, 'mark')}, and whoever gave one is told:
              </p>
            )}
            <ul>
              {affected.map((mark) => (
                <li key={entryKey(mark)}>
                  {capitalised(subjectInWords(store, mark))}, by {mark.by ?? 'somebody'}: now{' '}
                  {decisionInWords(store, mark)}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </Scroller>
      <p class="actions">
        {replaces && <Button onPress={() => close('kept')}>Keep theirs</Button>}
        <Button onPress={() => close('given')}>{replaces ? 'Replace with mine' : 'Go ahead'}</Button>
        <Button onPress={() => close('cancelled')}>Cancel</Button>
      </p>
    </Dialog>
  );
}

function Decision({ entry }: { entry: MarksEntry }): VNode {
  return (
    <dd>
      {decisionInWords(useStore(), entry)}
      {isFix(entry) && entry.changes.length > 0 && <Changes changes={entry.changes} />}
    </dd>
  );
}

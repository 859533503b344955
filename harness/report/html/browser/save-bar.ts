import { plural } from '../../../core/printable.ts';
import { formatMarks } from '../../../marks/merge.ts';
import { find, setText } from './elements.ts';
import type { MarkStore } from './mark-store.ts';
import { lasting, recall, remember } from './storage.ts';

interface FileSystemAccess {
  showSaveFilePicker?: (options: { id: string; suggestedName: string }) => Promise<FileSystemFileHandle>;
}

export function enableSaving(store: MarkStore): void {
  find('#save').addEventListener('click', () => save(store));
  addEventListener('beforeunload', (event) => {
    if (!store.isDurable && store.unsaved().length > 0) event.preventDefault();
  });
}

/** For pages opened from disk: the lines that say what is unsaved and what to run next. */
export function describeSaving(store: MarkStore, command: string): void {
  const describe = (): void => {
    const [unsaved, saved] = [store.unsaved().length, store.savedCount];
    setText(find('#unsaved'), unsaved > 0 ? plural(unsaved, 'unsaved mark') : 'No unsaved marks');
    find('#unsaved').className = unsaved > 0 ? 'badge review' : 'muted';
    find('#save').classList.toggle('primary', unsaved > 0);
    find('#storage-warning').hidden = store.isDurable;
    // The queue always shows the line, so that the first mark does not shift the page.
    find('#next-step').hidden = unsaved + saved === 0 && !document.getElementById('queue');
    const isReady = unsaved === 0 && saved > 0;
    const ready = `${plural(saved, 'mark')} saved, but not in the grades yet. With the newest saved file, run`;
    setText(find('#next-step-text'), isReady ? ready : 'Marks reach the grades when you save them and run');
    setText(find('#next-command'), `${command} --marks path/to/${fileName()}`);
  };
  store.addEventListener('change', describe);
  describe();
}

let ownName: string | undefined;

/** Each browser has a name of its own, so that two markers never save over each other's file. */
function fileName(): string {
  ownName ??= recall<string>(lasting, 'gradewright:file') ?? `${Math.random().toString(36).slice(2, 8)}.marks.json`;
  remember(lasting, 'gradewright:file', ownName);
  return ownName;
}

async function save(store: MarkStore): Promise<void> {
  const failure = find('#save-error');
  failure.hidden = true;
  try {
    const write = await chooseWriter();
    if (!write) return;
    const marks = store.snapshot();
    await write(formatMarks(marks));
    store.noteSaved(marks);
  } catch (error) {
    setText(failure, `The marks were not saved: ${error instanceof Error ? error.message : error}`);
    failure.hidden = false;
  }
}

/** Nothing when the person cancels. */
async function chooseWriter(): Promise<((text: string) => Promise<void> | void) | undefined> {
  const browser = window as FileSystemAccess;
  if (!browser.showSaveFilePicker) return download;
  try {
    const file = await browser.showSaveFilePicker({ id: 'gradewright-marks', suggestedName: fileName() });
    return async (text: string): Promise<void> => {
      const stream = await file.createWritable();
      await stream.write(text);
      await stream.close();
    };
  } catch (error) {
    // A policy can forbid the picker and still allow downloads.
    return error instanceof DOMException && error.name === 'AbortError' ? undefined : download;
  }
}

function download(text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  link.download = fileName();
  link.click();
}

import { formatMarks } from '../../marks/merge.ts';
import { BROWSER_WIDE } from './browser-storage.ts';
import type { Store } from './store.ts';

interface FileSystemAccess {
  showSaveFilePicker?: (options: { id: string; suggestedName: string }) => Promise<FileSystemFileHandle>;
}

let ownName: string | undefined;

/** Each browser has a name of its own, so that two markers never save over each other's file. */
export function marksFileName(): string {
  if (!ownName) {
    ownName = BROWSER_WIDE.get<string>('file') ?? `${Math.random().toString(36).slice(2, 8)}.marks.json`;
    BROWSER_WIDE.set('file', ownName);
  }
  return ownName;
}

export async function saveMarksFile({ ledger, transport, link }: Store): Promise<void> {
  const write = await chooseWriter();
  if (!write) return;
  const marks = ledger.snapshot();
  await write(formatMarks(marks));
  transport.noteFiled?.(marks);
  await link.wake();
}

/** Nothing when the person cancels. */
async function chooseWriter(): Promise<((text: string) => Promise<void> | void) | undefined> {
  const browser = window as FileSystemAccess;
  if (!browser.showSaveFilePicker) return download;
  try {
    const file = await browser.showSaveFilePicker({ id: 'gradewright-marks', suggestedName: marksFileName() });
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
  link.download = marksFileName();
  link.click();
}

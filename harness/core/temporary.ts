import { createHash } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

const undeleted = new Set<string>();
process.once('exit', () => {
  for (const folder of undeleted) tryToRemove(folder);
});

/**
 * On Windows, Java cannot be started on a path with letters outside the system's code page, and a user's folders carry
 * the user's name. There such a folder is replaced by one in ProgramData.
 */
export function usableByAllTools(folder: string, purpose: string): string {
  const shared = process.env.ProgramData;
  if (process.platform !== 'win32' || !shared || /^[ -~]*$/.test(folder)) return folder;
  const owner = createHash('sha256').update(userInfo().username).digest('hex').slice(0, 12);
  return join(shared, `gradewright-${owner}`, purpose);
}

export function temporaryRoot(): string {
  const root = usableByAllTools(tmpdir(), 'temporary');
  mkdirSync(root, { recursive: true });
  return root;
}

/** Never throws. Windows holds a folder for a while after its process has ended, so this tries again later. */
export function discardFolder(folder: string): void {
  if (tryToRemove(folder)) return;
  undeleted.add(folder);
  rm(folder, { recursive: true, force: true, maxRetries: 4 }).then(
    () => undeleted.delete(folder),
    () => undefined,
  );
}

function tryToRemove(folder: string): boolean {
  try {
    rmSync(folder, { recursive: true, force: true });
    return true;
  } catch {
    return false;
  }
}

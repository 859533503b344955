import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Each run of the tests starts as on a new machine, so that none depends on what an earlier run left. */
export default function freshCache(): () => void {
  const folder = mkdtempSync(join(tmpdir(), 'cache-of-tests-'));
  process.env.GRADEWRIGHT_CACHE = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}

/**
 * A folder's desk comes back at the address that it had. So open pages find it again, and the browser still has its
 * drafts and unsent marks, which it keeps by port. The token stays with the user, since a graded folder is passed around.
 */
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, readSealed, writeSealed } from '../core/cache.ts';

export interface DeskAddress {
  token: string;
  port?: number;
}

/** The same for a folder at every start, and tells nothing of its path. */
export function folderId(out: string): string {
  return createHash('sha256').update(realpathSync(out)).digest('hex').slice(0, 24);
}

export function recallAddress(out: string, needsNewToken: boolean): DeskAddress {
  const last: Partial<DeskAddress> = JSON.parse(readSealed(pathFor(out))?.toString() ?? '{}');
  return { port: last.port, token: (!needsNewToken && last.token) || randomBytes(16).toString('hex') };
}

export function rememberAddress(out: string, address: DeskAddress): void {
  writeSealed(pathFor(out), Buffer.from(JSON.stringify(address)));
}

function pathFor(out: string): string {
  // Several users may share a cache, and none may read another's tokens.
  const own = join(cacheFolder(), `desks-${process.getuid?.() ?? 'own'}`);
  mkdirSync(own, { recursive: true, mode: 0o700 });
  return join(own, folderId(out));
}

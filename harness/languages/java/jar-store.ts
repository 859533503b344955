import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../core/files.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import type { HostBuild } from './host-build.ts';

const stored = new WeakMap<Uint8Array, string>();

/** Puts jars where the sandbox shows them, each under a name that its content gives, and returns their paths. */
export function storeJars(host: HostBuild, jars: SubmittedFile[]): string[] {
  return jars.map(({ bytes }) => {
    const known = stored.get(bytes);
    if (known?.startsWith(host.folder)) return known;
    const path = join(host.folder, 'jars', `${createHash('sha256').update(bytes).digest('hex').slice(0, 24)}.jar`);
    if (!existsSync(path) || !readFileSync(path).equals(bytes)) writeAtomically(path, bytes);
    stored.set(bytes, path);
    return path;
  });
}

import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { crc32 } from 'node:zlib';
import { execa } from 'execa';
import { cacheFolder, readSealed, writeSealed } from '../../core/cache.ts';
import { buildInfo, runtimeFile } from '../../core/installation.ts';

/** A new hash seed takes a tenth of Node's start, and guards only against input that is made to be slow. */
const KEEP_HASH_SEED = '--no-rehash-snapshot';
const MAX_BUILD_MILLISECONDS = 60_000;

/** A Node that has started, and has run none of a student's code. */
export interface NodeSnapshot {
  file: string;
  /** Given with the flags that it was made for, these start a program from it. */
  flags: string[];
}

/** Made on first use, and again if it has been damaged. Where Node cannot make one, programs only start more slowly. */
export async function nodeSnapshot(madeFor: string[]): Promise<NodeSnapshot | undefined> {
  const { execPath } = process;
  // Node refuses a snapshot from another kind of processor, and machines may share a home folder. The tag tells them apart.
  const node = [execPath, process.version, statSync(execPath).mtimeMs, cachedDataVersionTag()];
  const key = createHash('sha256')
    .update(JSON.stringify([node, buildInfo().runtimes.javascript, madeFor]))
    .digest('hex');
  const file = join(cacheFolder(), 'node', `${key.slice(0, 16)}.blob`);
  const flagsFor = (blob: string): string[] => [KEEP_HASH_SEED, '--snapshot-blob', blob];
  const snapshot = { file, flags: flagsFor(file) };
  const sumOf = (blob: string): string => String(crc32(readFileSync(blob)));
  if (existsSync(file) && readSealed(`${file}.sum`)?.toString() === sumOf(file)) return snapshot;

  const made = `${file}.${randomUUID()}`;
  mkdirSync(dirname(file), { recursive: true });
  const { failed } = await execa(
    execPath,
    [...madeFor, ...flagsFor(made), '--build-snapshot', runtimeFile('javascript/rehearsal.cjs')],
    // Node reads some of its settings only while it starts, so they must be those of a run.
    { cwd: '/', env: { LANG: 'C.UTF-8', TZ: 'UTC' }, extendEnv: false, reject: false, timeout: MAX_BUILD_MILLISECONDS },
  );
  if (failed) return void rmSync(made, { force: true });
  writeSealed(`${file}.sum`, Buffer.from(sumOf(made)));
  renameSync(made, file);
  return snapshot;
}

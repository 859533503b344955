import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { cacheFolder, readSealed, writeSealed } from './cache.ts';
import { buildInfo } from './installation.ts';

/** What `make` gives for this input, from the cache if it is there. Only the latest is kept for each name. */
export function keptValue<Value>(name: string, input: string, make: () => Value): Value {
  const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 24);
  const path = join(cacheFolder(), 'values', digestOf(`${process.version} ${name}`));
  const key = digestOf(buildInfo().fingerprint + input);
  const bytes = readSealed(path);
  const [keptKey, kept]: [string?, Value?] = bytes ? deserialize(bytes) : [];
  if (keptKey === key) return kept as Value;
  const value = make();
  try {
    writeSealed(path, serialize([key, value]));
  } catch {
    // It is only made again next time.
  }
  return value;
}

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { cacheFolder, readSealed, writeSealed } from './cache.ts';
import { buildInfo } from './installation.ts';

export interface CachedValue<Value> {
  /** What was last saved, if it was made from the same input. */
  value: Value | undefined;
  save(value: Value): Value;
}

/** Only the latest value is kept for each name. */
export function cachedValue<Value>(name: string, input: string): CachedValue<Value> {
  const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 24);
  const path = join(cacheFolder(), 'values', digestOf(`${process.version} ${name}`));
  const key = digestOf(buildInfo().fingerprint + input);
  const bytes = readSealed(path);
  const [savedKey, saved]: [string?, Value?] = bytes ? deserialize(bytes) : [];
  const save = (value: Value): Value => {
    try {
      writeSealed(path, serialize([key, value]));
    } catch {
      // It is only made again next time.
    }
    return value;
  };
  return { value: savedKey === key ? saved : undefined, save };
}

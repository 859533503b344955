import { liesIn } from '../core/files.ts';
import type { CheckContext } from './kind.ts';

/**
 * A visible check of `tests` also takes in `tests/secret`. What a hidden check names there stays hidden. `kind` is also
 * the field that holds the path.
 */
export function isHiddenWithin(
  folder: string,
  file: string,
  kind: string,
  { siblings, resolve }: CheckContext,
): boolean {
  return siblings<Record<string, string>>(kind).some((other) => {
    const path = resolve(other[kind] as string);
    return Boolean(other.hidden) && path !== folder && liesIn(path, folder) && liesIn(file, path);
  });
}

import { GradewrightError } from '../core/errors.ts';
import { plural } from '../core/printable.ts';
import { roundPoints } from '../core/result.ts';
import { didYouMean } from '../core/suggest.ts';
import type { Verdict } from '../core/verdict.ts';
import { PASSED } from '../core/verdict.ts';

const MAX_NAME_LENGTH = 80;

/** Gives each member of a group its id and its share of the group's points. The shares add up exactly. */
export function shareOut(
  { id, points, weights = {} }: { id: string; points: number; weights?: Record<string, number> },
  names: string[],
  /** For those that `weights` does not list, in place of 1. */
  usual: number[] = [],
): { id: string; points: number }[] {
  const taken = new Set<string>();
  const slugs = names.map((name) => {
    const slug =
      name
        .normalize('NFD')
        .replace(/\p{M}/gu, '')
        .replace(/[^\w-]+/g, '-')
        .replace(/^-+|-+$/g, '')
        .slice(0, MAX_NAME_LENGTH) || 'test';
    let unique = slug;
    for (let copy = 2; taken.has(unique); copy++) unique = `${slug}-${copy}`;
    taken.add(unique);
    return unique;
  });
  const unknown = Object.keys(weights).find((name) => !names.includes(name) && !slugs.includes(name));
  if (unknown)
    throw new GradewrightError(
      `The check ${id} has a weight for "${unknown}", and no test of that name.${didYouMean(unknown, slugs)}`,
    );
  const given = new Map(Object.entries(weights));
  const shares = names.map((name, at) => given.get(name) ?? given.get(slugs[at] ?? '') ?? usual[at] ?? 1);
  const whole = shares.reduce((sum, share) => sum + share, 0) || 1;
  const upTo = (count: number): number =>
    roundPoints((points * shares.slice(0, count).reduce((sum, share) => sum + share, 0)) / whole);
  return slugs.map((slug, at) => ({
    id: `${id}${id.includes('.') ? '-' : '.'}${slug}`,
    points: roundPoints(upTo(at + 1) - upTo(at)),
  }));
}

/** The first failure, keeping the share of the points that the others earned. */
export function withPartialCredit(failures: Verdict[], count: number, noun: string): Verdict {
  const undecided = failures.find(({ status }) => status === 'review');
  const [first] = failures;
  if (!first || undecided) return undecided ?? PASSED;
  const passed = count - failures.length;
  return { ...first, message: `${first.message}\n${passed} of ${plural(count, noun)} passed.`, credit: passed / count };
}

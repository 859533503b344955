import type { Subject } from '../subject.ts';
import { callMethod, methodNamed } from './call.ts';
import type { Call } from './calls.ts';
import { valueParams } from './types.ts';

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'];

/** Says so if the method passes every one of these calls once two of its arguments trade places. */
export async function swappedParameters(subject: Subject, name: string, calls: Call[]): Promise<string | undefined> {
  const params = valueParams(methodNamed(name, subject.spec));
  const telling = calls.filter(({ returns }) => returns !== undefined);
  // One answer can come out right by luck.
  if (new Set(telling.map(({ returns }) => String(returns))).size < 2) return undefined;
  for (const [second, type] of params.slice(0, ORDINALS.length).entries()) {
    for (let first = 0; first < second; first++) {
      if (params[first] === type && (await passesAll(subject, name, telling, first, second)))
        return `${name} takes its parameters in the wrong order. It gives every right answer when its ${ORDINALS[first]} and ${ORDINALS[second]} arguments trade places.`;
    }
  }
  return undefined;
}

async function passesAll(
  subject: Subject,
  name: string,
  calls: Call[],
  first: number,
  second: number,
): Promise<boolean> {
  for (const { args, returns, types } of calls) {
    const swapped = args.with(first, args[second]).with(second, args[first]);
    if ((await callMethod(subject, name, { args: swapped, returns, types }, {})).failure) return false;
  }
  return true;
}

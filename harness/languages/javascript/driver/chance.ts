import { JavaRandom } from '../../../core/java-random.ts';
import { chance, request, send } from './wire.ts';

const SITE_DEPTH = 3;
/** No game draws so often, and reporting each draw would slow a simulation past its time limit. */
const MAX_REPORTED = 20_000;

/** Seeds every source of chance, and steers them when a check asks. */
export function installChance(): void {
  let generator: (() => number) | undefined;
  let hasDrawn = false;
  const noteDraw = (): void => {
    if (!hasDrawn) send({ type: 'sign', name: 'chance' });
    hasDrawn = true;
  };
  const seeded = (): number => {
    noteDraw();
    // The package's main file would load node:crypto and six more generators.
    generator ??= require('seedrandom/lib/alea.js')(String(request.seed)) as () => number;
    return generator();
  };
  const first = new JavaRandom(request.seed);
  let draws = 0;
  const draw = (): number => {
    noteDraw();
    // The Java generator is slow, and is kept for the draws that goldens may hold.
    if (++draws > MAX_REPORTED) return seeded();
    if (!request.steerable) return first.nextDouble();
    const callers = (new Error().stack ?? '')
      .split('\n')
      .filter((line) => !line.includes('driver.cjs'))
      .slice(1, 1 + SITE_DEPTH);
    const site = callers.map((caller) => /[^/\\]*$/.exec(caller)?.[0]).join(' ');
    const steered = chance.draws.length > 0 && !chance.ignoredSites.includes(site);
    const chosen = steered ? chance.draws.shift() : chance.rest;
    const fraction = typeof chosen === 'number' ? chosen : first.nextDouble();
    send({ type: 'draw', site, steered, fraction, size: 0 });
    return fraction;
  };
  Math.random = draw;
  seedCrypto(draw, seeded);
}

function seedCrypto(draw: () => number, unsteered: () => number): void {
  const crypto = require('node:crypto');
  const getRandomValues = <View extends ArrayBufferView>(view: View): View => {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    bytes.set(bytes.map(() => unsteered() * 256));
    return view;
  };
  const randomUUID = (): string =>
    'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(unsteered() * 16).toString(16));
  const answering =
    <Made>(make: (...numbers: number[]) => Made) =>
    (...args: unknown[]): unknown => {
      const done = typeof args.at(-1) === 'function' ? (args.pop() as (error: null, made: Made) => void) : undefined;
      const made = make(...(args as number[]));
      return done ? setImmediate(done, null, made) : made;
    };
  Object.assign(globalThis.crypto, { getRandomValues, randomUUID });
  Object.assign(crypto, {
    randomUUID,
    randomInt: answering((from, to) =>
      to === undefined ? Math.floor(draw() * from) : from + Math.floor(draw() * (to - from)),
    ),
    randomBytes: answering((size) => getRandomValues(Buffer.alloc(size))),
  });
}

import { codeOf } from './sources.ts';

const VARYING = /\brandom_device\b|\b(time|clock|now|getpid|gettimeofday|clock_gettime|getrandom|getentropy)\s*\(/;
const SEEDING =
  /(?:\b(?:mt19937(?:_64)?|minstd_rand|default_random_engine)\b\s*\w*|(?:\.|->)seed)\s*[({]\s*([^)}]*?)\s*[)}]/g;

/** Whether a C++ program's engines give the same numbers each time. A clock may be there only to time the game. */
export function hasFixedSeed(text: string): boolean {
  const code = codeOf(text);
  if (!VARYING.test(code)) return true;
  const isConstant = (seed: string): boolean =>
    /^\d[\w']*$/.test(seed) ||
    (/^\w+$/.test(seed) && new RegExp(`(#define|\\bconst[\\w: ]*)\\s+${seed}\\b[\\s={]*\\d`).test(code));
  const seeds = [...code.matchAll(SEEDING)].map(([, seed = '']) => seed);
  return seeds.length > 0 && seeds.every(isConstant) && !/\bsrand(om)?\s*\(/.test(code);
}

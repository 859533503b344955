const GROUP = 'explored';

/** Whether exploring added the check with this id. */
export function isExplored(id: string): boolean {
  return id.startsWith(`${GROUP}.`);
}

/** Ids for new checks, counting up: `explored.1`, or with a stem `explored.search` and then `explored.search-2`. */
export function* exploredIds(stem?: string): Generator<string, never> {
  const name = stem
    ?.normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w-]+/g, '-');
  for (let number = 1; ; number++) yield `${GROUP}.${name ? (number === 1 ? name : `${name}-${number}`) : number}`;
}

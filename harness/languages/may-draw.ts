const SOURCES_OF_CHANCE =
  /Math\.random|^\s*(import|from) [\w, ]*\b(random|secrets)\b|\b(s?rand|s?random|shuffle)\s*\(|<random>|mt19937|random_(engine|device)|minstd_rand|rand_r|rand48|\bseed\b|new\s+(java\.[\w.]+\.)?(Secure)?Random\b|ThreadLocalRandom|RandomGenerator|\bcrypto\b/m;

const READS_CLOCK =
  /\b((local|gm|c|asc|strf|nano)?time|time_ns|clock|clock_gettime|gettimeofday|currentTimeMillis|(utc)?now|today|Date|Calendar\.getInstance|GregorianCalendar)\s*\(/i;

/** Whether a solution is worth watching for draws. That costs runs, which most assignments should not pay for. */
export function mayDraw(sources: Iterable<string>): boolean {
  return [...sources].some((text) => SOURCES_OF_CHANCE.test(text));
}

/** Whether a solution is worth trying at another time. */
export function mayReadClock(sources: Iterable<string>): boolean {
  return [...sources].some((text) => READS_CLOCK.test(text));
}

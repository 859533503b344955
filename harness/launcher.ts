#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { COMMANDS } from './commands/terminal.ts';
/** Starts the command line from V8's code cache, which Node 20 keeps for no module by itself. */
import { preferredCacheFolder, readSealed, writeSealed } from './core/cache.ts';
import { importFile } from './core/import-file.ts';
import { buildInfo } from './core/installation.ts';

/** By then Node has loaded its own modules, whose cached code a change of flags would spoil. */
const TUNING_DELAY_MILLISECONDS = 300;
/** In a class every core is busy. Inlining, and optimising a parser that is soon done, cost V8 more than they save. */
const CLASS_FLAGS = '--no-turbo-inlining --no-wasm-dynamic-tiering --no-wasm-tier-up';

const filename = fileURLToPath(new URL('main.cjs', import.meta.url));
// Each command compiles other functions, so each has its own cache.
const kind = COMMANDS.find((command) => command === process.argv[2]) ?? 'grade';
const cacheFile = join(
  preferredCacheFolder(),
  'code',
  `${buildInfo().fingerprint}-${process.version}-${process.arch}-${kind}`,
);

function quietly<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    // With no cache, it only starts more slowly.
    return undefined;
  }
}

const cachedData = readSealed(cacheFile);
const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
if (!cachedData || script.cachedDataRejected) {
  // At the end of a real run, the cache holds every function that such a run needs. It is for the usual flags.
  process.once('exit', (status) => {
    if (status < 2 && !process.argv.some((word) => /^--?(h|help|version)$/.test(word)))
      quietly(() => writeSealed(cacheFile, script.createCachedData()));
  });
} else if (kind === 'class') setTimeout(() => setFlagsFromString(CLASS_FLAGS), TUNING_DELAY_MILLISECONDS).unref();
script.runInThisContext()(createRequire(filename), import.meta.url, importFile);

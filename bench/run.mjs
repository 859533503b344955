// Node 20 cannot run TypeScript, so the benchmark is bundled first.
import { build } from 'esbuild';

const outfile = 'node_modules/.cache/bench.mjs';
const banner = {
  js: "import{createRequire as __requireFrom}from'node:module';const require=__requireFrom(import.meta.url);",
};
await build({
  entryPoints: ['bench/main.ts'],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  banner,
  external: ['playwright-core'],
});
await import(`../${outfile}`);

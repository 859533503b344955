import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { ExampleRequest, Thrown } from '../../../session/session.ts';
import type { LoadedFile } from './loading.ts';
import { tryTo } from './loading.ts';
import { encodeValue } from './values.ts';
import { endRun, framesOf, request, send } from './wire.ts';

/** Runs the lines of an example, each already made an expression that reads and writes a shared scope. */
export async function runExample({ steps, skipped }: ExampleRequest, files: LoadedFile[]): Promise<never> {
  const own: Record<string | symbol, unknown> = { require: createRequire(resolve(request.entry)) };
  const find = (name: string): unknown =>
    files
      .flatMap(({ evaluate }) => [
        tryTo(() => evaluate(name)),
        tryTo(() => evaluate(`module.exports.name === '${name}' ? module.exports : module.exports.${name}`)),
      ])
      .find((found) => found !== undefined && found !== (globalThis as Record<string, unknown>)[name]);
  const scope = new Proxy(own, {
    has: (_, name) => name in own || (typeof name === 'string' && find(name) !== undefined),
    get: (_, name) => (name in own || typeof name !== 'string' ? own[name] : find(name)),
  });
  for (const [index, code] of steps.entries()) {
    if (skipped.includes(index)) continue;
    try {
      const results: unknown[] = await new Function(
        '__scope',
        `with (__scope) { return (async () => { ${code}\n})(); }`,
      )(scope);
      send({ type: 'step', index, value: results?.length ? encodeValue(results[0]) : undefined });
    } catch (error) {
      send({ type: 'step', index, thrown: describeThrown(error) });
    }
  }
  return endRun({ kind: 'finished' });
}

function describeThrown(error: unknown): Thrown {
  const types: string[] = [];
  for (let each = Object.getPrototypeOf(Object(error)); each; each = Object.getPrototypeOf(each))
    types.push(each.constructor.name);
  const isError = error instanceof Error;
  return {
    types,
    isBuiltIn: (types[0] ?? '') in globalThis,
    message: isError ? error.message : String(error),
    frames: isError ? framesOf(error) : [],
  };
}

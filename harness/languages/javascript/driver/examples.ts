import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { ExampleRequest, Thrown } from '../../../session/session.ts';
import { callHelpers } from './functions.ts';
import type { Loaded } from './loading.ts';
import { tryTo } from './loading.ts';
import { encodeValue } from './values.ts';
import { endRun, framesOf, request, send } from './wire.ts';

/** Each is in an array, since it may be anything, `undefined` too. */
interface StepOutcome {
  value?: [unknown];
  thrown?: [unknown];
  isDone?: boolean;
}

/** Runs the lines of an example, each already made an expression that reads and writes a shared scope. */
export async function runExample(
  { steps, skipped, call }: ExampleRequest,
  { files, holdsTopLevel }: Loaded,
): Promise<never> {
  const own: Record<string | symbol, unknown> = {
    require: createRequire(resolve(request.entry)),
    __grader: callHelpers(files),
  };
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
    const step: StepOutcome = {};
    const body = `try { ${code}\n} catch (error) { __step.thrown = [error]; } __step.isDone = true;`;
    try {
      own.__step = step;
      const running = new Function('__scope', `with (__scope) { return (async () => { ${body} })(); }`)(scope);
      // A call ends when it returns, whatever it has left to do later.
      if (!step.isDone || !(holdsTopLevel || call)) await running;
      if (step.thrown) throw step.thrown[0];
      send({ type: 'step', index, value: step.value && encodeValue(step.value[0]) });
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

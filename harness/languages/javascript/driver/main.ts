/** Loaded into a student's Node before their program. It reports what happened and knows no expected value. */

import fs from 'node:fs';
import { JavaRandom } from '../../../core/java-random.ts';
import type { Value } from '../../../core/value.ts';
import { installChance } from './chance.ts';
import { installClock } from './clock.ts';
import { installConsole } from './console.ts';
import { reportCrashes, reportExit } from './events.ts';
import { runExample } from './examples.ts';
import type { LoadedFile } from './loading.ts';
import { loadThen, tryTo } from './loading.ts';
import { installTesting } from './testing.ts';
import { decodeValue, encodeValue } from './values.ts';
import type { DriverCall } from './wire.ts';
import { crashWith, endRun, request, send } from './wire.ts';

function nextLine(): string {
  const buffer = Buffer.alloc(65536);
  return buffer.toString('utf8', 0, fs.readSync(0, buffer)).replace(/\n$/, '');
}

function callFunction({ names, params, args }: DriverCall, files: LoadedFile[]): void {
  const spellings = names.flatMap((name) => [name, `module.exports[${JSON.stringify(name)}]?.bind(module.exports)`]);
  const found = files
    .flatMap(({ evaluate }) => spellings.map((spelling) => tryTo(() => evaluate(spelling))))
    .find((each) => typeof each === 'function');
  if (!found) endRun({ kind: 'missing' });
  const given = [...args];
  const values = params.map((type) => {
    if (type === 'Scanner') return { nextLine };
    const value = decodeValue(given.shift() as Value, type);
    return type === 'Random' ? new JavaRandom(value as number) : value;
  });
  const finish = (value: unknown): never => endRun({ kind: 'finished', value: encodeValue(value) });
  process.on('exit', () =>
    send({ type: 'end', ending: { kind: 'finished', value: ['object', 'Promise', 'a promise that never settles'] } }),
  );
  try {
    const value = found(...values);
    if (value instanceof Promise) value.then(finish, crashWith);
    else finish(value);
  } catch (error) {
    crashWith(error);
  }
}

function takeCharge(): void {
  const { call, example, tests } = request;
  // node:test takes an idle moment for the end of its tests, so there the timers stay real.
  if (!tests) installClock();
  installChance();
  installConsole();
  if (tests) installTesting();
  else reportCrashes();
  if (!call && !example && !tests) reportExit();
  else
    process.exit = (status) => {
      if (example) process.emit('exit', Number(status ?? 0));
      return endRun({ kind: 'exit', status: Number(status ?? process.exitCode ?? 0) || 0 });
    };
  send({ type: 'ready' });
  if (example) loadThen(false, (files) => void runExample(example, files));
  if (call) loadThen(call.variant === 'definitions only', (files) => callFunction(call, files));
}

// Node loads this file into each worker thread and forked child too, and those have no request.
if (request.token) takeCharge();

/** Loaded into a student's Node before their program. It reports what happened and knows no expected value. */

import { installChance } from './chance.ts';
import { installClock } from './clock.ts';
import { installConsole } from './console.ts';
import { reportCrashes, reportExit } from './events.ts';
import { runExample } from './examples.ts';
import { loadThen } from './loading.ts';
import { installTesting } from './testing.ts';
import { endRun, request, send } from './wire.ts';

function takeCharge(): void {
  const { example, tests } = request;
  // node:test takes an idle moment for the end of its tests, so there the timers stay real.
  if (!tests) installClock();
  installChance();
  installConsole();
  if (tests) installTesting();
  else reportCrashes();
  if (!example && !tests) reportExit();
  else
    process.exit = (status) => {
      if (example && !example.call) process.emit('exit', Number(status ?? 0));
      return endRun({ kind: 'exit', status: Number(status ?? process.exitCode ?? 0) || 0 });
    };
  send({ type: 'ready' });
  if (example) loadThen((loaded) => void runExample(example, loaded));
}

// Node loads this file into each worker thread and forked child too, and those have no request.
if (request.token) takeCharge();

/**
 * Run once to make the snapshot that students' programs start from. It uses what they use, so that V8 has compiled it,
 * on streams of its own, so that nothing of Node's is changed.
 */
import { Console } from 'node:console';
import readline from 'node:readline';
import { Readable, Writable } from 'node:stream';
import timers from 'node:timers/promises';

async function rehearse(): Promise<void> {
  const input = new Readable({ read: () => undefined });
  const output = new Writable({ write: (_bytes, _encoding, done) => done() });
  const keyboard = readline.createInterface({ input, output, terminal: false });
  const type = (): unknown => setImmediate(() => input.push(Buffer.from('1\n')));
  type();
  await new Promise((resolve) => keyboard.question('?', resolve));
  type();
  await keyboard[Symbol.asyncIterator]().next();
  keyboard.close();
  new Console(output).log('%s', 'text', 1.5, [{ a: true }]);
  await timers.setTimeout(1);
}

// The host prepares these in every run.
void [require('node:crypto'), require('node:fs/promises'), globalThis.crypto, globalThis.performance];
void rehearse();

import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { folderOf } from './zips.ts';

/**
 * Holds a grader at a known point, so that a test need not race it. A scenario module that starts with `code` calls
 * `await atGate()`, and waits there until the gate is opened.
 */
export async function closedGate() {
  const path = join(folderOf({}), 'gate');
  const held = new Map<Socket, number>();
  const server = createServer((socket) => {
    socket.on('error', () => undefined);
    socket.once('data', (pid) => {
      if (!server.listening) return socket.destroy();
      held.set(socket, Number(pid));
      server.emit('arrival');
    });
  });
  await once(server.listen(path), 'listening');
  const open = () => {
    server.close();
    for (const socket of held.keys()) socket.destroy();
  };
  onTestFinished(open);
  return {
    code: `import { connect } from 'node:net';
const atGate = () => new Promise((go) => connect(${JSON.stringify(path)}).on('error', go).on('close', go).resume().write(String(process.pid)));
`,
    open,
    /** The ids of the processes that wait at it, once there are so many. */
    async arrivals(count = 1) {
      while (new Set(held.values()).size < count) await once(server, 'arrival');
      return [...new Set(held.values())];
    },
    /** Resolves when all who wait at it have died. */
    deserted: () =>
      Promise.all([...held.keys()].map((socket) => socket.closed || new Promise((gone) => socket.on('close', gone)))),
  };
}

// Makes a fresh clone ready: installs the packages if they are missing, builds, and with --tools gets what tests need.
// --full adds what the slow tests and the linters need.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {string} command */
async function succeeds(command) {
  const [status] = await once(spawn(command, { shell: true, stdio: ['ignore', 2, 2] }), 'exit');
  return status === 0;
}

const installed = 'node_modules/.package-lock.json';
const isStale = !existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs;
const commands = [
  `${isStale ? 'npm ci --include=dev --ignore-scripts --no-audit --no-fund && ' : ''}node scripts/build.mjs`,
];
if (process.argv.includes('--tools') && process.platform === 'linux')
  commands.push(`bash scripts/install-tools.sh${process.argv.includes('--full') ? ' --full' : ''}`);
if ((await Promise.all(commands.map(succeeds))).includes(false)) process.exitCode = 1;

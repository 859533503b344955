// Makes a fresh clone ready: installs the packages if they are missing, builds, and with --tools gets what tests need.
// --full adds what the slow tests and the linters need.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
run('node scripts/build.mjs');
if (process.argv.includes('--tools') && process.platform === 'linux')
  run(`bash scripts/install-tools.sh${process.argv.includes('--full') ? ' --full' : ''}`);

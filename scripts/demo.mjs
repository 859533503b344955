// Grades a sample with a fault in it. It is in JavaScript, so that Node is all it needs.
import { spawnSync } from 'node:child_process';

const ONLY_A_CHECK_FAILED = 1;
const args = ['examples/median/samples/wrong', '-a', 'examples/median'];
console.log(`\n$ npx grade ${args.join(' ')}\n`);
const { status } = spawnSync(process.execPath, ['dist/cli.js', ...args], { stdio: 'inherit' });
process.exitCode = status === ONLY_A_CHECK_FAILED ? 0 : 1;

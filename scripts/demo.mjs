// Grades a sample with a fault in it. With no JDK it grades the reference, which needs only Node.
import { spawnSync } from 'node:child_process';

/** @param {string[]} args */
function grade(...args) {
  console.log(`\n$ npx grade ${args.join(' ')}\n`);
  return spawnSync(process.execPath, ['dist/cli.js', ...args], { stdio: 'inherit' }).status ?? 1;
}

const GRADER_FAILED = 2;
if (grade('fixtures/hilow-sevens/example/HiLowSevens.java') === GRADER_FAILED) {
  process.exitCode = grade('reference/hilow-sevens.ts', '-a', 'hilow-sevens');
}

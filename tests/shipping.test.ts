import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { FULL, ROOT } from './support/cli.ts';
import { folderOf } from './support/zips.ts';

/** `npm test` sets these, and they would lead a nested npm back to this checkout. */
const env = Object.fromEntries(
  Object.keys(process.env).flatMap((name) =>
    /^npm_(package|lifecycle|config_local_prefix)/.test(name) ? [[name, undefined]] : [],
  ),
);
const run = (cwd, command, ...args) => execa(command, args, { cwd, env });

/** A repository of the files as they are now, with nothing installed or built. */
async function freshClone() {
  const clone = folderOf({});
  const { stdout } = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of stdout.split('\0').filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, path), join(clone, path));
  await run(clone, 'git', 'init', '-q');
  await run(clone, 'git', 'add', '-A');
  await run(clone, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Test');
  return clone;
}

const USE = `import { gradeSubmission, JavaRandom, loadAssignment, type Result, type Scenario } from 'gradewright';
export const scenario = async (t: Scenario): Promise<boolean> => (await t.start()).ended;
const result: Result = await gradeSubmission('hilow', loadAssignment('hilow-sevens'));
console.log(result.score, new JavaRandom(33).nextInt(6) + 1);`;

// npm builds and packs the clone, so this tests what `npm pack` makes too.
test('installed from a git URL', FULL, async () => {
  const specifier = `git+file://${await freshClone()}`;
  const course = folderOf({ 'package.json': '{ "type": "module" }', 'use.ts': USE });
  cpSync(join(ROOT, 'tests/released/191bbc7/lab/checks.ts'), join(course, 'released.ts'));
  cpSync(join(ROOT, 'fixtures/hilow-sevens/correct/plain'), join(course, 'hilow'), { recursive: true });
  cpSync(join(ROOT, 'fixtures/dice-game/correct/plain'), join(course, 'dice'), { recursive: true });
  await run(course, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', specifier);
  const firstLine = async (path) =>
    (await execa('npx', ['--offline', 'grade', path], { cwd: course, env, reject: false })).stdout.split('\n')[0];
  expect([await firstLine('hilow'), await firstLine('dice')]).toEqual([
    'HiLowSevens: 100 / 100',
    'Dice Game: 135 / 150',
  ]);
  await run(
    course,
    join(ROOT, 'node_modules/.bin/tsc'),
    'use.ts',
    'released.ts',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    '--skipLibCheck',
  );
  expect((await run(course, process.execPath, 'use.js')).stdout).toBe('100 4');
});

test('in a fresh clone the README and the tutorial work', FULL, async () => {
  const clone = await freshClone();
  const blocksOf = (page) =>
    [...readFileSync(join(clone, page), 'utf8').matchAll(/```(\w*)\n(.*?)\n```/gs)].map(([, kind, text]) => ({
      kind,
      text,
    }));
  const blocks = [...blocksOf('README.md'), ...blocksOf('docs/tutorial.md')];
  const printed = [];
  for (const { kind, text } of blocks.filter(({ kind }) => kind === 'sh' || kind === 'yaml')) {
    if (kind === 'yaml') {
      appendFileSync(join(clone, 'tryout/median/assignment.yaml'), `${text}\n`);
      continue;
    }
    // `npm test` would run this test again.
    const command = text.replace(/^npm test.*/m, '').replace(/^grade /gm, 'npx grade ');
    const child = execa('bash', ['-c', command], {
      cwd: clone,
      env: { ...env, npm_config_yes: 'false', BROWSER: 'true' },
      reject: false,
      input: '',
      detached: true,
    });
    // A server runs until Ctrl-C, which a terminal sends to the whole group.
    let served: Promise<Response> | undefined;
    child.stdout.on('data', (text) => {
      const [address] = /^http:\S+/.exec(text) ?? [];
      if (address) served = fetch(address, { redirect: 'manual' }).finally(() => process.kill(-child.pid, 'SIGINT'));
    });
    const { exitCode, stdout, stderr } = await child;
    if (served) expect((await served).status).toBeLessThan(400);
    else expect(exitCode, `${command}\n${stderr}`).toBe(0);
    printed.push(stdout);
  }
  const graded = (path) => readFileSync(join(clone, 'tryout/graded', path), 'utf8');
  const shown = blocks.filter(({ kind }) => kind === '' || kind === 'console').flatMap(({ text }) => text.split('\n'));
  expect(shown.length).toBeGreaterThan(8);
  expect(shown.filter((line) => ![...printed, graded('feedback/1002.txt')].join().includes(line))).toEqual([]);
  expect(graded('gradebook.csv')).toMatch(/1001,A,100\n.*\n.*1003,B,\n/);
});

test('every link in the docs leads somewhere', () => {
  const docs = readdirSync(join(ROOT, 'docs'), { recursive: true }).filter((path) => path.endsWith('.md'));
  const pages = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...docs.map((path) => `docs/${path}`)].map((path) =>
    join(ROOT, path),
  );
  const anchorsOf = (page) =>
    [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

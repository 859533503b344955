import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';
import { ASSIGNMENT, CHATTY, DAMAGED_PDF, gradedClass, RIGHT, soon, startDesk, WRONG } from './desk.ts';

const statusOf = (url, path, headers = {}) =>
  new Promise((resolve) => get(url, { path, headers }, (response) => resolve(response.resume().statusCode)));

test('only its own pages, with the token, are answered, and only with the report', async () => {
  const { cwd } = await gradedClass([RIGHT], ASSIGNMENT, DAMAGED_PDF);
  const { address, post, give } = await startDesk(cwd);
  const { pathname, hostname, port } = new URL(address);
  expect(hostname).toBe('127.0.0.1');
  expect(await statusOf(address, pathname)).toBe(200);
  expect(await statusOf(address, '/index.html')).toBe(403);
  expect(await statusOf(address, `/${'0'.repeat(32)}/index.html`)).toBe(403);
  for (const headers of [{ host: `example.com:${port}` }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }])
    expect(await statusOf(address, pathname, headers)).toBe(403);
  for (const path of [
    '../sheet.csv',
    'report/../../sheet.csv',
    'report/..%2F..%2Fsheet.csv',
    '.cache/class.record',
    '%',
  ])
    expect(await statusOf(address, pathname + path)).toBe(404);
  expect((await post('news', { version: 0 }, { origin: 'http://example.com' })).status).toBe(403);
  expect((await post('news', { version: 0 }, { 'content-type': 'text/plain' })).status).toBe(400);
  expect((await post('play', { student: '../x', check: 'a' })).status).toBe(400);
  expect((await give({ student: '1', check: 'chart', score: 16 })).refused).toHaveLength(1);

  const { headers } = await fetch(`${address}report/students/1.attachment-1.pdf`);
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'application/pdf',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringContaining("default-src 'none'"),
  });
  const second = await grade(['review', 'out', '--no-open', '--port', port], { cwd });
  expect(second).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('it is in use') });
});

test('a server that is killed during marking has every mark that it acknowledged', async () => {
  const { cwd, marks, sheet } = await gradedClass([RIGHT, RIGHT, RIGHT]);
  const { server, give } = await startDesk(cwd);
  const acknowledged = { 1: 0, 2: 0, 3: 0 };
  const timeOf = (count) => new Date(Date.UTC(2030, 0, 1, 0, 0, count)).toISOString();
  // The lock is not fair, so one of the three may get no turn before the kill.
  for (const student of Object.keys(acknowledged)) await give({ student, check: 'chart', score: 0, at: timeOf(0) });
  const markOn = async (student) => {
    for (let count = 1; ; count++) {
      const seen = { [JSON.stringify([student, 'chart'])]: timeOf(count - 1) };
      const { refused } = await give({ student, check: 'chart', score: count / 100, at: timeOf(count) }, seen);
      expect(refused).toEqual([]);
      acknowledged[student] = count / 100;
      if (count === 15) server.kill('SIGKILL');
    }
  };
  const endings = await Promise.allSettled(Object.keys(acknowledged).map(markOn));
  expect(endings.map(({ reason }) => reason.name)).toEqual(['TypeError', 'TypeError', 'TypeError']);
  const kept = marks();
  expect(kept).toHaveLength(3);
  for (const { student, score } of kept) expect(score).toBeGreaterThanOrEqual(acknowledged[student]);
  await startDesk(cwd);
  expect(sheet().map(Number)).toEqual(kept.map(({ score }) => 30 + score));
});

test('a mark that was changed elsewhere is not written over unseen', async () => {
  const { cwd, marks } = await gradedClass([RIGHT]);
  const { give } = await startDesk(cwd);
  await give({ student: '1', check: 'chart', score: 12 });
  expect((await give({ student: '1', check: 'chart', score: 3 })).refused).toEqual([{ key: '["1","chart"]' }]);
  expect(marks()).toMatchObject([{ score: 12 }]);
});

test('a mark that is sent again after a colleague has replaced it changes nothing', async () => {
  const { cwd, marks } = await gradedClass([RIGHT]);
  const { give } = await startDesk(cwd);
  const first = { student: '1', check: 'chart', score: 12, at: '2030-01-01T00:00:00Z' };
  await give(first);
  await give({ ...first, score: 3, at: '2030-01-02T00:00:00Z' }, { '["1","chart"]': first.at });
  expect((await give(first)).refused).toEqual([]);
  expect(marks()).toMatchObject([{ score: 3 }]);
});

test('--host opens the desk to other names, and still only with the token', async () => {
  const { cwd } = await gradedClass([RIGHT]);
  const local = await startDesk(cwd);
  const { port, pathname } = new URL(local.address);
  // All of 127/8 is this machine, but a desk on 127.0.0.1 does not listen there.
  const beside = `http://127.0.0.2:${port}`;
  await expect(fetch(beside + pathname)).rejects.toThrow();
  local.server.kill();
  await local.server;
  const { address } = await startDesk(cwd, '--host', '0.0.0.0');
  expect(address).toBe(local.address);
  expect(await statusOf(beside, pathname)).toBe(200);
  expect(await statusOf(address, pathname, { host: 'marking.example:8080' })).toBe(200);
  expect(await statusOf(address, '/index.html')).toBe(403);
  expect(await statusOf(address, pathname, { origin: 'http://example.com' })).toBe(403);
  const link = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
  expect(await statusOf(address, pathname, link)).toBe(200);
  expect(await statusOf(address, `${pathname}report/class.js`, { ...link, 'sec-fetch-dest': 'script' })).toBe(403);
});

test('the token lasts until --new-token, and is nowhere in the graded folder', async () => {
  const { cwd } = await gradedClass([RIGHT]);
  const first = await startDesk(cwd);
  first.server.kill();
  await first.server;
  const { pathname, port } = new URL(first.address);
  const files = readdirSync(join(cwd, 'out'), { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const holders = files.filter(({ parentPath, name }) =>
    readFileSync(join(parentPath, name)).includes(pathname.slice(1, -1)),
  );
  expect([files.length > 5, holders]).toEqual([true, []]);
  const { address } = await startDesk(cwd, '--new-token');
  expect(new URL(address).port).toBe(port);
  expect(await statusOf(address, pathname)).toBe(403);
  expect(await statusOf(address, new URL(address).pathname)).toBe(200);
});

test('the desk and a run of grade class beside it keep each other’s work', async () => {
  const { cwd, regrade, sheet } = await gradedClass([RIGHT, WRONG, RIGHT]);
  const { give } = await startDesk(cwd);
  writeFileSync(
    join(cwd, 'theirs.json'),
    '{"format":1,"assignment":"lab","marks":[{"student":"3","check":"chart","score":3}]}',
  );
  writeFileSync(join(cwd, 'policy.yaml'), 'format: 1\nlate: { percentPerDay: 10 }\ndaysLate: { 1: 1 }\n');
  const run = regrade('--gradebook', 'sheet.csv', '--marks', 'theirs.json', '--policy', 'policy.yaml');
  await give({ student: '1', check: 'chart', score: 1 });
  expect(await run).toMatchObject({ exitCode: 0 });
  await give({ student: '2', check: 'chart', score: 2 });
  await soon(sheet).toEqual(['26.5', '2', '33']);
});

test('overriding a check runs those that need it', async () => {
  const checks =
    '[{ id: a, points: 1, transcript: a.transcript }, { id: b, points: 10, needs: [a], transcript: b.transcript }]';
  const program = 'n = int(input("n? "))\nprint("The square is", 0 if n == 3 else n * n)';
  const { cwd, sheet, regrade } = await gradedClass(
    [program],
    `format: 1\nname: lab\nentry: lab\nlanguage: python\nchecks: ${checks}`,
  );
  expect(sheet()).toEqual(['0']);
  await (await startDesk(cwd)).give({ student: '1', check: 'a', score: 1 });
  await soon(sheet).toEqual(['11']);
  expect((await regrade('--gradebook', 'sheet.csv')).stdout).toContain('1 unchanged');
  expect(sheet()).toEqual(['11']);
});

test('marking needs no export, and a changed assignment regrades nobody', async () => {
  const { cwd, read } = await gradedClass([CHATTY]);
  rmSync(join(cwd, 'export.zip'));
  appendFileSync(join(cwd, 'lab/a.transcript'), 'More\n');
  const { post, give } = await startDesk(cwd);
  await give({ student: '1', check: 'chart', score: 9 });
  const { score, questions } = JSON.parse(read('results/1.json'));
  expect(score).toBe(9);
  const answers = [{ question: questions[0].id, choice: 'something else' }];
  await post('change', { version: 0, seen: {}, marks: { format: 1, assignment: 'lab', answers } });
  await soon(async () => (await (await post('news', { version: 0 })).json()).problem).toContain('has changed since');
  expect(JSON.parse(read('results/1.json')).score).toBe(9);
});

test('a folder that is not graded is named', async () => {
  expect(await grade(['review', 'nowhere'], { cwd: folderOf({}) })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('nowhere is not a graded folder'),
  });
});

test('grade play runs a submission in the sandbox, and passes on no control codes', async () => {
  const { cwd } = await gradedClass([RIGHT]);
  const program = `import os\nprint("\\x1b]0;title\\x07Hi", input("Name? "), os.path.exists(${JSON.stringify(join(cwd, 'sheet.csv'))}))`;
  const played = await grade(['play', folderOf({ 'lab.py': program }), '-a', 'lab'], { cwd, input: 'you\n' });
  expect(played).toMatchObject({ exitCode: 0, stdout: 'Name? you\nHi you False' });
});

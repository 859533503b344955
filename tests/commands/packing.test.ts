import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { peakMegabytes } from '../../bench/measure.ts';
import { preferredCacheFolder } from '../../harness/core/cache.ts';
import { findOnPath } from '../../harness/core/find-on-path.ts';
import { treeOf } from '../../harness/core/tree.ts';
import { edited, FULL, grade, gradeJson, HILOW, ROOT, verdicts } from '../support/cli.ts';
import { folderOf, zipOf } from '../support/zips.ts';

describe('a kit', () => {
  const kitOf = async (name) => {
    const kit = join(folderOf({}), 'kit');
    await grade(['kit', '-a', name, '--out', kit]);
    return kit;
  };
  const npxGrade = async (cwd) =>
    JSON.parse(
      (
        await execa('npx', ['--offline', 'grade', '--format', 'json'], {
          cwd,
          reject: false,
          env: { npm_config_cache: folderOf({}) },
        })
      ).stdout,
    );

  test.each([
    ['hilow-sevens', 'fixtures/hilow-sevens/example', 'HiLowSevens.java'],
    ['dice-game', 'fixtures/dice-game/correct/object-style', 'DiceGameAbc123.java'],
    ['examples/pantry', 'examples/pantry/samples/typescript', 'pantry.py'],
  ])("of %s gives the instructor's verdicts, offline and from a subfolder", FULL, async (name, sample, starter) => {
    const kit = await kitOf(name);
    expect((await npxGrade(kit)).score).toBeLessThanOrEqual(5);
    rmSync(join(kit, starter));
    cpSync(join(ROOT, sample), kit, { recursive: true });
    mkdirSync(join(kit, 'notes'));
    const { checks } = await gradeJson([sample, '-a', name]);
    expect(verdicts(await npxGrade(join(kit, 'notes')))).toEqual(
      verdicts({ checks: checks.filter(({ hidden }) => !hidden) }),
    );
  });

  test('holds nothing of the reference, the hidden checks or the samples', async () => {
    const everything = Object.entries(treeOf(await kitOf('hilow-sevens'))).join('\n');
    const hiddenSeed = /«-?\d+»/.exec(
      readFileSync(join(ROOT, 'transcripts/hilow-sevens/random-2.transcript'), 'utf8'),
    )[0];
    expect(everything).toContain('random-1');
    for (const secret of ['random-2', 'hilow-sevens-2', hiddenSeed, 'SEVENS_PAYOUT', 'Sample program'])
      expect(everything).not.toContain(secret);
  });
});

test('a Gradescope zip replaces an earlier one, and no other zip', async () => {
  const cwd = folderOf({ 'class.zip': zipOf({ 'run_autograder.py': 'print(1)' }) });
  const before = readFileSync(join(cwd, 'class.zip'));
  const pack = async (out) =>
    (await grade(['gradescope', '-a', join(ROOT, 'examples/median'), '--out', out], { cwd })).exitCode;
  expect([await pack('own.zip'), await pack('own.zip'), await pack('class.zip')]).toEqual([0, 0, 2]);
  expect(readFileSync(join(cwd, 'class.zip')).equals(before)).toBe(true);
});

describe('the Gradescope zip', FULL, () => {
  async function container(name, files) {
    const root = folderOf(
      Object.fromEntries(Object.entries(files).map(([path, content]) => [`submission/${path}`, content])),
    );
    chmodSync(root, 0o755);
    await grade(['gradescope', '-a', name, '--out', join(root, 'autograder.zip')]);
    await execa('unzip', ['-q', 'autograder.zip', '-d', 'source'], { cwd: root });
    cpSync(join(root, 'source/run_autograder'), join(root, 'run_autograder'));
    writeFileSync(join(root, 'submission_metadata.json'), '{}');
    const run = async (env = {}) => {
      const memory = await peakMegabytes(
        execa('./run_autograder', { cwd: root, env: { GRADEWRIGHT_CACHE: join(root, 'cache'), ...env } }),
      );
      return { memory, results: JSON.parse(readFileSync(join(root, 'results/results.json'), 'utf8')) };
    };
    return { root, run };
  }

  test('grades within 768 MB even when the program takes all it may, and keeps hidden checks hidden', async () => {
    const hog = edited(
      HILOW,
      'int sum = 0;',
      'int sum = 0; for (var kept = new java.util.ArrayList<long[]>(); dice.length == 12; ) kept.add(new long[1 << 20]);',
    );
    const { root, run } = await container('hilow-sevens', { 'HiLowSevens.java': hog });
    await execa('bash', ['-n', join(root, 'source/setup.sh')]);
    const { memory, results } = await run();
    expect(memory).toBeGreaterThan(250);
    expect(memory).toBeLessThan(768);
    expect(results).toMatchObject({ score: 94, output_format: 'text', stdout_visibility: 'hidden' });
    expect(
      results.tests
        .filter(({ visibility }) => visibility !== 'visible')
        .map(({ name, visibility }) => [name, visibility]),
    ).toEqual([1, 2].map((number) => [`program.hidden-${number}: A hidden check`, 'after_published']));
  });

  test('leaves review points to manual grading', async () => {
    const { results } = await (
      await container('dice-game', { ...treeOf(join(ROOT, 'fixtures/dice-game/correct/plain')), 'chart.pdf': '%PDF' })
    ).run({ GRADEWRIGHT_CACHE: preferredCacheFolder() });
    expect(results).toMatchObject({
      score: 135,
      output: expect.stringContaining('15 points are left to manual grading'),
    });
    expect(results.tests.find(({ name }) => name.startsWith('flowchart'))).toMatchObject({ score: 0, max_score: 0 });
  });

  test('with no sandbox, as root, a program can open neither the checks nor the results', async () => {
    const { root, run } = await container('hilow-sevens', { 'HiLowSevens.java': '' });
    const probe = `if (new java.io.File("${root}/source/assignments").list() != null || new java.io.File("${root}/results").canWrite()) return -1;`;
    writeFileSync(join(root, 'submission/HiLowSevens.java'), edited(HILOW, 'int sum = 0;', `int sum = 0; ${probe}`));
    const tools = folderOf({});
    for (const tool of ['bash', 'dirname', 'mkdir', 'mktemp', 'cp', 'chmod', 'id', 'mv', 'rm', 'javac'])
      symlinkSync(findOnPath(tool), join(tools, tool));
    symlinkSync(process.execPath, join(tools, 'node'));
    const { results } = await run({ PATH: tools });
    expect(results.extra_data.isolation).toBe('none');
    // Only root can become another user. For anyone else the probe must succeed, which shows that it works.
    expect(results.score === 100).toBe(process.getuid() === 0);
  });
});

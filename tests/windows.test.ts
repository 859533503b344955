/** Kits under Wine, with the Windows builds of Node.js, the JDK and Python. Wine is not Windows, and finds only some of its faults. */
import { closeSync, cpSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { FULL, grade, gradeJson, ROOT, verdicts } from './support/cli.ts';
import { javaLab, transcriptLab } from './support/grading.ts';
import { folderOf } from './support/zips.ts';

const TOOLS = join(ROOT, '.tools/windows');
const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;
const env = {
  WINEDEBUG: '-all',
  WINEPATH: ['', '/Library/lib/jvm/bin', '/Library/bin'].map((folder) => onWindows(TOOLS + folder)).join(';'),
  JAVA_HOME: undefined,
  XDG_CACHE_HOME: undefined,
  LC_ALL: 'C.UTF-8',
};

async function kitWith(assignment, work, name = 'kit') {
  const kit = join(folderOf({}), name);
  await grade(['kit', '-a', assignment, '--out', kit]);
  for (const starter of ['pantry.py', 'DiceGameAbc123.java']) rmSync(join(kit, starter), { force: true });
  cpSync(work, kit, { recursive: true });
  return kit;
}

async function underWine(kit, more = {}, command = ['node', '.grade/grade.mjs']) {
  // Node under Wine can write to a file, and not to a pipe.
  const output = join(folderOf({}), 'output');
  const file = openSync(output, 'w');
  await execa('wine', [...command, '--format', 'json'], {
    cwd: kit,
    // Wine's desktop inherits the pipes of the first program that needs it, and would hold them open for ever.
    env: { ...env, WINEDLLOVERRIDES: 'explorer.exe=d', ...more },
    stdio: ['ignore', file, file],
    reject: false,
  });
  closeSync(file);
  const text = readFileSync(output, 'utf8');
  expect(text).toMatch(/^\{/);
  return verdicts(JSON.parse(text));
}

const onLinux = async (kit) => verdicts(await gradeJson([], { cwd: kit, cli: '.grade/grade.mjs' }));

describe('under Wine', FULL, () => {
  beforeAll(async () => {
    if (!existsSync(join(TOOLS, 'node.exe')))
      throw new Error('These tests need Wine and micromamba. Install them, and run npm run test:full.');
    // Outside the checkout, as it links to the whole disk.
    env.WINEPREFIX = mkdtempSync(join(tmpdir(), 'gradewright-wine-'));
    // Left to itself, Wine shuts down three seconds after a program ends, and the next one races that and boots it again.
    await execa('wineserver', ['--persistent=600'], { env, stdio: 'ignore' });
    await execa('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
  });
  afterAll(async () => {
    if (!env.WINEPREFIX) return;
    await execa('wineserver', ['--kill'], { env });
    rmSync(env.WINEPREFIX, { recursive: true });
  });

  test.each(['java', 'python', 'javascript', 'typescript'])(
    'a right Pantry in %s gets full marks',
    async (language) => {
      const found = await underWine(await kitWith('examples/pantry', join(ROOT, 'examples/pantry/samples', language)));
      expect(Object.values(found)).toEqual(Array(7).fill(expect.stringMatching(/^passed/)));
    },
  );

  test('a program that swaps a temporary file gets its Linux grade', async () => {
    const kit = await kitWith('dice-game', join(ROOT, 'fixtures/dice-game/correct/temp-file-swap'));
    const expected = await onLinux(kit);
    for (let run = 0; run < Number(process.env.GRADEWRIGHT_WINE_RUNS ?? 2); run++)
      expect(await underWine(kit)).toEqual(expected);
  });

  test('grade.cmd grades Java under a path outside the code page, with the line ends and input of Linux', async () => {
    const work = folderOf(
      javaLab('System.out.println(System.lineSeparator().length() + new Scanner(System.in).nextLine());'),
    );
    const kit = await kitWith(transcriptLab('java', '«é»\n1é\n'), work, '课程');
    const folders = { GRADEWRIGHT_CACHE: onWindows(join(kit, '.grade/缓存')) };
    expect(await underWine(kit, folders, ['cmd', '/c', '.\\grade'])).toEqual({ a: 'passed 1' });
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.ts';
import { folderOf } from './support/zips.ts';

const MAY_IMPORT = {
  core: [],
  intake: ['core'],
  run: ['core'],
  assignment: ['core', 'intake', 'run'],
  checks: ['core', 'run', 'assignment'],
  marks: ['core'],
  gradebook: ['core'],
  report: ['core', 'marks'],
  classroom: ['core', 'intake', 'run', 'assignment', 'checks', 'marks', 'gradebook', 'report'],
  authoring: ['core', 'intake', 'run', 'assignment', 'checks'],
};

const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => join(ROOT, folder, path));

test.each(Object.entries(MAY_IMPORT))('%s imports only from %j', (layer, allowed) => {
  const imported = filesIn(`harness/${layer}`, /\.ts$/).flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, path]) =>
      relative(join(ROOT, 'harness'), join(dirname(file), path)),
    ),
  );
  const strays = imported.filter(
    (path) => ![layer, ...allowed].includes(path.split('/')[0]) && path !== '../reference/java-random.ts',
  );
  expect(imported).not.toEqual([]);
  expect(strays).toEqual([]);
});

test('the harness knows no game', () => {
  const knowing = filesIn('harness', /\.(ts|java|py)$/).filter((file) =>
    /hi-?low|craps|come-out|bank ?roll|dice-game/i.test(readFileSync(file, 'utf8')),
  );
  expect(knowing).toEqual([]);
});

test('the assignments use only the public API', () => {
  const imports = filesIn('assignments', /\.ts$/).flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/from '([^']+)'/g)].map(([, path]) => path),
  );
  expect(new Set(imports.filter((path) => !path.startsWith('./')))).toEqual(new Set(['gradewright']));
});

test('all Java builds with -Xlint:all -Werror', async () => {
  const files = ['harness', 'fixtures', 'examples'].flatMap((folder) => filesIn(folder, /\.java$/));
  const classes = folderOf({});
  expect(files.length).toBeGreaterThan(50);
  for (const folder of new Set(files.map(dirname))) {
    const own = files.filter((file) => dirname(file) === folder);
    await execa('javac', [
      '-J-XX:TieredStopAtLevel=1',
      '-Xlint:all',
      '-Werror',
      '-encoding',
      'UTF-8',
      '-d',
      classes,
      ...own,
    ]);
  }
});

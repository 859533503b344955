import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../support/cli.ts';
import { labOf } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const DRAWS = `import turtle
def angle(sides):
    return 360 / sides
def draw(sides):
    turtle.left(angle(sides))
if __name__ == "__main__":
    draw(int(input("Sides: ")))
`;

function expectAdvice({ stdout, stderr }) {
  expect(stdout + stderr).toMatch(/cannot open a window or see a drawing.*`manual`.*`source`.*`examples`/s);
  expect(stdout + stderr).not.toContain('TclError');
}

test('an instructor whose solution draws is told what to use instead, by init and record', async () => {
  const cwd = folderOf({ 'mine/shape.py': DRAWS });
  const made = await grade(['init', 'lab', '--from', 'mine'], { cwd });
  expectAdvice(made);
  expect(made.stdout).not.toContain('record --new');
  const recorded = await grade(['record', '--new', 'square'], { cwd: join(cwd, 'lab'), input: '4\n' });
  expectAdvice(recorded);
  expect(recorded.exitCode).toBe(2);
});

test('and by verify, while a function that only calculates is recorded as usual', async () => {
  const lab = (step) =>
    labOf('python', 'reference: solution\nchecks: [{ id: a, points: 1, examples: a.examples }]', {
      'solution/lab.py': DRAWS,
      'a.examples': `format: 1\n---\n>>> ${step}\n`,
    });
  expectAdvice(await grade(['verify'], { cwd: lab('draw(4)') }));
  expect(await grade(['record', '--accept'], { cwd: lab('angle(4)') })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('+90.0'),
  });
});

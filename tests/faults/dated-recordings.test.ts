import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { judgeOf, recorded } from '../playing/labs.ts';
import { FULL, grade } from '../support/cli.ts';
import { graderFor, javaLab, labOf, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

const age = (year: string) => `import datetime\nprint("Age:", ${year} - int(input("Born: ")))\n`;
const AGE = age('datetime.date.today().year');
const RECEIPT =
  'import datetime\nn = int(input("How many? "))\nprint("Date:", datetime.date.today())\nprint("Total:", n * 3)\n';

function record(solution: string | object, wording = 'exact') {
  return recorded(solution, [['1990'], ['1971']], { wording, atEnd: onTestFinished });
}

function asOfLastYear(transcript: string) {
  const text = readFileSync(transcript, 'utf8');
  writeFileSync(
    transcript,
    text.replace(/(?<=Age: )\d+/, (years) => String(Number(years) - 1)),
  );
}

describe('a solution that reads the clock', () => {
  test('fails a wrong program while its recordings hold, and nobody once one does not', async () => {
    const lab = await record(AGE);
    const today = await judgeOf(lab.folder, runner);
    expect([(await today(AGE)).statuses, (await today(age('1999'))).statuses]).toEqual(['pp', 'ff']);
    asOfLastYear(lab.transcript(0));
    const later = await judgeOf(lab.folder, runner);
    expect(await later(AGE)).toMatchObject({ statuses: 'rp', messages: [expect.stringContaining('reads the clock')] });
    expect((await later(age('1999'))).statuses).toBe('rr');
    expect((await grade(['verify', '-a', lab.folder])).stdout).toContain('run.0 is failed');
  });

  test('is not mistaken for one that is merely behind its recordings', async () => {
    const lab = await record(age('2020'));
    asOfLastYear(lab.transcript(0));
    expect((await (await judgeOf(lab.folder, runner))(age('1999'))).statuses).toBe('ff');
  });

  test('fails nobody in an example that no longer holds', async () => {
    const code = 'import datetime\ndef age(born):\n    return datetime.date.today().year - born\n';
    const folder = labOf('python', 'reference: solution\nchecks: [{ id: age, points: 1, examples: age.examples }]', {
      'solution/lab.py': code,
      'age.examples': 'format: 1\n---\n>>> age(1990)\n30\n',
    });
    const { checks } = await (await graderFor(folder, runner))({ 'lab.py': code });
    expect(checks).toMatchObject([{ status: 'review', message: expect.stringContaining('reads the clock') }]);
  });
});

describe('a kit, which has no solution to ask,', () => {
  const isRefused = async (_: string, solution: object, command = 'kit') => {
    const [[name, text]] = Object.entries(solution);
    const { folder } = await record({ [`solution/${name}`]: text });
    const out = join(folder, 'out');
    const { exitCode, stderr } = await grade([command, '-a', folder, '--out', out]);
    expect(stderr).toContain('does not pass run.0 on every day');
    expect([exitCode === 0, existsSync(out)]).toEqual([false, false]);
  };
  const inJava = (year: string) => javaLab(`System.out.println(java.time.${year} - new Scanner(System.in).nextInt());`);

  test.each([
    ['Python', { 'lab.py': AGE }, 'gradescope'],
    ['Java', inJava('LocalDate.now().getYear()'), 'kit'],
  ])('is refused where the answer follows the date, in %s', isRefused);

  test.for([
    ["Java's Year", inJava('Year.now().getValue()')],
    ["Java's YearMonth", inJava('YearMonth.now().getYear()')],
    ['JavaScript', { 'lab.js': "console.log(new Date().getFullYear() - require('prompt-sync')()('Born: '));" }],
    [
      'C',
      {
        'lab.c': `#include <stdio.h>\n#include <time.h>
          int main(void) { int born; time_t now = time(0);
            if (scanf("%d", &born) == 1) printf("%d\\n", localtime(&now)->tm_year + 1900 - born); }`,
      },
    ],
  ])('is refused with %s too', FULL, ([name, solution]) => isRefused(name, solution));

  test('is made where the date is only shown, and the wording is free', async () => {
    const { folder } = await record(RECEIPT, 'free');
    expect((await grade(['kit', '-a', folder, '--out', join(folder, 'out')])).stdout).toContain('with 2 checks');
  });
});

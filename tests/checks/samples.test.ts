import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { readReference } from '../../harness/assignment/reference.ts';
import { readSamples, surprises } from '../../harness/authoring/samples.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { verdicts } from '../support/cli.ts';
import { notPassed, sandboxedRunner } from '../support/grading.ts';

/** The plain path starts a JVM for every run. CI takes the time for every sample. */
const PLAIN_STEP = process.env.GRADEWRIGHT_TEST_EVERY_SAMPLE ? 1 : 15;

const [runner, plainRunner] = [await sandboxedRunner(), await sandboxedRunner({ plain: true })];

for (const name of ['hilow-sevens', 'dice-game']) {
  const assignment = loadAssignment(name);
  const samples = readSamples(assignment);
  const [fast, plain] = [await Grader.create(assignment, runner), await Grader.create(assignment, plainRunner)];

  describe(name, () => {
    test('the reference passes every behaviour check', async () => {
      const { submission, language } = await readReference(assignment);
      const result = await fast.grade(submission, { language });
      expect(notPassed(result).filter((line) => !/^(methods|comments|flowchart)/.test(line))).toEqual([]);
    });

    test.concurrent.each(samples)('$name gets its expected verdict', async (sample) => {
      expect(surprises(sample, await fast.grade(await sample.load()), assignment)).toEqual([]);
    });

    test.concurrent.each(samples.filter((_, index) => index % PLAIN_STEP === 0))(
      '$name gets the same from plain javac and java',
      async (sample) => {
        const submission = await sample.load();
        expect(verdicts(await plain.grade(submission))).toEqual(verdicts(await fast.grade(submission)));
      },
    );

    test('every behaviour check is failed by some sample', async () => {
      const failed = samples.flatMap(({ fails }) => fails);
      const checks = assignment.definition.checks.filter(({ source, manual }) => !source && !manual);
      expect(
        checks
          .map(({ id }) => id)
          .filter((id) => !failed.includes(id) && (name === 'dice-game' || !failed.includes(id.split('.')[0]))),
      ).toEqual([]);
    });
  });
}

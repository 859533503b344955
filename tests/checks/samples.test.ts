import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { readReference } from '../../harness/assignment/reference.ts';
import { readSamples, surprises } from '../../harness/authoring/samples.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { FULL, verdicts } from '../support/cli.ts';
import { notPassed, sandboxedRunner } from '../support/grading.ts';

const QUICK_STEP = 12;

const [runner, plainRunner] = [await sandboxedRunner(), await sandboxedRunner({ plain: true })];

for (const name of ['hilow-sevens', 'dice-game']) {
  const assignment = loadAssignment(name);
  const samples = readSamples(assignment);
  const [fast, plain] = [await Grader.create(assignment, runner), await Grader.create(assignment, plainRunner)];

  describe(name, () => {
    test('the reference passes every behaviour check', name === 'dice-game' ? FULL : {}, async () => {
      const { submission, language } = await readReference(assignment);
      const result = await fast.grade(submission, { language });
      expect(notPassed(result).filter((line) => !/^(methods|comments|flowchart)/.test(line))).toEqual([]);
    });

    test.concurrent.each(samples.filter((_, index) => index % QUICK_STEP === 0))(
      '$name gets its expected verdict',
      async (sample) => {
        expect(surprises(sample, await fast.grade(await sample.load()), assignment)).toEqual([]);
      },
    );

    test.concurrent.each(samples)(
      '$name gets its expected verdict, and the same from the plain path',
      FULL,
      async (sample) => {
        const submission = await sample.load();
        const result = await fast.grade(submission);
        expect(surprises(sample, result, assignment)).toEqual([]);
        // The plain path starts a JVM for every run. A faulty sample is an edit of a correct one, so it runs only the checks that its fault costs.
        const lost = result.checks.filter(
          ({ id, status }) => status !== 'passed' && fast.rubric.some((line) => line.id === id),
        );
        const only =
          sample.edits.length > 0 && lost.length > 0
            ? new Set(lost.flatMap(({ id }) => [id, ...(fast.rubric.find((line) => line.id === id).needs ?? [])]))
            : undefined;
        const plainVerdicts = verdicts(await plain.grade(submission, { only }));
        expect(Object.keys(plainVerdicts)).not.toEqual([]);
        expect(verdicts(result)).toMatchObject(plainVerdicts);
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

for (const name of ['examples/median', 'examples/pantry', 'examples/library-card']) {
  const assignment = loadAssignment(name);
  const graders = [await Grader.create(assignment, runner), await Grader.create(assignment, plainRunner)];

  test.concurrent.each(readSamples(assignment))(
    `in ${name}, $name gets the same verdicts from both paths`,
    FULL,
    async (sample) => {
      const submission = await sample.load();
      const [fast, plain] = await Promise.all(graders.map((grader) => grader.grade(submission)));
      expect(surprises(sample, fast, assignment)).toEqual([]);
      expect(verdicts(fast)).toEqual(verdicts(plain));
    },
  );
}

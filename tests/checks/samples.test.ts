import { beforeAll, describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { readReference } from '../../harness/assignment/reference.ts';
import { readSamples, surprises } from '../../harness/authoring/samples.ts';
import { groupOf } from '../../harness/core/result.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { FULL, verdicts } from '../support/cli.ts';
import { notPassed, sandboxedRunner } from '../support/grading.ts';

const QUICK_STEP = 24;
/** The plain path starts a JVM for every run, so it gets one sample for each thing that the tuned path could get wrong, and one check of each group. */
const ON_THE_PLAIN_PATH = {
  'hilow-sevens': [
    'static-state',
    'bet-prompt-println',
    'exit-on-zero-bet',
    'empty-choice-crashes',
    'own-random',
    'total-not-static',
    'total-does-not-compile',
    'newline-left-behind',
    'seed-ignored',
  ],
  'dice-game': [
    'temp-file-swap',
    'word-bet-crashes',
    'quit-shows-menu-again',
    'save-appends-row',
    'dice-from-the-clock',
  ],
};

const isFirstOfGroup = ({ id }, at, all) => all.findIndex((other) => groupOf(other.id) === groupOf(id)) === at;

const [runner, plainRunner] = [await sandboxedRunner(), await sandboxedRunner({ plain: true })];

for (const name of ['hilow-sevens', 'dice-game']) {
  const assignment = loadAssignment(name);
  const samples = readSamples(assignment);
  const [fast, plain] = [await Grader.create(assignment, runner), await Grader.create(assignment, plainRunner)];

  describe(name, () => {
    test('the reference passes every behaviour check', FULL, async () => {
      const { submission, language } = await readReference(assignment);
      const result = await fast.grade(submission, { language });
      expect(notPassed(result).filter((line) => !/^(methods|comments|flowchart)/.test(line))).toEqual([]);
    });

    const expectItsVerdict = async (sample) => {
      // An endless loop takes the whole time limit in each check, so it gets one check of each group that it fails.
      const few = fast.rubric.filter(
        (line, ...rest) => !sample.fails.includes(groupOf(line.id)) || isFirstOfGroup(line, ...rest),
      );
      const only = sample.name === 'roll-loops-forever' ? new Set(few.map(({ id }) => id)) : undefined;
      const result = await fast.grade(await sample.load(), { only });
      expect(surprises(sample, result, assignment)).toEqual([]);
    };
    const isQuick = (_, index) => index % QUICK_STEP === 0;
    test.each(samples.filter(isQuick))('$name gets its expected verdict', expectItsVerdict);
    test.each(samples.filter((...each) => !isQuick(...each)))(
      '$name gets its expected verdict',
      FULL,
      expectItsVerdict,
    );

    test.each(ON_THE_PLAIN_PATH[name])('%s gets the same verdicts from the plain path', FULL, async (sampleName) => {
      const sample = samples.find((each) => each.name === sampleName);
      const submission = await sample.load();
      const result = await fast.grade(submission);
      // A faulty sample is an edit of a correct one, so only the checks that it loses tell anything new.
      const isLost = ({ id }) => result.checks.some((check) => check.id === id && check.status !== 'passed');
      const telling = fast.rubric.filter((line) => sample.edits.length === 0 || isLost(line)).filter(isFirstOfGroup);
      const only = new Set(telling.flatMap(({ id, needs = [] }) => [id, ...needs]));
      const plainVerdicts = verdicts(await plain.grade(submission, { only }));
      expect(Object.keys(plainVerdicts)).not.toEqual([]);
      expect(verdicts(result)).toMatchObject(plainVerdicts);
    });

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

// In these, the plain path gets one sample of each language.
for (const [name, onThePlainPath] of Object.entries({
  'examples/median': ['wrong'],
  'examples/lucky-dice': ['own-menu'],
  'examples/pantry': ['keeps-what-ran-out', 'skips-the-first-count', 'appends-to-the-file', 'typescript'],
  'examples/library-card': ['one-loan-too-many'],
})) {
  const assignment = loadAssignment(name);
  const samples = readSamples(assignment);

  describe(name, FULL, () => {
    let fast: Grader;
    let plain: Grader;
    beforeAll(async () => {
      [fast, plain] = [await Grader.create(assignment, runner), await Grader.create(assignment, plainRunner)];
    });

    test.each(samples)('$name gets its expected verdict', async (sample) =>
      expect(surprises(sample, await fast.grade(await sample.load()), assignment)).toEqual([]),
    );

    test.each(onThePlainPath)('%s gets the same verdicts from the plain path', async (sampleName) => {
      const submission = await samples.find((each) => each.name === sampleName).load();
      expect(verdicts(await plain.grade(submission))).toEqual(verdicts(await fast.grade(submission)));
    });
  });
}

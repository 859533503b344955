import { expect, test } from 'vitest';
import { Luck } from '../../harness/core/luck.ts';
import { FULL } from '../support/cli.ts';
import { labOf, questionsIn } from './bench.ts';
import { answerTruly, linesOf, makeProgram, randomStyle, referenceStyle } from './generator.ts';
import { LABS, LANGUAGES } from './labs.ts';

const [RUNS, PROBES, MAX_ROUNDS] = [7, 24, 5];

/** Grades so many programs for each lab in each language, answering every question truly. */
async function survey(count, probeCount) {
  const found = { programs: 0, unasked: 0, wrong: [], undecided: [] };
  for (const lab of LABS)
    for (const course of LANGUAGES.keys()) {
      const luck = new Luck(`${lab.name} ${course}`);
      const draw = () => Object.fromEntries(Object.entries(lab.inputs).map(([name, each]) => [name, each(luck)]));
      const [inputs, probes] = [RUNS, probeCount].map((length) => Array.from({ length }, draw));
      const reference = makeProgram(lab, referenceStyle(lab, course));
      const grade = await labOf(reference.program, inputs.map(linesOf), { probes: probes.map(linesOf) });
      for (let made = 0; made < count; made++) {
        const student = makeProgram(lab, randomStyle(lab, course, luck));
        const describe = (what) => `${lab.name} ${course} ${made} ${student.style.fault}: ${what}`;
        const answers = [];
        for (let round = 0; ; round++) {
          const verdicts = await grade(student.program, answers);
          const at = verdicts.findIndex(
            ({ status }, run) => status === (student.isRight(inputs[run]) ? 'failed' : 'passed'),
          );
          const questions = questionsIn(verdicts);
          if (at >= 0)
            found.wrong.push(
              describe(`round ${round} ${verdicts[at].message} ${JSON.stringify(verdicts[at].runs[0].conversation)}`),
            );
          else if (round === MAX_ROUNDS) found.undecided.push(describe(questions[0]?.text));
          else if (verdicts.some(({ status }) => status === 'review')) {
            const truly = (each) => answerTruly(each, student, reference, grade.runGroup.key().quantities);
            answers.push(...questions.map((each) => ({ question: each.id, choice: truly(each) })));
            continue;
          }
          found.unasked += Number(round === 0);
          found.programs++;
          break;
        }
      }
    }
  return found;
}

test('of 2,000 generated programs, no right run fails and no wrong run passes', FULL, async () => {
  const { programs, unasked, wrong, undecided } = await survey(75, PROBES);
  expect({ wrong, undecided }).toEqual({ wrong: [], undecided: [] });
  expect(programs).toBeGreaterThanOrEqual(2000);
  expect(unasked / programs).toBeGreaterThanOrEqual(0.75);
});

test('an assignment with no probes gets no wrong verdict either', async () => {
  expect(await survey(12, 0)).toMatchObject({ wrong: [], undecided: [] });
});

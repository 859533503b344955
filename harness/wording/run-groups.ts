import { MissingTool } from '../core/errors.ts';
import { PASSED, type Verdict } from '../core/verdict.ts';
import { Asker } from './asker.ts';
import { examine } from './examination.ts';
import type { Examinee, RunGroup, WordedCase } from './run-group.ts';

/** An assignment's recorded runs. They are read only if some check needs them. */
export class RunGroups<Subject extends Examinee = Examinee> {
  readonly #make: () => RunGroup<Subject>[];
  #all: RunGroup<Subject>[] | undefined;

  constructor(make: () => RunGroup<Subject>[]) {
    this.#make = make;
  }

  get all(): RunGroup<Subject>[] {
    this.#all ??= this.#make();
    return this.#all;
  }

  async judgeExactly(subject: Subject, id: string): Promise<Verdict> {
    const runGroup = this.#of(id) as RunGroup<Subject>;
    return (
      await runGroup.play(
        subject,
        runGroup.cases.findIndex((each) => each.id === id),
      )
    ).exact as Verdict;
  }

  #of(id: string): RunGroup<Subject> | undefined {
    return this.all.find(({ cases }) => cases.some((each) => each.id === id));
  }

  /** A step of an example that never prints is in no run group, and what a student prints there is free. */
  async judge(subject: Subject, id: string): Promise<Verdict> {
    const runGroup = this.#of(id);
    if (!runGroup) return PASSED;
    const at = runGroup.cases.findIndex((each) => each.id === id);
    const { comparison, isHidden } = runGroup.cases[at] as WordedCase<Subject>;
    const verdicts = subject.once(`wording of ${runGroup.name} ${comparison.tolerance} ${comparison.wording}`, () =>
      examine({ runGroup, subject, comparison, asker: new Asker(runGroup.name, subject.answers) }),
    );
    return (await withoutHiddenRuns(verdicts, !isHidden && runGroup.cases.some((each) => each.isHidden)))[
      at
    ] as Verdict;
  }
}

/** The grader's own failure may quote a hidden run. That run's check still reports it. */
export function withoutHiddenRuns<Found>(work: Promise<Found>, mayTell: boolean): Promise<Found> {
  return work.catch((error) => {
    throw mayTell && !(error instanceof MissingTool)
      ? new Error('it could not make all the runs that this one is read with.')
      : error;
  });
}

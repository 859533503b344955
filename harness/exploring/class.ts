/** Finds inputs on which programs with full marks differ from the solution. */
import pLimit from 'p-limit';
import { type Answer, Answers } from '../core/answers.ts';
import { kept } from '../core/remember.ts';
import type { CheckResult } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { type Examiner, withExaminer } from './drafts.ts';
import { bugsOf, type Caution, cautionsOf, type Exploration } from './explore.ts';
import { type ExploreJob, type Field, forEachField, type Skipped } from './fields.ts';
import { choose } from './search/choose.ts';
import { mostVaried } from './search/cover.ts';
import { sizeOf } from './search/search.ts';
import { shrink } from './search/shrink.ts';
import { vet } from './search/vet.ts';
import { inputKey, type Surface, type TriedInput } from './surface.ts';

const MOST_INPUTS = 80;
const MOST_DOUBTFUL = 20;
const MAX_FINDINGS = 24;
const SHRINKING_TRIES = 48;
const CANDIDATES_AT_ONCE = 8;

export interface Classmate {
  id: string;
  load(): Submission;
}

export interface Divergence {
  surface: Surface;
  entry: string;
  attempt: TriedInput;
  /** Each student who differs, with the verdict that such a check would give. */
  students: Map<string, CheckResult>;
  cautions: Caution[];
  /** Nothing shows that the handout allows it. */
  isInDoubt: boolean;
}

export interface ClassExploration {
  findings: Divergence[];
  bugs: (Exploration['bugs'][number] & { surface: Surface })[];
  /** The students of whom some run could not be judged. */
  undecided: Set<string>;
  /** Those who differ too, and came after the last finding that there is room for. */
  unlisted: Set<string>;
  /** Whether any program was run at all. */
  hasTried: boolean;
  skipped: Skipped[];
}

export async function exploreClass(
  job: ExploreJob,
  classmates: Classmate[],
  answers: Answer[],
): Promise<ClassExploration> {
  const found: Omit<ClassExploration, 'skipped'> = {
    findings: [],
    bugs: [],
    undecided: new Set(),
    unlisted: new Set(),
    hasTried: false,
  };
  if (classmates.length === 0) return { ...found, hasTried: true, skipped: [] };
  const skipped = await forEachField(job, async (field) => {
    const { surface } = field.search;
    found.hasTried = true;
    found.findings.push(...(await new Inquiry(job, field, answers, found).findAmong(classmates)));
    found.bugs.push(...(await bugsOf(field.search)).map((bug) => ({ ...bug, surface })));
  });
  found.findings.sort((one, other) => other.students.size - one.students.size);
  return { ...found, skipped };
}

/** The search for divergences on one surface. */
class Inquiry {
  readonly #job: ExploreJob;
  readonly #field: Field;
  readonly #answers: Answer[];
  readonly #found: Pick<ClassExploration, 'undecided' | 'unlisted'>;

  constructor(
    job: ExploreJob,
    field: Field,
    answers: Answer[],
    found: Pick<ClassExploration, 'undecided' | 'unlisted'>,
  ) {
    [this.#job, this.#field, this.#answers, this.#found] = [job, field, answers, found];
  }

  async findAmong(classmates: Classmate[]): Promise<Divergence[]> {
    const { search } = this.#field;
    const { surface, solution, doubts } = search;
    const inputs = await this.#inputs();
    this.#job.tell(`Trying ${inputs.length} inputs on ${classmates.length} programs…`);
    const failures = await this.#failuresOf(classmates, inputs, {
      advance: this.#job.progress(classmates.length),
    });
    const suspects = classmates.filter(({ id }) => failures.get(id)?.size);
    const groups = new Map<string, Classmate[]>();
    for (const each of suspects)
      kept(groups, [...(failures.get(each.id)?.keys() ?? [])].map(inputKey).join(), () => []).push(each);

    if (suspects.length > 0) this.#job.tell('Making the inputs that they fail as small as they can be…');
    const rank = (attempt: TriedInput): number => 1000 * doubts.open(attempt).length + sizeOf(attempt);
    const failedBy = ({ id }: Classmate): TriedInput[] =>
      [...(failures.get(id)?.keys() ?? [])].sort((one, other) => rank(one) - rank(other));
    const isInDoubt = (attempt: TriedInput): boolean => doubts.open(attempt).length > 0;
    const leaders = [...groups.values()]
      .map(([leader, ...others]) => ({
        leader: leader as Classmate,
        size: others.length,
        isDoubted: failedBy(leader as Classmate).every(isInDoubt),
      }))
      .sort((one, other) => Number(one.isDoubted) - Number(other.isDoubted) || other.size - one.size);
    const findings: Divergence[] = [];
    const isListed = ({ id }: Classmate): boolean => findings.some(({ students }) => students.has(id));
    for (const { leader } of leaders) {
      const attempt =
        findings.length < MAX_FINDINGS && !isListed(leader) && (await this.#smallestFailed(leader, failedBy(leader)));
      if (!attempt) continue;
      const verdicts = await this.#failuresOf(suspects, [attempt], { needsVerdicts: true });
      const students = new Map(
        [...verdicts].flatMap(([id, failed]) =>
          [...failed.values()].map((check) => [id, check as CheckResult] as const),
        ),
      );
      if (students.size > 0)
        findings.push({
          surface,
          entry: solution.spec.entry,
          attempt,
          students,
          cautions: cautionsOf(search, attempt),
          isInDoubt: isInDoubt(attempt),
        });
    }
    for (const { id } of findings.length < MAX_FINDINGS ? [] : suspects.filter((each) => !isListed(each)))
      this.#found.unlisted.add(id);
    return findings;
  }

  /** Nothing, where the grader would fail none of the smallest that differ. */
  async #smallestFailed(classmate: Classmate, differing: TriedInput[]): Promise<TriedInput | undefined> {
    const { search, watched } = this.#field;
    const start = await this.#firstFailed(classmate, differing.slice(0, CANDIDATES_AT_ONCE), true);
    if (!start) return undefined;
    const small = await shrink(
      search,
      start,
      (candidates) => this.#firstFailed(classmate, candidates, false),
      SHRINKING_TRIES,
      CANDIDATES_AT_ONCE,
    );
    await vet(search, [small], watched);
    return (!small.outcome.trouble && (await this.#firstFailed(classmate, [small], true))) || start;
  }

  /** Those that exploring the solution would keep, more that are as varied as can be, and some that are in doubt. */
  async #inputs(): Promise<TriedInput[]> {
    const { search, isFair, watched } = this.#field;
    this.#job.tell('Planting faults in your solution, and choosing the inputs to try…');
    const { chosen } = await choose(search, { ...this.#job, most: MOST_INPUTS / 2, isFair, watched });
    const vetted = chosen.map(({ attempt }) => attempt);
    const doubtful = search.sound.filter(
      (attempt) => search.doubts.open(attempt).length === 1 && !search.doubts.open(attempt)[0]?.isFirm,
    );
    const more = [
      ...mostVaried(
        search,
        search.allowed.filter((attempt) => !vetted.includes(attempt)),
        MOST_INPUTS - vetted.length,
      ),
      ...mostVaried(search, doubtful, MOST_DOUBTFUL),
    ];
    await vet(search, more, watched);
    const fair = await Promise.all(more.map(this.#field.isFair));
    return [...vetted, ...more.filter((_, at) => fair[at])];
  }

  async #firstFailed(
    classmate: Classmate,
    candidates: TriedInput[],
    needsVerdicts: boolean,
  ): Promise<TriedInput | undefined> {
    const fair = await Promise.all(candidates.map(this.#field.isFair));
    const some = candidates.filter((_, at) => fair[at]);
    const failed =
      some.length > 0 ? (await this.#failuresOf([classmate], some, { needsVerdicts })).get(classmate.id) : undefined;
    return some.find((attempt) => failed?.has(attempt));
  }

  /** Calls are many and cheap in one file, so each is graded by itself only with `needsVerdicts`. */
  async #failuresOf(
    classmates: Classmate[],
    attempts: TriedInput[],
    { advance, needsVerdicts }: { advance?: () => void; needsVerdicts?: boolean },
  ): Promise<Map<string, Map<TriedInput, CheckResult | undefined>>> {
    const { surface, solution } = this.#field.search;
    const { jobs, assignment } = this.#job;
    const isScreened =
      surface.kind === 'call' &&
      !needsVerdicts &&
      attempts.every(({ outcome }) => outcome.steps?.every(({ console }) => console === undefined));
    const failuresOf = async (
      { id, load }: Classmate,
      examine?: Examiner,
    ): Promise<[string, Map<TriedInput, CheckResult | undefined>]> => {
      if (!examine)
        return [id, new Map((await this.#differing(load(), attempts)).map((attempt) => [attempt, undefined]))];
      const checks = [
        ...(await examine(load(), attempts, {
          answers: new Answers([...(assignment.definition.answers ?? []), ...this.#answers]),
        })),
      ];
      if (checks.some(([, { status }]) => status === 'review' || status === 'error')) this.#found.undecided.add(id);
      return [id, new Map(checks.filter(([, { status }]) => status === 'failed'))];
    };
    const all = async (examine?: Examiner): Promise<Map<string, Map<TriedInput, CheckResult | undefined>>> =>
      new Map(await pLimit(jobs).map(classmates, (classmate) => failuresOf(classmate, examine).finally(advance)));
    return isScreened ? all() : withExaminer(this.#job, { surface, entry: solution.spec.entry }, attempts, all);
  }

  async #differing(submission: Submission, attempts: TriedInput[]): Promise<TriedInput[]> {
    const { surface, solution } = this.#field.search;
    const spec = { ...solution.spec, limits: this.#job.assignment.spec.limits };
    const program = await this.#job.runner.prepare(solution.language, submission, spec, false);
    try {
      const differing: TriedInput[] = [];
      let at = 0;
      for await (const outcome of surface.replay(program, attempts)) {
        const attempt = attempts[at++] as TriedInput;
        if (!surface.isAlike(attempt.outcome, outcome)) differing.push(attempt);
      }
      return differing;
    } finally {
      await program.close();
    }
  }
}

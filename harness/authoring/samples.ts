import { dirname, relative, resolve } from 'node:path';
import * as z from 'zod';
import type { Assignment } from '../assignment/load.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { sourceTextOf } from '../core/notebook.ts';
import { type CheckResult, groupOf, type Result } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { parseYaml } from '../core/yaml-file.ts';
import { readSubmission } from '../intake/read-submission.ts';

const ids = z.array(z.string()).default([]);

const sampleSchema = z.strictObject({
  name: z.string(),
  about: z.string().optional(),
  path: z.string(),
  /** Each `find` must occur exactly once, so that the sample is the program at `path` with just this fault. */
  edits: z.array(z.strictObject({ find: z.string().min(1), replace: z.string() })).default([]),
  fails: ids,
  reviews: ids,
  atMost: z.number().optional(),
  /** Text that a message, a hint or a note must hold. */
  says: z.string().optional(),
  /** It is the solution that `verify` makes small faults in. */
  mutate: z.boolean().optional(),
});

const fileSchema = z.strictObject({ format: z.literal(1), ignoring: ids, samples: z.array(sampleSchema) });

export interface Sample extends z.infer<typeof sampleSchema> {
  ignoring: string[];
  load(): Promise<Submission>;
}

export function readSamples({ definition, resolve: resolvePath }: Assignment): Sample[] {
  const known = definition.checks.flatMap(({ id }) => [id, groupOf(id)]).concat('penalty');
  // The members of a group of tests or cases are not known until it is loaded.
  const isInGroup = (id: string): boolean =>
    definition.checks.some((check) => 'weights' in kindOfCheck(check).fields && id.startsWith(check.id));
  return (definition.samples ?? []).flatMap((listed) => {
    const file = relative('.', resolvePath(listed));
    const { value, problem } = parseYaml(file, readText(file), fileSchema);
    return value.samples.map((sample, index): Sample => {
      const complain = (field: string, message: string): never => {
        throw new GradewrightError(problem(['samples', index, field], message));
      };
      for (const field of ['fails', 'reviews'] as const) {
        for (const id of sample[field])
          if (!known.includes(id) && !isInGroup(id)) complain(field, `there is no check or group "${id}".`);
      }
      const load = async (): Promise<Submission> => {
        const submission = await readSubmission(resolve(dirname(file), sample.path));
        for (const { find, replace } of sample.edits) {
          const places = submission.files.flatMap((each) =>
            sourceTextOf(each)
              .split(find)
              .slice(1)
              .map(() => each),
          );
          const [target] = places;
          if (!target || places.length > 1)
            return complain('edits', `${JSON.stringify(find)} occurs ${places.length} times, and must occur once.`);
          target.bytes = Buffer.from(sourceTextOf(target).replace(find, () => replace));
        }
        return submission;
      };
      return { ...sample, ignoring: value.ignoring, load };
    });
  });
}

/** How a result departs from the verdict that its sample expects. */
export function surprises(sample: Sample, result: Result, { definition }: Assignment): string[] {
  const among = (list: string[], { id }: CheckResult): boolean => list.includes(id) || list.includes(groupOf(id));
  const manual = definition.checks.flatMap((check) => (kindOfCheck(check).judges === 'paperwork' ? [check.id] : []));
  const isExpected = (check: CheckResult): boolean => {
    if (check.status === 'passed' || check.status === 'skipped') return true;
    if (check.status === 'error') return false;
    return among(
      [...sample.ignoring, ...(check.status === 'failed' ? sample.fails : [...sample.reviews, ...manual])],
      check,
    );
  };
  const missing = (list: string[], statuses: string[], verb: string): string[] =>
    list
      .filter((id) => !result.checks.some((check) => among([id], check) && statuses.includes(check.status)))
      .map((id) => `${id} should ${verb}, and does not.`);
  const wording = [...result.notes, ...result.checks.flatMap(({ message, hint = '' }) => [message, hint])].join('\n');
  return [
    ...result.checks
      .filter((check) => !isExpected(check))
      .map(({ id, status, message }) => `${id} is ${status}: ${message.split('\n')[0]}`),
    ...missing(sample.fails, ['failed', 'skipped'], 'fail'),
    ...missing(sample.reviews, ['review'], 'go to review'),
    ...(sample.atMost !== undefined && result.score > sample.atMost
      ? [`It scores ${result.score}, and should score at most ${sample.atMost}.`]
      : []),
    ...(sample.says && !wording.includes(sample.says) ? [`The feedback should say "${sample.says}".`] : []),
  ];
}

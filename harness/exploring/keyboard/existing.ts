import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { Assignment } from '../../assignment/load.ts';
import { inputsOf } from '../../checks/conversation.ts';
import type { CommonFields } from '../../checks/fields.ts';
import { comparisonFor } from '../../checks/kind.ts';
import { kindOfCheck } from '../../checks/registry.ts';
import { readGolden, type TranscriptHeader } from '../../checks/transcript/file.ts';
import type { Comparison } from '../../matching/comparison.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { isExplored } from '../names.ts';
import { type Input, Unexplorable } from '../surface.ts';

const MAX_RECORDED = 40;
const MAX_RECORDED_LINES = 200;

/** What the checks that an assignment has already say about new ones for the same program. */
export interface KeyboardChecks {
  recorded: Input[];
  /** Those of checks that exploring added. They show what is covered, and nothing of what the handout allows. */
  earlier: Input[];
  /** The rules of the first check, which the new ones take over. */
  own: Pick<CommonFields, 'compare' | 'whitespace'> & { freeAfter?: string };
  comparison: Comparison;
  /** The first visible transcript, whose arguments and files the new ones get. */
  file?: string;
  header?: TranscriptHeader;
  before?: FileContents;
  folder: string;
}

export function keyboardChecks(assignment: Assignment, entry: string): KeyboardChecks {
  const { definition, resolve, spec } = assignment;
  const checks = definition.checks
    .filter((check) => check.kind === 'cases' || (check.kind === 'transcript' && existsSync(resolve(check.transcript))))
    .filter((check) => (check.entry ?? spec.entry) === entry);
  const model = checks.find((check) => !isExplored(check.id) && comparisonFor(check, assignment).output !== 'included');
  if (assignment.comparison.output === 'included' || (!model && checks.some(({ id }) => !isExplored(id))))
    throw new Unexplorable(
      'Its checks use `output: included`, and only you know which part of an answer students must print.',
    );
  if (!model && definition.checks.some((check) => check.kind === 'scenario' && (check.entry ?? spec.entry) === entry))
    throw new Unexplorable(
      'Only scenarios play it, so students may word it as they like. Record one run with `grade record --new` first, if they may not.',
    );
  const own = {
    freeAfter: checks.flatMap((check) => (check.kind === 'transcript' && check.freeAfter) || [])[0],
    whitespace: model?.whitespace,
    compare: model?.kind === 'cases' ? { ...model.compare, input: 'batch' as const } : model?.compare,
  };
  const path = checks.flatMap((check) => (check.kind === 'transcript' && !check.hidden ? check.transcript : []))[0];
  const golden = path === undefined ? undefined : readGolden(resolve(path));
  const inputsOfAll = (some: typeof checks): Input[] =>
    some
      .flatMap((check): Input[] => {
        if (check.kind !== 'transcript')
          return (kindOfCheck(check).recording?.worded(check, assignment) ?? []).map(({ recorded }) => ({
            lines: recorded.given,
            closes: true,
          }));
        const { header, conversation } = readGolden(resolve(check.transcript));
        const isAlike =
          JSON.stringify([header.args, header.before]) === JSON.stringify([golden?.header.args, golden?.header.before]);
        return isAlike ? [{ lines: inputsOf(conversation), closes: header.endOfInput }] : [];
      })
      .filter(({ lines }) => lines.length <= MAX_RECORDED_LINES);
  return {
    recorded: inputsOfAll(checks.filter(({ id }) => !isExplored(id))).slice(0, MAX_RECORDED),
    earlier: inputsOfAll(checks.filter(({ id }) => isExplored(id))),
    own,
    comparison: comparisonFor(own, assignment),
    file: path && resolve(path),
    header: golden?.header,
    before: golden?.before,
    folder: path === undefined ? 'transcripts' : posix.dirname(path),
  };
}

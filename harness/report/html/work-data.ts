/** What the pages show of one student's work. */
import { type CheckResult, type Difference, failureKey } from '../../core/result.ts';
import { highlight } from '../highlight.ts';
import type { Attachments } from './attachments.ts';
import type { MarkedWork } from './graded-work.ts';
import { clip } from './markup.ts';
import { MAX_RUNS_SHOWN, type ShownCheck, type ShownDifference, type WorkData } from './page-data.ts';
import { urlOf } from './report-files.ts';
import { shownRun } from './shown-run.ts';
import { sourceListing } from './source-listing.ts';

const MAX_CONTEXT_LINES = 12;
const MAX_SOURCE_LINES = 30;
const MAX_LINE_CHARACTERS = 400;
const MAX_MESSAGE_CHARACTERS = 4000;

export function workData(work: MarkedWork, attachments: Attachments): WorkData {
  const { fingerprint, student, section, submission, unmarked } = work;
  const firstWithCause = new Map<string, string>();
  const checks = unmarked.checks.map((check) => {
    const cause = check.status !== 'passed' && check.message !== '' ? failureKey(check) : check.id;
    const sameAs = firstWithCause.get(cause);
    firstWithCause.set(cause, sameAs ?? check.id);
    return { ...shownCheck(check), sameAs };
  });
  const cited = new Set(checks.flatMap(({ runs = [] }) => runs.slice(0, MAX_RUNS_SHOWN)));
  // How each run ended says whether the work could be run at all.
  const runs = unmarked.runs.map((run, at) =>
    shownRun(cited.has(at) ? run : { title: '', conversation: [], ending: run.ending, exitStatus: run.exitStatus }),
  );
  const problem = unmarked.problem && clip(unmarked.problem, MAX_MESSAGE_CHARACTERS);
  return {
    ...{ kind: 'student', fingerprint, student, section, submissionName: submission.name },
    result: { ...unmarked, checks, runs, problem, answered: undefined },
    attachments: [...attachments].map(([path, copy]) => [path, urlOf(copy.path)]),
    listing: sourceListing(submission, unmarked.fix),
  };
}

export function shownDifference(difference: Difference): ShownDifference {
  const before = difference.before.slice(-MAX_CONTEXT_LINES).map((line) => clip(line, MAX_LINE_CHARACTERS));
  return { file: difference.file, before, ...highlight(difference) };
}

function shownCheck({ difference, message, source, ...check }: CheckResult): ShownCheck {
  return {
    ...check,
    message: clip(message, MAX_MESSAGE_CHARACTERS),
    contrast: difference && shownDifference(difference),
    source: source
      ?.slice(0, MAX_SOURCE_LINES)
      .map((line) => ({ ...line, text: clip(line.text.trim(), MAX_LINE_CHARACTERS) })),
  };
}

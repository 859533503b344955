import { relative } from 'node:path';
import { createInterface } from 'node:readline';
import { createPatch } from 'diff';
import { type Assignment, loadAssignment } from '../assignment/load.ts';
import { captureGolden, type NewCheck } from '../authoring/capture.ts';
import { drawsKept, isOutOfDate, orphansOf, recordRepeatedly, VARIES, warningsOf } from '../authoring/goldens.ts';
import { withReference } from '../authoring/with-reference.ts';
import { answerlessChecks, answersTaken, lacksProbes, NO_PROBES } from '../authoring/wording.ts';
import { drawsInWords, usesChance } from '../chance/kept.ts';
import { writeAtomically } from '../core/files.ts';
import { plural } from '../core/printable.ts';
import { chosenAssignment, chosenAssignments } from './chosen-assignments.ts';
import { keepAnswers } from './keep-answers.ts';
import { keepProbes } from './keep-probes.ts';
import { say, tell, warn } from './terminal.ts';

const DEFAULT_POINTS = 10;

interface Options {
  assignment?: string;
  accept?: boolean;
  answers?: string;
  new?: string;
  points?: number;
  plant?: string[];
  restart?: number;
  hidden?: boolean;
  entry?: string;
  arg?: string[];
}

export async function record({
  assignment,
  accept = false,
  answers,
  new: id,
  points = DEFAULT_POINTS,
  plant = [],
  restart: restarts = 0,
  hidden,
  entry,
  arg: args = [],
}: Options): Promise<number> {
  if (answers !== undefined) {
    const chosen = chosenAssignment(assignment);
    say(`Copied ${plural(keepAnswers(chosen, answers), 'answer')} into ${relative('.', chosen.file)}.`);
    return 0;
  }
  if (id !== undefined)
    return capture(chosenAssignment(assignment), { id, points, plant, hidden, entry, args, restarts });
  let status = 0;
  for (const each of chosenAssignments(assignment)) status = Math.max(status, await refresh(each, accept));
  return status;
}

/** Returns 1 if any golden is still stale afterwards. */
async function refresh(assignment: Assignment, accept: boolean): Promise<number> {
  const { files, varying } = await withReference(assignment, (reference) => recordRepeatedly(assignment, reference));
  const stale = files.filter(isOutOfDate);
  for (const { path, current = '', recorded, isFixed } of stale) {
    if (typeof current !== 'string' || typeof recorded !== 'string')
      say(`${relative('.', path)} is not text, and its bytes differ.`);
    else
      say(createPatch(relative('.', path), current, recorded, 'golden', 'reference').split('\n').slice(2).join('\n'));
    if (isFixed)
      say(
        `${relative('.', path)} comes from the handout, so it is never rewritten. Change the reference to match it.\n`,
      );
    else if (accept) writeAtomically(path, recorded);
  }
  for (const orphan of orphansOf(assignment))
    say(`Orphan: no check uses ${relative('.', orphan)}. Add one, or delete the file.`);
  const isFresh = stale.length === 0 || (accept && stale.every(({ isFixed }) => !isFixed));
  if (isFresh && accept) await keepProbes(assignment);
  else if (isFresh && lacksProbes(assignment)) say(NO_PROBES);
  const answerless = isFresh ? answerlessChecks(assignment) : [];
  const drawn = drawsKept(files);
  if (drawn.length > 0) say("These are your solution's draws:", ...drawn.map((line) => `  ${line}`));
  const taken = answersTaken(assignment);
  if (taken.length > 0)
    say('These are taken for the answers, and the rest for wording:', ...taken.map((line) => `  ${line}`));
  warn([...varying.map((path) => `${relative('.', path)} ${VARIES}`), ...warningsOf(assignment)]);
  const changed = stale.filter(({ isFixed }) => !isFixed).length;
  if (stale.length === 0) say(`${assignment.name}: the goldens are up to date (${plural(files.length, 'file')}).`);
  else if (changed > 0)
    say(
      `${assignment.name}: ${plural(changed, 'file')} ${accept ? 'written.' : 'would change. Add --accept to write them.'}`,
    );
  for (const problem of answerless) say(`✗ ${problem}`);
  return isFresh && answerless.length === 0 ? 0 : 1;
}

async function capture(assignment: Assignment, check: NewCheck): Promise<number> {
  const keyboard = createInterface({ input: process.stdin, terminal: false });
  const lines = keyboard[Symbol.asyncIterator]();
  let starts = 0;
  try {
    const captured = await captureGolden(assignment, check, async (output, { sessions }) => {
      if (starts === 0) tell('Recording. Play the program to its end, or press Ctrl-C to keep nothing.\n');
      for (const ended of sessions.slice(Math.max(0, starts - 1), -1)) {
        say(ended.at(-1)?.output ?? '');
        tell('Starting it again, with its files kept.\n');
      }
      starts = sessions.length;
      process.stdout.write(output);
      const { value } = await lines.next();
      if (!process.stdin.isTTY) say(value ?? '');
      return value ?? null;
    });
    const { lastOutput, chance, unchecked, written, warnings } = captured;
    say(
      lastOutput,
      ...(usesChance(chance) ? [`Your solution drew ${drawsInWords(chance)}.`] : []),
      ...unchecked.map(
        (name) => `${name} is not compared, so students may choose its format. To check saving, record with --restart.`,
      ),
      `Added the check ${check.id}, worth ${plural(check.points, 'point')}. Wrote:`,
      ...written.map((path) => `  ${relative('.', path)}`),
    );
    warn(warnings);
    const grown = loadAssignment(assignment.file);
    if (lacksProbes(grown)) await keepProbes(grown);
    return 0;
  } finally {
    keyboard.close();
  }
}

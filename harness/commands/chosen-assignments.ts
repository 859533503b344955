import { relative } from 'node:path';
import { nearbyAssignment } from '../assignment/infer.ts';
import { type Assignment, builtInNames, loadAssignment } from '../assignment/load.ts';
import { GradewrightError } from '../core/errors.ts';

/** The assignment that is named, or else that of the folder that the user is in, or else every built-in one. */
export function chosenAssignments(named: string | undefined): Assignment[] {
  const nearby = nearbyAssignment();
  const chosen = named ?? (nearby && relative('.', nearby));
  return (chosen === undefined ? builtInNames() : [chosen]).map((name) => loadAssignment(name));
}

export function chosenAssignment(named: string | undefined): Assignment {
  const [first, ...others] = chosenAssignments(named);
  if (first && others.length === 0) return first;
  throw new GradewrightError(
    `Name the assignment with -a: ${builtInNames().join(', ')}, or the path of an assignment file.`,
  );
}

import { afterAll } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { addressOf } from '../../harness/core/result.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { Runner } from '../../harness/languages/runner.ts';
import { probeSandbox } from '../../harness/sandbox/bubblewrap.ts';
import '../../harness/wiring.ts';
import { folderOf } from './zips.ts';

/** A runner in the real sandbox, for all of a test file. With no sandbox, the file fails. */
export async function sandboxedRunner(options = {}) {
  const probe = await probeSandbox();
  if (!('sandbox' in probe)) throw new Error(`These tests need the sandbox: ${probe.missing}.`);
  const runner = new Runner({ sandbox: probe.sandbox, ...options });
  afterAll(() => runner.close());
  return runner;
}

export function submissionOf(files: Record<string, string | Uint8Array>) {
  return {
    name: 'work',
    notes: [],
    files: Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) })),
  };
}

/** Grades files held in memory. Name some checks to run only those. */
export async function graderFor(assignment: string, runner: Runner) {
  const grader = await Grader.create(loadAssignment(assignment), runner);
  return (files, ...only: string[]) =>
    grader.grade(submissionOf(files), { only: only.length > 0 ? new Set(only) : undefined });
}

export function notPassed({ checks }) {
  return checks
    .filter(({ status }) => status !== 'passed')
    .map(({ id, status, message }) => `${id} ${status}: ${message}`);
}

/** An assignment folder for a program named `lab`, from the YAML of its checks and any other files. */
export function labOf(language: string, yaml: string, files = {}, atEnd = undefined) {
  const assignment = `format: 1\nname: lab\nentry: lab\nlanguage: ${language}\n${yaml}`;
  return folderOf({ 'assignment.yaml': assignment, ...files }, atEnd);
}

/** An assignment whose one check is a transcript with this console. */
export function transcriptLab(language: string, console: string, more = '') {
  return labOf(language, `${more}\nchecks: [{ id: a, points: 1, transcript: a.transcript }]`, {
    'a.transcript': `format: 1\n---\n${console}`,
  });
}

export function javaLab(body: string, members = '') {
  return {
    'lab.java': `import java.util.*;\npublic class lab { ${members}\npublic static void main(String[] args) throws Exception { ${body} } }`,
  };
}

/** One check's message, hint and lines, as one text. */
export function saidOf({ checks }, id: string) {
  const { message, hint = '', source = [] } = checks.find((check) => check.id === id);
  return [message, hint, ...source.map((line) => `${addressOf(line)} ${line.text.trim()}`)].join('\n');
}

import { expect, test } from 'vitest';
import { forStudent } from '../../harness/report/student-view.ts';
import { renderText } from '../../harness/report/text.ts';
import { verdicts } from '../support/cli.ts';
import { graderFor, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const ASSIGNMENT = `format: 1
name: lab
language: java
entry: Lab
penalties: { package: 3 }
methods: { one: { returns: int } }
checks:
  - { id: right, points: 5, method: one, calls: [{ returns: 1 }] }
  - { id: wrong, points: 2, method: one, calls: [{ returns: 4242 }], hidden: true, hint: Secret advice. }
  - { id: after-wrong, points: 1, needs: [wrong], hidden: true, method: one, calls: [{ returns: 1 }] }
  - { id: broken, points: 4, scenario: "checks.ts#broken" }
  - { id: after-broken, points: 1, needs: [broken], method: one, calls: [{ returns: 1 }] }
  - { id: partly, points: 4, scenario: "checks.ts#partly" }
  - { id: remembers, points: 2, scenario: "checks.ts#remembers" }
`;
const MODULE = `import { JavaRandom, type Scenario } from 'gradewright';
export async function broken(): Promise<void> { throw new Error('a bug'); }
export async function partly(t: Scenario): Promise<void> { t.fail('Only ' + (new JavaRandom(33).nextInt(6) + 1), { credit: 0.25 }); }
export async function remembers(t: Scenario): Promise<void> {
  const first = await t.start({ files: { 'note.txt': 'old' } });
  first.plant({ 'extra.txt': 'planted' });
  await first.answer({ note: /note/i }, { note: 'new' });
  const second = await first.restart();
  if (!second.screen.startsWith('new') || second.files()['extra.txt'] !== 'planted') second.fail('It forgot.');
}`;
const LAB = `package p; import java.nio.file.*;
public class Lab {
  static int one() { return 1; }
  public static void main(String[] args) throws Exception {
    System.out.print(Files.readString(Path.of("note.txt")) + "\\nYour note? ");
    Files.writeString(Path.of("note.txt"), new java.util.Scanner(System.in).nextLine());
  }
}`;
const runner = await sandboxedRunner();

test('dependencies, errors, part credit, penalties and hidden checks', async () => {
  const result = await (await graderFor(folderOf({ 'assignment.yaml': ASSIGNMENT, 'checks.ts': MODULE }), runner))({
    'Lab.java': LAB,
  });
  expect(verdicts(result)).toEqual({
    right: 'passed 5',
    wrong: 'failed 0',
    'after-wrong': 'skipped 0',
    broken: 'error 0',
    'after-broken': 'error 0',
    partly: 'failed 1',
    remembers: 'passed 2',
    'penalty.package': 'failed -3',
  });
  expect(result).toMatchObject({ score: 5, maxScore: 19, pending: 5 });
  const text = (shown) => renderText(shown, { title: 'Lab', colour: false });
  expect(text(result)).toMatch(/4242[\s\S]*Secret advice[\s\S]*Only 4/);
  expect(text(forStudent(result))).not.toMatch(/4242|Secret/);
});

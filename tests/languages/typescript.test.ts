import { expect, test } from 'vitest';
import { graderFor, sandboxedRunner, transcriptLab } from '../support/grading.ts';

const runner = await sandboxedRunner();

test.each([
  ['a function in a namespace', 'namespace M { export const five = () => 5; }\nconsole.log(M.five());', 'review'],
  ['all its code in a namespace', 'export namespace A.B {\n  console.log(5);\n}', 'review'],
  ['a decorator', 'function d(..._: any[]) {}\n@d\nclass A {}\nconsole.log(5);', 'review'],
  [
    'only types in a namespace',
    'namespace M {\n  // Sizes\n  export type N = number;\n}\nconsole.log(5 as M.N);',
    'passed',
  ],
  ['a declared namespace', 'declare namespace M { function f(): void; }\nconsole.log(5);', 'passed'],
  [
    'the word in a string and a comment',
    '// namespace M { a }\nconst s = "namespace N { b }";\nconsole.log(5);',
    'passed',
  ],
  ['a fault, and an @ in a string', 'JSON.parse(" @me");', 'failed'],
])('a TypeScript program with %s', async (_name, source, status) => {
  const gradeFiles = await graderFor(transcriptLab('typescript', '5\n'), runner);
  expect((await gradeFiles({ 'lab.ts': source })).checks).toMatchObject([{ status }]);
});

import { expect, test } from 'vitest';
import { stripTypes } from '../../harness/modules/strip-types.ts';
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
  [
    'a bare yield',
    'function* show(): Generator<undefined, void, string> { console.log(Number(yield)); }\nconst game = show();\ngame.next();\ngame.next("5");',
    'passed',
  ],
  ['a fault, and an @ in a string', 'JSON.parse(" @me");', 'failed'],
])('a TypeScript program with %s', async (_name, source, status) => {
  const gradeFiles = await graderFor(transcriptLab('typescript', '5\n'), runner);
  expect((await gradeFiles({ 'lab.ts': source })).checks).toMatchObject([{ status }]);
});

test('JavaScript that Node runs is not refused by the tool that drops types', async () => {
  const gradeFiles = await graderFor(transcriptLab('javascript', '5\n'), runner);
  const source =
    'function* show() { console.log(Number(yield)); }\nconst game = show();\ngame.next();\ngame.next("5");';
  expect((await gradeFiles({ 'lab.js': source })).checks).toMatchObject([{ status: 'passed' }]);
});

test.each([
  '[yield, yield]',
  '{ a: yield, b: (yield /* next */) }',
  '(yield) ? yield : yield',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: It is a student's code.
  '`(yield) ${yield}`',
  '["f(yield)", /(yield)/.source, { yield: 1 }.yield, yield]',
  '[1].map((n) => n).concat(yield)',
])('TypeScript with %s does what the same JavaScript does', (expression) => {
  const steps = (code: string) => {
    const game = new Function(`${code}; return play();`)();
    return [1, 2, 3, 4].map((sent) => game.next(sent));
  };
  const body = `{ return ${expression}; }`;
  expect(steps(stripTypes('lab.ts', `function* play(): any ${body}`))).toEqual(steps(`function* play() ${body}`));
});

test.each(['f(1 +);', 'f(yield *);', 'f(yield));'])('after a bare yield, %s is refused at its own line', (fault) => {
  expect(() => stripTypes('lab.ts', `function* play(): any {\n  f(yield);\n  ${fault}\n}`)).toThrow(/\(3:\d+\)$/);
});

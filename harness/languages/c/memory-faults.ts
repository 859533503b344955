/** Builds a program to be watched for memory faults, and puts what a sanitizer finds into a beginner's words. */
import { readText } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import { kept } from '../../core/remember.ts';
import type { SourceLine } from '../../core/result.ts';
import { runBuild } from '../../sandbox/build.ts';
import { DEFAULT_LIMITS } from '../../sandbox/limits.ts';
import type { MemoryFault } from '../../session/session.ts';
import type { LeakRule } from '../program.ts';
import type { Recipe } from './compile.ts';
import { lineAt } from './diagnostics.ts';
import type { NativeTools } from './tools.ts';

const PLACE = /^(.*?):(\d+)(?::\d+)?(?:$| \(|: runtime error)/gm;
const OUTSIDE = {
  hint: 'The last index is one less than the size. Check the size too: a string needs one more byte than its length, and malloc counts bytes.',
};

/** `USES` stands for reads or writes, where the report says which. */
const FAULTS: [RegExp, Pick<MemoryFault, 'message' | 'hint'>][] = [
  [
    /detected memory leaks/,
    {
      message: 'A memory leak: memory that is allocated here is never freed.',
      hint: 'Each malloc needs a free, and each new needs a delete. Free a block before the last pointer to it is changed or goes away.',
    },
  ],
  [
    /attempting double-free/,
    {
      message: 'A double free: this frees memory that has been freed already.',
      hint: 'Two pointers may hold the same address, as after a copy. Only one of them may be freed.',
    },
  ],
  [
    /heap-use-after-free/,
    {
      message: 'A use after free: this USES memory that has been freed already.',
      hint: 'Take what you need from a block, such as its next pointer, before you free it.',
    },
  ],
  [
    /stack-use-after-(return|scope)/,
    {
      message: 'A use after free: this USES a local variable whose function or block has ended.',
      hint: 'A pointer to a local variable is good only until its block ends.',
    },
  ],
  [
    /buffer-(over|under)flow|out of bounds for type/,
    { ...OUTSIDE, message: 'An overrun: this USES memory outside its array or block.' },
  ],
  [
    /Assertion '.*(size\(\)|empty\(\)|_Nm).*' failed/,
    { ...OUTSIDE, message: 'An overrun: this uses an element that its vector, array or string does not have.' },
  ],
  [
    /alloc-dealloc-mismatch/,
    {
      message: 'A wrong free: this frees memory in another way than it was allocated.',
      hint: 'malloc goes with free, new with delete, and new[] with delete[].',
    },
  ],
  [
    /attempting free on address/,
    {
      message: 'A wrong free: this frees something that is not the start of an allocated block.',
      hint: 'Free only the very pointer that malloc or new gave.',
    },
  ],
];

/** `report` is the part of all that was printed which starts at the sanitizer's first line. */
export function memoryFaultIn(printed: string, report: string, texts: Map<string, string>): MemoryFault | undefined {
  // The C++ library says what is wrong before it aborts.
  const heading = report.includes(': ABRT') ? printed.slice(-report.length - 1000) : (report.split('\n', 1)[0] ?? '');
  // A local array that is freed can pass for a block, though nothing has freed it before.
  const kind = /^freed by|freed by thread/m.test(report) ? heading : heading.replace('double-free', 'free on address');
  const [, words] = FAULTS.find(([sign]) => sign.test(kind)) ?? [];
  if (!words) return undefined;
  const linesOf = (stack: string = ''): SourceLine[] =>
    [...stack.matchAll(PLACE)].flatMap(([, place = '', line]) => lineAt(texts, place, Number(line)) ?? []);
  const stacks = report.split('\n\n');
  const uses = /^WRITE of size/m.test(report) ? 'writes to' : /^READ of size/m.test(report) ? 'reads' : 'uses';
  return {
    isLeak: heading.includes('LeakSanitizer'),
    message: words.message.replace('USES', uses),
    hint: words.hint,
    where: linesOf(stacks.find((stack) => /^\s+#0 |runtime error/m.test(stack))),
    freed: linesOf(stacks.find((stack) => /^freed by/m.test(stack))),
  };
}

/** What is added to a build with the sanitizers. */
export function watchedParts({ flags, prelude = '' }: Recipe, leaks: LeakRule): Pick<Recipe, 'flags' | 'prelude'> {
  // A vector has spare room, in which an overrun would pass unseen.
  const checked = [...flags, '-D_GLIBCXX_ASSERTIONS'];
  if (leaks === 'none') return { flags: checked, prelude };
  return {
    flags: [...checked, '-Wl,--wrap=main', ...(leaks === 'unheld' ? ['-D__GW_HOLDS'] : [])],
    prelude: `${prelude}\n${readText(runtimeFile('c/leaks.h'))}`,
  };
}

const able = new Map<string, Promise<boolean>>();

/** Leaks can be looked for only on Linux, and a compiler may have been installed without its sanitizers. */
export function canWatch({ compiler, sandbox, dialect }: NativeTools, leaks: LeakRule): Promise<boolean> {
  if (leaks !== 'none' && process.platform !== 'linux') return Promise.resolve(false);
  return kept(able, compiler.path, async () => {
    const command = [compiler.path, '-fsanitize=address,bounds', '-x', dialect.compilerLanguage, 'probe'];
    const tool = { sandbox, command, toolchain: compiler.toolchain, limits: DEFAULT_LIMITS };
    return 'files' in (await runBuild(tool, { probe: 'int main(void) { return 0; }' }));
  });
}

import type { ExampleRequest } from '../../session/session.ts';
import { codeOnly, JAVA_LEXIS } from '../../syntax/lexer.ts';
import type { BrokenSteps } from '../example-steps.ts';
import { isStatement, StepSource } from '../example-steps.ts';
import type { Compiled, Diagnostic, JavaSource } from './compiler.ts';

const CLASS_NAME = 'GradewrightExample';
const MAX_ROUNDS = 12;
const IMPORTS = ['java.util.*', 'java.util.function.*', 'java.util.stream.*', 'java.io.*', 'java.math.*'];

export type CompiledExample =
  { owner: string; classes: Record<string, string>; broken: BrokenSteps } | { errors: Diagnostic[] };

/**
 * Compiles an example with the program's sources, which compile by themselves. A step that does not compile is left
 * out, and so are those that need it.
 */
export async function compileExample(
  example: ExampleRequest,
  program: JavaSource[],
  compile: (sources: JavaSource[]) => Promise<Compiled>,
): Promise<CompiledExample> {
  const broken: BrokenSteps = new Map();
  const valueless = new Set<number>();
  const [home, ...others] = packagesOf(program);
  for (let round = 0; ; round++) {
    const source = exampleSource(example, home, others, { broken, valueless });
    const { classes, errors } = await compile([
      ...program,
      { name: `${CLASS_NAME}.java`, path: '', text: source.text },
    ]);
    if (errors.length === 0) return { owner: home ? `${home}.${CLASS_NAME}` : CLASS_NAME, classes, broken };
    const before = broken.size + valueless.size;
    const voided = new Set<number>();
    for (const { file, line, message } of errors) {
      const step = file === program.length ? source.stepAt(line) : undefined;
      if (step === undefined || broken.has(step) || voided.has(step)) continue;
      if (
        /'void' type not allowed|void cannot be converted/.test(message) &&
        !valueless.has(step) &&
        !isStatement(example.steps[step] ?? '')
      ) {
        valueless.add(step);
        voided.add(step);
      } else broken.set(step, { message: plainJavaError(message) });
    }
    if (broken.size + valueless.size === before || round === MAX_ROUNDS) return { errors };
  }
}

/** The packages of some sources. The default package comes first, as no other can see into it. */
export function packagesOf(sources: JavaSource[]): string[] {
  const own = sources.filter(({ isProvided }) => !isProvided);
  const names = [...own, ...sources].map(
    ({ text }) => /^\s*package\s+([\w.]+)\s*;/.exec(codeOnly(text, JAVA_LEXIS))?.[1] ?? '',
  );
  return [...new Set([...names.slice(0, own.length).filter((name) => name === ''), ...names])];
}

function exampleSource(
  { steps, guarded, skipped }: ExampleRequest,
  home: string | undefined,
  others: string[],
  { broken, valueless }: { broken: BrokenSteps; valueless: Set<number> },
): StepSource {
  const source = new StepSource();
  const isImport = (code: string): boolean => /^import\s/.test(code);
  source.add(
    `${home ? `package ${home}; ` : ''}${[...IMPORTS, ...others.filter(Boolean).map((name) => `${name}.*`)].map((name) => `import ${name};`).join(' ')}`,
  );
  for (const [index, code] of steps.entries())
    if (isImport(code) && !broken.has(index)) source.add(code.replace(/;?$/, ';'), index);
  source.add(`public class ${CLASS_NAME} { public static void main(String[] $arguments) { int $at = 0; try {`);
  for (const [index, code] of steps.entries()) {
    if (skipped.includes(index)) continue;
    const done = `gradewright.Steps.done(${index});`;
    const hasValue = !isStatement(code) && !valueless.has(index);
    const body =
      broken.has(index) || isImport(code)
        ? done
        : hasValue
          ? `gradewright.Steps.value(${index}, (${code}\n));`
          : `${code}\n${isStatement(code) ? '' : ';'} ${done}`;
    const isGuarded = !isStatement(code) || guarded.includes(index);
    source.add(
      `$at = ${index}; ${isGuarded ? `try { ${body} } catch (Throwable $thrown) { gradewright.Steps.thrown(${index}, $thrown, false); }` : body}`,
      index,
    );
  }
  source.add('} catch (Throwable $thrown) { gradewright.Steps.thrown($at, $thrown, true); } } }');
  return source;
}

/** javac's message for the instructor's line, as what it means for the student's class. */
export function plainJavaError(message: string): string {
  const [, kind, name] = /cannot find symbol\s+symbol:\s+(?:static )?(\w+) (.*)/.exec(message) ?? [];
  const owner = /location:.*?([\w$]+)(<.*>)?\s*$/.exec(message)?.[1];
  const simple = (text: string): string => text.replace(/\b[a-z]+\.(?:[a-z]+\.)*(?=[A-Z])/g, '');
  if (kind && name) {
    if (kind === 'class' || /^[A-Z][a-z]/.test(name)) return `There is no class ${name}.`;
    const what = `${kind === 'variable' ? 'field' : kind} ${simple(name)}`;
    if (kind === 'method' && owner === CLASS_NAME)
      return `There is no ${what}. Put the name of its class before a static method.`;
    return !owner || /^Gradewright|Tests?$/.test(owner)
      ? `There is no ${kind} ${simple(name)}.`
      : `${owner} has no ${what}.`;
  }
  const [, member, required, given] =
    /^((?:constructor|method) \S+) in .*cannot be applied.*\s+required: +(.*)\s+found: +(.*)/.exec(message) ?? [];
  if (member)
    return simple(`The ${member} takes (${required}), and must take (${given}).`).replaceAll('no arguments', '');
  return simple(message.split('\n')[0] ?? '')
    .replace(
      /^incompatible types: (.*) cannot be converted to (.*)/,
      'A value of the type $1 stands where $2 is needed',
    )
    .replace(/\.?$/, '.');
}

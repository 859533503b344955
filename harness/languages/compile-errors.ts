import type { CompileError } from '../core/result.ts';
import type { Ending } from '../session/session.ts';

const MAX_ERRORS_SHOWN = 5;

export function doesNotCompile(errors: CompileError[]): Ending & { kind: 'unrunnable' } {
  const shown = errors.slice(0, MAX_ERRORS_SHOWN);
  const lines = shown.map(({ message, source }) => {
    const wording = message.replace(/\n[ \t]*/g, '\n  ');
    return `${source ? `${source.file}, line ${source.line}: ` : ''}${wording.slice(0, 1500)}`;
  });
  const more = errors.length > shown.length ? [`…and ${errors.length - shown.length} more.`] : [];
  return {
    kind: 'unrunnable',
    compileErrors: errors,
    message: ['The code does not compile.', ...lines, ...more].join('\n'),
    hint: 'Fix the first error first: later ones often follow from it.',
    source: shown.flatMap(({ source }) => source ?? []),
  };
}

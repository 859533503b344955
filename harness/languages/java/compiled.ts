import type { CompileError, SourceLine } from '../../core/result.ts';
import { sourceLine } from '../../core/result.ts';
import type { Ending, Session } from '../../session/session.ts';
import { doesNotCompile } from '../compile-errors.ts';
import type { ClassFile } from './class-file.ts';
import { parseClass } from './class-file.ts';
import type { Diagnostic, JavaSource } from './compiler.ts';
import type { JvmProgram } from './jvm-session.ts';
import { redirect } from './redirect.ts';
import { stubbedError } from './salvage.ts';
import { traitsOf } from './traits.ts';

export function parseClasses(compiled: Record<string, string>): Map<string, ClassFile> {
  return new Map(Object.entries(compiled).map(([name, bytes]) => [name, parseClass(Buffer.from(bytes, 'base64'))]));
}

/** Class files in base 64, with their calls for chance, time and exit redirected. */
export function redirectAll(classes: Map<string, ClassFile>): Record<string, string> {
  const { startsThreads } = traitsOf([...classes.values()]);
  return Object.fromEntries(
    [...classes].map(([name, file]) => [name, redirect(file, !startsThreads).toString('base64')]),
  );
}

function lineIn(source: JavaSource | undefined, line: number): SourceLine | undefined {
  return source && line > 0 ? sourceLine(new Map([[source.path, source.text]]), source.path, line) : undefined;
}

/** Finds the student's line for a frame of a stack trace. */
export function locatorOf(sources: JavaSource[]): JvmProgram['locate'] {
  return (name, line) =>
    lineIn(
      sources.find((source) => source.name === name && !source.isProvided),
      line,
    );
}

export function compileErrorsOf(errors: Diagnostic[], sources: JavaSource[]): CompileError[] {
  return errors.map(({ file, line, message }) => ({
    message: message.replace(/\n\s*location:.*/, '').replace(/\s*\n\s*symbol:\s*/, ': '),
    source: lineIn(sources[file], line),
  }));
}

/** A method body that did not compile was replaced by one that throws. This reports that as the error that it stands for. */
export function namingBrokenMethods(session: Session, errors: CompileError[]): Session {
  const explain = (message: string | undefined): (Ending & { kind: 'unrunnable' }) | undefined => {
    const error = errors[stubbedError(message ?? '') ?? -1];
    return error && doesNotCompile([error]);
  };
  return {
    ...session,
    next: async () => {
      const turn = await session.next();
      const { ending, report } = turn;
      const found = explain(
        ending?.kind === 'crash' ? ending.message : report?.kind === 'step' ? report.thrown?.message : report?.message,
      );
      if (!found) return turn;
      if (!report) return { ...turn, ending: found };
      const source = found.source?.[0];
      return {
        ...turn,
        report:
          report.kind === 'step'
            ? { ...report, broken: found.message, compileErrors: found.compileErrors, source }
            : { ...report, message: found.message, compileErrors: found.compileErrors, source, frames: [] },
      };
    },
  };
}

import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../core/installation.ts';
import type { CompileError } from '../core/result.ts';
import { sourceLine } from '../core/result.ts';

const SPECIFIER = /((?:\bfrom|\bimport|\b(?:import|require)\s*\()\s*)(['"])(\.{1,2}\/[^'"\n]+|gradewright)\2/g;

export function javaScriptName(path: string): string {
  return path.replace(/\.([mc]?)ts$/i, '.$1js');
}

/** The file that a relative import means, however its extension is written. */
export function resolveImport(from: string, specifier: string, exists: (path: string) => boolean): string | undefined {
  const path = posix.join(posix.dirname(from), specifier);
  return [path, path.replace(/js$/, 'ts'), `${path}.ts`, `${path}.js`].find(
    (each) => /\.[mc]?[jt]s$/.test(each) && exists(each),
  );
}

export function relativeImports(text: string): string[] {
  return [...text.matchAll(SPECIFIER)].flatMap(([, , , specifier = '']) =>
    specifier.startsWith('.') ? [specifier] : [],
  );
}

/** JavaScript that Node 20 can run, with every line where it was. Types are dropped, not checked. */
export async function transpile(
  sources: Map<string, string>,
): Promise<{ code: Record<string, string>; errors: CompileError[] }> {
  // The parser is large, and grading Java seldom needs it.
  const { stripTypes } = await import('./strip-types.ts');
  const code: Record<string, string> = {};
  const errors: CompileError[] = [];
  for (const [path, text] of sources) {
    try {
      code[javaScriptName(path)] = stripTypes(path, text).replace(
        SPECIFIER,
        (whole, lead: string, _quote: string, specifier: string) => {
          if (specifier === 'gradewright')
            return lead + JSON.stringify(pathToFileURL(join(packageRoot(), 'dist', 'index.js')).href);
          const target = resolveImport(path, specifier, (each) => sources.has(each));
          return target
            ? lead + JSON.stringify(`./${posix.relative(posix.dirname(path), javaScriptName(target))}`)
            : whole;
        },
      );
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const { message, loc } = error as Error & { loc?: { line: number } };
      errors.push({ message: message.replace(/ \(\d+:\d+\)$/, ''), source: sourceLine(sources, path, loc?.line ?? 1) });
    }
  }
  return { code, errors };
}

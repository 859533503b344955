import type { SourceLine } from '../../core/result.ts';
import type { MethodOutline } from '../program.ts';
import type { JavaSource, MethodFacts } from './compiler.ts';
import { type Piece, pieces } from './lexer.ts';

/** Joins the syntax tree's facts with the comments, which the tree does not keep. */
export function outlineOf(sources: JavaSource[], methods: MethodFacts[]): MethodOutline[] {
  const entryPoint = methods.find(({ name }) => name === 'main');
  return sources.flatMap((source, file) => {
    const comments = pieces(source.text).filter(({ kind }) => kind === 'comment');
    const lines = source.text.split('\n');
    const lineAt = (position: number): SourceLine => {
      const line = source.text.slice(0, position).split('\n').length;
      return { file: source.path, line, text: (lines[line - 1] ?? '').slice(0, 300) };
    };
    return methods
      .filter((method) => method.file === file)
      .map((method): MethodOutline => {
        const inside = comments.filter(({ start }) => start > method.start && start < method.end);
        const above = adjoining(
          source.text,
          comments.filter(({ start }) => start < method.start).reverse(),
          method.start,
        );
        const atTop = adjoining(source.text, inside, method.bodyStart + 1);
        return {
          name: method.name,
          header: lineAt(source.text.lastIndexOf('(', method.bodyStart)),
          parameters: method.parameters,
          returnsValue: method.returnsValue,
          statements: method.statements,
          get logic() {
            return method.logic.map(lineAt);
          },
          calls: method.calls,
          description: (above.length > 0 ? above.reverse() : atTop).map(wording).join('\n').trim(),
          innerComments: inside.map(wording),
          isEntryPoint: method === entryPoint,
        };
      });
  });
}

/** The run of comments that touch a position, with only whitespace or a brace between them. */
function adjoining(text: string, nearestFirst: Piece[], position: number): Piece[] {
  const run: Piece[] = [];
  let edge = position;
  for (const comment of nearestFirst) {
    const end = comment.start + comment.text.length;
    const isBefore = end <= edge;
    const gap = isBefore ? text.slice(end, edge) : text.slice(edge, comment.start);
    // "} // end of main" belongs to the line that it is on.
    const trailsCode = text.slice(text.lastIndexOf('\n', comment.start) + 1, comment.start).trim() !== '';
    if (
      !/^[\s{]*$/.test(gap) ||
      (isBefore &&
        trailsCode &&
        comment.start < position - 1 &&
        /[};]\s*$/.test(text.slice(Math.max(0, comment.start - 80), comment.start)))
    )
      break;
    run.push(comment);
    edge = isBefore ? comment.start : end;
  }
  return run;
}

function wording({ text }: Piece): string {
  return text
    .replace(/^\/[/*]+|\*+\/$/g, '')
    .replace(/^[ \t]*\*+/gm, '')
    .trim();
}

/** Makes a Java program throw where a whole number would overflow. */
import { decodeLines } from '../../core/decode.ts';
import { stemOf } from '../../core/paths.ts';
import type { Submission, SubmittedFile } from '../../core/submission.ts';
import { Code } from '../../syntax/code.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { rewritten } from '../../syntax/rewrite.ts';
import { javaGrammar } from './grammar.ts';

const OPERATIONS: Record<string, string> = { '+': 'add', '-': 'subtract', '*': 'multiply' };

export async function withExactArithmetic(submission: Submission): Promise<Submission> {
  const files = submission.files.map((file) => (file.path.endsWith('.java') ? exactFile(file) : file));
  return { ...submission, files: await Promise.all(files) };
}

async function exactFile(file: SubmittedFile): Promise<SubmittedFile> {
  const code = await Code.read(javaGrammar, [{ path: file.path, text: decodeLines(file.bytes) }]);
  const helper = `Exact$${stemOf(file.path).replace(/\W/g, '')}`;
  const text = rewritten(code.roots[0] as SyntaxNode, (node, textOf) => {
    const [left, right, sign = ''] = [node.child('left'), node.child('right'), node.child('operator')?.type];
    const name = OPERATIONS[sign.replace(/=$/, '')];
    if (!left || !right || !name || mayBeConstant(node)) return undefined;
    // The line breaks between the two sides stay, so that every line keeps its number.
    const gap = node.file.text.slice(left.end, right.start).replace(/[^\n]/g, '');
    const operands = `(${textOf(left)},${gap} ${textOf(right)})`;
    if (node.type === 'binary_expression') return `${helper}.${name}${operands}`;
    // The left side is worked out twice here, so it must do nothing else.
    return /\(|\+\+|--/.test(left.text) ? undefined : `${left.text} ${sign} ${helper}.${name}Operand${operands}`;
  });
  return { ...file, bytes: Buffer.from(`${text}\nclass ${helper} { ${helperMethods()} }\n`) };
}

/** A call cannot stand where the compiler needs a constant. */
function mayBeConstant(node: SyntaxNode): boolean {
  const isLiteral = ({ isName }: SyntaxNode): boolean => !isName;
  const needsConstant = (outer: SyntaxNode): boolean =>
    outer.type === 'switch_label' ||
    (outer.type === 'field_declaration' && /\bfinal\b/.test(outer.parts[0]?.text ?? ''));
  return node.all().every(isLiteral) || node.closest(needsConstant) !== undefined;
}

/** The compiler picks among them as it would pick the operator's meaning. */
function helperMethods(): string {
  const numeric = Object.entries(OPERATIONS).flatMap(([sign, name]) =>
    ['int', 'long', 'float', 'double'].map((type) => {
      const result = /int|long/.test(type) ? `Math.${name}Exact(a, b)` : `a ${sign} b`;
      const parameters = `(${type} a, ${type} b)`;
      return `static ${type} ${name}${parameters} { return ${result}; } static ${type} ${name}Operand${parameters} { ${name}(a, b); return b; }`;
    }),
  );
  const joining = ['String a, Object b', 'Object a, String b', 'String a, String b'].map(
    (parameters) => `static String add(${parameters}) { return a + b; }`,
  );
  return [...numeric, ...joining, 'static Object addOperand(String a, Object b) { return b; }'].join(' ');
}

import { resolve } from 'node:path';
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import * as z from 'zod';
import { cachedValue } from './cached-value.ts';
import { GradewrightError } from './errors.ts';
import { didYouMean } from './suggest.ts';

export type FieldPath = readonly PropertyKey[];

/** A field, and what is wrong with it. */
export type FieldProblem = [FieldPath, string];

const FORMAT = 1;
/** Parsing a file of this length takes a tenth of the time to grade one submission. */
const WORTH_KEEPING = 4000;
const MAX_PROBLEMS = 8;
/** Lists of things to type. There `007` and `1.50` mean those very characters. */
const TYPED_LISTS = new Set(['inputs', 'types', 'oneOf', 'line', 'run', 'build', 'compilerFlags']);

export interface YamlFile<T> {
  value: T;
  /** Words a problem so that it names the file, the line and the field. */
  problem(path: FieldPath, message: string): string;
}

interface Parsed {
  document: Document;
  /** Names the file and the line. */
  at(offset: number): string;
}

function parseText(file: string, text: string, stringKeys: boolean): Parsed {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, stringKeys });
  const at = (offset: number): string => `${file}, line ${lineCounter.linePos(offset).line}`;
  const [syntax] = document.errors;
  if (syntax) throw new GradewrightError(`${at(syntax.pos[0])}: this is not valid YAML. ${syntax.message}.`);
  keepAsWritten(document);
  return { document, at };
}

function dataOf(file: string, { document }: Parsed): { format?: unknown } | null {
  try {
    return document.toJS();
  } catch (error) {
    throw new GradewrightError(`${file}: this is not valid YAML. ${(error as Error).message}.`);
  }
}

/** `stringKeys` is for a file whose keys are ids, where `007` is not `7` and `1.10` is not `1.1`. */
export function parseYaml<T>(
  file: string,
  text: string,
  schema: z.ZodType<T>,
  { stringKeys = false }: { stringKeys?: boolean } = {},
): YamlFile<T> {
  let whole: Parsed | undefined;
  const parse = (): Parsed => {
    whole ??= parseText(file, text, stringKeys);
    return whole;
  };
  const problem = (path: FieldPath, message: string): string => {
    const { document, at } = parse();
    const field = path
      .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
      .join('')
      .slice(1);
    return `${at(offsetOf(document, path))}: ${field ? `${field}: ` : ''}${message}`;
  };
  const read = (): ReturnType<typeof dataOf> => dataOf(file, parse());
  const cached =
    text.length < WORTH_KEEPING ? undefined : cachedValue<ReturnType<typeof read>>(`yaml ${resolve(file)}`, text);
  const data = cached ? (cached.value ?? cached.save(read())) : read();
  if (typeof data?.format === 'number' && data.format > FORMAT) {
    throw new GradewrightError(
      problem(
        ['format'],
        `this is format ${data.format}, and this Gradewright reads format ${FORMAT}. Update Gradewright.`,
      ),
    );
  }
  const parsed = schema.safeParse(data ?? {}, { reportInput: true, jitless: true });
  if (parsed.success) return { value: parsed.data, problem };
  return refuse(
    parsed.error.issues.flatMap((issue) => describe(issue, schema).map(([path, message]) => problem(path, message))),
  );
}

export function refuse(problems: string[]): never {
  const more = problems.length > MAX_PROBLEMS ? [`…and ${problems.length - MAX_PROBLEMS} more.`] : [];
  throw new GradewrightError([...problems.slice(0, MAX_PROBLEMS), ...more].join('\n'));
}

function describe(issue: z.core.$ZodIssue, schema: z.ZodType): [FieldPath, string][] {
  if (issue.code === 'unrecognized_keys') {
    const fields = JSON.stringify(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })).matchAll(
      /"(\w+)":\{/g,
    );
    const known = [...fields].map(([, name = '']) => name);
    return issue.keys.map((key) => [[...issue.path, key], `there is no such field here.${hintFor(key, known)}`]);
  }
  if (issue.input === undefined && issue.code !== 'custom') return [[issue.path, 'this field is required.']];
  if (issue.input === null && issue.code === 'invalid_type' && issue.expected === 'object')
    return [[issue.path, 'it is empty. What belongs to it must be indented below it.']];
  return [[issue.path, `${issue.message.replace(/^Invalid (input|option): /, '').replace(/\.$/, '')}.`]];
}

function hintFor(key: string, known: string[]): string {
  const [outer = '', inner = ''] = key.split('.');
  if (known.includes(outer) && known.includes(inner))
    return ` Write "${inner}:" indented, on the line below "${outer}:".`;
  const others = known.filter((name) => name !== key);
  return didYouMean(key, others);
}

/** Where a field is, or else the nearest thing around it that exists. */
function offsetOf(document: Document, path: FieldPath): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const key = path[depth - 1];
    const node = isMap(parent)
      ? parent.items.find((pair) => isScalar(pair.key) && pair.key.value === key)?.key
      : isSeq(parent) && parent.items[Number(key)];
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

/** YAML would round a long whole number, and turn text that is to be typed into numbers. */
function keepAsWritten(document: Document): void {
  visit(document, {
    Scalar(_, node) {
      const isLong = typeof node.value === 'number' && !Number.isSafeInteger(node.value);
      if (isLong && /^[-+]?\d+$/.test(node.source ?? '')) node.value = BigInt(node.source ?? '');
    },
    Pair(_, { key, value }) {
      if (!isScalar(key) || !TYPED_LISTS.has(String(key.value)) || !isSeq(value)) return;
      for (const item of value.items) if (isScalar(item)) item.value = item.source ?? item.value;
    },
  });
}

import { relative } from 'node:path';
import * as z from 'zod';
import { GradewrightError } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import type { Notation } from '../../core/notation.ts';
import { writeValue } from '../../core/notation.ts';
import type { Value } from '../../core/value.ts';
import { parseYaml } from '../../core/yaml-file.ts';
import { readValue } from '../../matching/read-value.ts';

const headerSchema = z.strictObject({
  format: z.literal(1),
  title: z.string().optional(),
  /** Record each exception's message, so that it must match too. */
  messages: z.boolean().optional(),
});

const PRINTED = /^\|( |$)/;
const THROWS = /^throws ([\w$.]+)(?:: (.*))?$/;

/** What a step does. Whatever is absent is not checked. */
export interface StepOutcome {
  /** What it prints, with typed input marked `«30»`. */
  console?: string;
  value?: Value;
  throws?: { type: string; message?: string };
}

export interface ExampleStep extends StepOutcome {
  /** The blank lines and remarks before it. */
  lead: string[];
  code: string;
}

export interface ExampleFile {
  /** The header as its author wrote it, with its dividing line. */
  head: string;
  title?: string;
  messages: boolean;
  steps: ExampleStep[];
  /** What follows the last step. */
  tail: string[];
}

export function parseExamples(file: string, text: string): ExampleFile {
  const divider = /(?<!^\s*)(?<=\n)---[ \t]*(\n|$)/.exec(text);
  if (!divider) throw new GradewrightError(`${file}: examples need a header, then a line "---", then the code.`);
  const { title, messages = false } = parseYaml(file, text.slice(0, divider.index), headerSchema).value;
  const head = `${text.slice(0, divider.index)}---\n`;
  const steps: ExampleStep[] = [];
  let lead: string[] = [];
  for (const [index, line] of text
    .slice(divider.index + divider[0].length)
    .trimEnd()
    .split('\n')
    .entries()) {
    const refuse = (cause: string): never => {
      throw new GradewrightError(`${file}, line ${head.split('\n').length + index}: ${cause}`);
    };
    const step = steps.at(-1);
    const [, type, message] = THROWS.exec(line.trimEnd()) ?? [];
    if (/^>>>\s*\S/.test(line)) {
      steps.push({ lead, code: line.slice(3).trim() });
      lead = [];
    } else if (/^\s*($|#|\/\/)/.test(line)) lead.push(line);
    else if (!step) refuse('a line of code starts with >>>.');
    else if (/^\.\.\.( |$)/.test(line)) step.code = `${step.code}\n${line.slice(4)}`;
    else if (PRINTED.test(line)) {
      step.console = `${step.console ?? ''}${line.slice(2)}\n`;
      if (/(?<!\\)«/.test(line) && !line.trimEnd().endsWith('»'))
        refuse('typed input opens with « and must close with » at the end of the line.');
    } else if (step.value || step.throws) refuse('a step has one result. Start a line that is printed with "| ".');
    else if (type) step.throws = { type, message };
    else
      step.value =
        readValue(line) ??
        refuse(
          'this is not a value. Start a line that is printed with "| ", or delete it and run `grade record --accept`.',
        );
  }
  if (steps.length === 0) throw new GradewrightError(`${file} has no line that starts with >>>.`);
  return { head, title, messages, steps: steps.map((step) => ({ ...step, code: step.code.trimEnd() })), tail: lead };
}

export function readExamples(file: string): ExampleFile {
  return parseExamples(relative('.', file), readText(file));
}

export function codeLines(code: string): string[] {
  return code.split('\n').map((line, index) => `${index === 0 ? '>>>' : '...'} ${line}`.trimEnd());
}

/** Its value or its exception, as one line. */
export function resultLine({ value, throws }: StepOutcome, notation: Notation): string | undefined {
  if (!throws) return value && writeValue(value, notation);
  return `throws ${throws.type}${throws.message ? `: ${throws.message}` : ''}`;
}

export function outcomeLines(outcome: StepOutcome, notation: Notation): string[] {
  const printed = outcome.console ? outcome.console.replace(/\n$/, '').split('\n') : [];
  return [...printed.map((line) => (line === '' ? '|' : `| ${line}`)), resultLine(outcome, notation) ?? []].flat();
}

export function formatExamples({ head, steps, tail }: ExampleFile, notation: Notation): string {
  const lines = steps.flatMap((step) => [...step.lead, ...codeLines(step.code), ...outcomeLines(step, notation)]);
  return `${head}${[...lines, ...tail].join('\n')}\n`;
}

export function hasExpectation({ console, value, throws }: StepOutcome): boolean {
  return (console ?? value ?? throws) !== undefined;
}

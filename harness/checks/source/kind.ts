import * as z from 'zod';
import { GradewrightError } from '../../core/errors.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { FieldProblem } from '../../core/yaml-file.ts';
import type { Language } from '../../languages/language.ts';
import { Code } from '../../syntax/code.ts';
import type { Construct } from '../../syntax/constructs.ts';
import type { Grammar } from '../../syntax/grammar.ts';
import { outlineOf } from '../../syntax/outline.ts';
import { SourceParser } from '../../syntax/parse.ts';
import { defineKind } from '../kind.ts';
import { ownSources } from '../own-sources.ts';
import type { Subject } from '../subject.ts';
import { judgeDemands } from './demands.ts';
import { RULES, SOURCE_RULES } from './rules.ts';

const name = z.string().min(1);
const constructSchema = z.union([
  z.enum(['loop', 'for', 'while', 'do-while', 'comprehension', 'recursion', 'global', 'private-fields']),
  z.strictObject({ call: name }),
  z.strictObject({ import: name }),
  z.strictObject({ extends: name }),
  z.strictObject({ implements: name }),
  z.strictObject({ query: z.union([name, z.record(z.string(), name)]), called: name.optional() }),
]);
const constructs = z.union([constructSchema, z.array(constructSchema).min(1)]).optional();
const demandsSchema = z.strictObject({
  require: constructs.describe('What the code must use.'),
  forbid: constructs.describe('What it must not.'),
  in: name
    .optional()
    .describe('A function or a class, with the helpers that it calls. The default is the whole program.'),
});

type Written = z.infer<typeof constructSchema>;
type Source = z.infer<typeof demandsSchema> | (typeof SOURCE_RULES)[number];

export const sourceKind = defineKind({
  name: 'source',
  fields: {
    source: z
      .union([z.enum(SOURCE_RULES), demandsSchema])
      .describe('A rule about the syntax tree, or constructs to require or forbid.'),
  },
  judges: 'source',
  runs: 'nothing',
  suits: ({ grammar }) => grammar !== undefined,
  uses: () => ({ grammars: true }),
  problems: ({ source }, { languages }) =>
    problemsOf(source, languages).map((problem): FieldProblem => [['source'], problem]),
  load: async ({ id, source }, { languages }) => {
    for (const language of languages) {
      for (const construct of writtenIn(source).map((each) => inLanguage(each, language))) {
        if (typeof construct === 'string' || !('query' in construct)) continue;
        const fault = (await SourceParser.of(language.grammar as Grammar)).faultIn(construct.query);
        if (fault) throw new GradewrightError(`The query of ${id} is not valid for ${language.title}: ${fault}.`);
      }
    }
    return [{ judge: (subject) => judge(source, subject, languages) }];
  },
});

async function judge(source: Source, subject: Subject, allowed: Language[]): Promise<Verdict> {
  const { language, files } = ownSources(subject, allowed);
  const code = await subject.once('code', () => Code.read(language.grammar as Grammar, files));
  if (typeof source !== 'string') {
    const listed = (written: Written | Written[] = []): Construct[] =>
      [written].flat().map((each) => inLanguage(each, language));
    return judgeDemands(code, { require: listed(source.require), forbid: listed(source.forbid), in: source.in });
  }
  // What a compiler takes and the grammar does not, such as a macro, spoils little of the outline.
  if (code.hasErrors && (subject.program.compileErrors.length > 0 || code.grammar.isScript))
    return { status: 'review', message: 'The code has syntax errors, so a person must judge this from the source.' };
  return RULES[source](subject.once('outline', () => outlineOf(code)));
}

function writtenIn(source: Source): Written[] {
  return typeof source === 'string' ? [] : [source.require ?? [], source.forbid ?? []].flat();
}

function inLanguage(written: Written, { name: language }: Language): Construct {
  if (typeof written === 'string' || !('query' in written)) return written;
  return { ...written, query: typeof written.query === 'string' ? written.query : (written.query[language] ?? '') };
}

function problemsOf(source: Source, languages: Language[]): string[] {
  if (typeof source === 'string') return [];
  if (writtenIn(source).length === 0) return ['give `require` or `forbid`.'];
  const required = [source.require ?? []].flat();
  const isAboutClasses = (each: Written): boolean =>
    typeof each === 'string' ? each === 'private-fields' : 'extends' in each || 'implements' in each;
  const lacksQuery = (each: Written, language: Language): boolean =>
    typeof each === 'object' && 'query' in each && typeof each.query === 'object' && !each.query[language.name];
  const lacksLoop = (each: Written, { grammar }: Language): boolean =>
    (each === 'do-while' || each === 'comprehension') && !Object.values(grammar?.loops ?? {}).includes(each);
  return [
    ...([source.forbid].flat().includes('private-fields') ? ['private-fields can only be required.'] : []),
    ...languages.flatMap((language) => [
      ...(required.some(isAboutClasses) && !language.grammar?.classOf ? [`${language.title} has no classes.`] : []),
      ...required.filter((each) => lacksLoop(each, language)).map((each) => `${language.title} has no ${each}.`),
      ...(writtenIn(source).some((each) => lacksQuery(each, language))
        ? [`there is no query for ${language.name}.`]
        : []),
    ]),
  ];
}

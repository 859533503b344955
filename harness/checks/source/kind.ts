import * as z from 'zod';
import { defineKind } from '../kind.ts';
import { checkSource, SOURCE_RULES } from './rules.ts';

export const sourceKind = defineKind({
  name: 'source',
  fields: { source: z.enum(SOURCE_RULES).describe('A rule about the syntax tree.') },
  judges: 'source',
  feature: 'source rules',
  load: ({ source }) => [{ judge: ({ program }) => checkSource(program, source) }],
});

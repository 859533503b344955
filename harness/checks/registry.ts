import type * as z from 'zod';
import { casesKind } from './cases/kind.ts';
import { examplesKind } from './examples/kind.ts';
import type { CheckKind, CheckUses } from './kind.ts';
import { manualKind } from './manual/kind.ts';
import { memoryKind } from './memory/kind.ts';
import { methodKind } from './method/kind.ts';
import { scenarioKind } from './scenario/kind.ts';
import { sourceKind } from './source/kind.ts';
import { studentTestsKind } from './studentTests/kind.ts';
import { styleKind } from './style/kind.ts';
import { testsKind } from './tests/kind.ts';
import { transcriptKind } from './transcript/kind.ts';

export const CHECK_KINDS = [
  transcriptKind,
  casesKind,
  methodKind,
  examplesKind,
  testsKind,
  studentTestsKind,
  memoryKind,
  scenarioKind,
  sourceKind,
  styleKind,
  manualKind,
] as const;

/** A check of any kind. Its `kind` says which. */
export type Check = Parameters<(typeof CHECK_KINDS)[number]['load']>[0];

export type AnyKind = CheckKind<string, z.ZodRawShape, Check>;

export function kindOfCheck({ kind }: Check): AnyKind {
  return CHECK_KINDS.find(({ name }) => name === kind) as AnyKind;
}

export function usesOf(check: Check): Required<CheckUses> {
  const {
    paths = [],
    exports = [],
    secrets = [],
    linters = [],
    grammars = false,
  } = kindOfCheck(check).uses?.(check) ?? {};
  return { paths, exports, secrets, linters, grammars };
}

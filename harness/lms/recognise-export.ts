import { isClutter, kindOf } from '../intake/file-kinds.ts';
import type { Item } from '../intake/item.ts';
import { LIMITS } from '../intake/limits.ts';
import type { Lms } from './adapter.ts';
import type { Claim } from './claim.ts';
import { plainFolder } from './folder/adapter.ts';
import { isPaperwork, withoutExtension } from './folder/export.ts';
import { LMSES } from './registry.ts';

export interface Ignored {
  path: string;
  reason: string;
}

interface Layout {
  lms: Lms;
  claims: Claim[];
}

/** The top of the export, or the inside of a folder that is alone in the level above. */
interface Level {
  prefix: string;
  folderName: string;
  items: Item[];
}

const PROJECT_PART = /^(src|bin|out|build|target|lib|tests?|docs?|nbproject)$/i;

export async function recogniseExport(top: Item[], exportName: string): Promise<Layout & { ignored: Ignored[] }> {
  const levels: Level[] = [{ prefix: '', folderName: '', items: top }];
  let layout = lmsLayout(top);
  while (!layout && levels.length < LIMITS.folderDepth) {
    const { prefix, items } = levels.at(-1) as Level;
    const [only, ...others] = contentOf(items);
    if (only?.kind !== 'folder' || others.length > 0) break;
    const level = { prefix: `${prefix}${only.name}/`, folderName: only.name, items: await only.list() };
    levels.push(level);
    layout = lmsLayout(level.items);
  }
  const used = layout ? levels : levels.slice(0, plainDepth(levels, exportName) + 1);
  layout ??= { lms: plainFolder, claims: plainFolder.export.claims(contentOf(used.at(-1)?.items ?? [])) };
  const claims = (await layout.lms.export.confirm?.(layout.claims)) ?? layout.claims;
  return { lms: layout.lms, claims, ignored: ignoredOf(used, layout) };
}

function contentOf(items: Item[]): Item[] {
  return items.filter((item) => item.kind !== 'skipped' && !isClutter(item) && !isPaperwork(item));
}

/** An LMS must explain more names than it leaves folders, zips and programs unexplained. */
function lmsLayout(items: Item[]): Layout | undefined {
  const candidates = items.filter((item) => !isClutter(item));
  const work = contentOf(items).filter((item) => item.kind === 'folder' || /source|zip|tar/.test(kindOf(item.name)));
  const layouts = LMSES.map((lms) => ({ lms, claims: lms.export.claims(candidates) }));
  const best = layouts.reduce((leader, layout) => (layout.claims.length > leader.claims.length ? layout : leader));
  const claimed = new Set(best.claims.map((claim) => claim.item));
  return claimed.size > work.filter((item) => !claimed.has(item)).length ? best : undefined;
}

/** A lone folder is a wrapper around the class, or the only student. Its name and its contents tell which. */
function plainDepth(levels: Level[], exportName: string): number {
  const last = contentOf(levels.at(-1)?.items ?? []);
  const isInProject = levels.some((level) => PROJECT_PART.test(level.folderName));
  const isProject = isInProject || last.some((item) => PROJECT_PART.test(item.name));
  const bundles = last.filter(
    (item) => (item.kind === 'folder' && !PROJECT_PART.test(item.name)) || /zip|tar|archive/.test(kindOf(item.name)),
  );
  const programs = last.filter((item) => kindOf(item.name) === 'source');
  const isClass = bundles.length > 1 ? !isInProject : !isProject && bundles.length === 1 && programs.length > 0;
  if (isClass) return levels.length - 1;
  const namedWrapper = levels.findLastIndex(
    ({ folderName }) => folderName === withoutExtension(exportName) || /submissions/i.test(folderName),
  );
  if (namedWrapper > 0) return namedWrapper;
  // Zipping a folder always wraps it, so there the loose programs are a student each.
  return kindOf(exportName) === 'zip' && levels.length === 2 && !isProject && programs.length > 1 ? 1 : 0;
}

function ignoredOf(levels: Level[], layout: Layout): Ignored[] {
  const claimed = new Set(layout.claims.map((claim) => claim.item));
  return levels.flatMap(({ prefix, items }, depth) =>
    items
      .filter((item) => !claimed.has(item) && !(item.kind === 'folder' && item.name === levels[depth + 1]?.folderName))
      .map((item) => ({ path: prefix + item.name, reason: whyIgnored(item) })),
  );
}

function whyIgnored(item: Item): string {
  if (isClutter(item)) return 'it was left by a system or an editor';
  if (item.kind === 'skipped') return `it is ${item.what}`;
  return isPaperwork(item) ? 'it is not a submission' : 'its name does not say whose it is, as the other names do';
}

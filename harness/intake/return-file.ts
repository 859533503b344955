import { extname } from 'node:path';
import { isNotebook } from '../core/cells.ts';
import { moodleReturnFile } from '../core/moodle-folder.ts';
import type { Lms, ReturnFile } from '../core/submission.ts';
import { languageOfFile } from '../languages/registry.ts';
import type { Claim } from './layouts/claim.ts';

export function returnFileFor(claims: Claim[], lms: Lms): ReturnFile | undefined {
  if (lms === 'canvas') return claims.toSorted((a, b) => (b.upload ?? 0) - (a.upload ?? 0)).flatMap(canvasFile)[0];
  if (lms === 'moodle') {
    const { name, id, item, fileName } = claims.find(({ role }) => role === 'work') ?? (claims[0] as Claim);
    return moodleReturnFile(name, id, fileName === undefined ? item.name.split('_assignsubmission_')[1] : undefined);
  }
  if (lms !== 'brightspace') return undefined;
  const [{ item, fileName }] = claims.toSorted((a, b) => (b.attempt?.order ?? 0) - (a.attempt?.order ?? 0)) as [Claim];
  const folder = fileName === undefined ? item.name : item.name.slice(0, -` - ${fileName}`.length);
  return { path: `${folder}/feedback.txt`, form: 'text' };
}

function canvasFile({ id, name, upload, fileName }: Claim): ReturnFile[] {
  if (fileName === undefined) return [];
  const extension = extname(fileName).toLowerCase();
  const lineComment = isNotebook(fileName) ? undefined : languageOfFile(fileName)?.lineComment;
  const path = `${id.startsWith('anon_') ? id : `${name}_${id}`}_${upload}_feedback${extension}`;
  if (lineComment) return [{ path, form: { lineComment } }];
  if (extension === '.zip') return [{ path, form: 'zip' }];
  return ['.txt', '.md'].includes(extension) ? [{ path, form: 'text' }] : [];
}

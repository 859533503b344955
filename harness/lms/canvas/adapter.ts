import { extname } from 'node:path';
import { isNotebook } from '../../core/cells.ts';
import type { ReturnFile } from '../../core/submission.ts';
import { languageOfFile } from '../../languages/registry.ts';
import { plainWordsOf, squashed } from '../../sheets/names.ts';
import type { Lms } from '../adapter.ts';
import type { Claim } from '../claim.ts';
import { canvasClaims, undoRenames } from './export.ts';
import { canvasLayout } from './sheet.ts';

export const canvas: Lms = {
  name: 'canvas',
  title: 'Canvas',
  export: {
    claims: canvasClaims,
    tidyUploads: undoRenames,
    ids: 'member',
    groupName: (name) => plainWordsOf(name).join(''),
  },
  sheet: { recognise: canvasLayout, isTestStudent: (name) => squashed(name) === 'studenttest' },
  lateness: {
    source: 'flags',
    noTimes: "Canvas's export says who was late, and not when.",
    caution: 'Canvas may apply its own late policy to an imported grade. Use that or this one, and not both.',
  },
  feedback: {
    fileFor: (claims) => claims.toSorted((a, b) => (b.upload ?? 0) - (a.upload ?? 0)).flatMap(fileLike)[0],
    whyNoFile: 'Canvas takes it back only for source code or a zip',
  },
};

/** Canvas shows the feedback under the name of the student's own upload, so it has to be a file of that kind. */
function fileLike({ id, name, upload, fileName }: Claim): ReturnFile[] {
  if (fileName === undefined) return [];
  const extension = extname(fileName).toLowerCase();
  const lineComment = isNotebook(fileName) ? undefined : languageOfFile(fileName)?.lineComment;
  const path = `${id.startsWith('anon_') ? id : `${name}_${id}`}_${upload}_feedback${extension}`;
  if (lineComment) return [{ path, form: { lineComment } }];
  if (extension === '.zip') return [{ path, form: 'zip' }];
  return ['.txt', '.md'].includes(extension) ? [{ path, form: 'text' }] : [];
}

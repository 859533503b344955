import { dirname, relative, sep } from 'node:path';
import type { Assignment } from '../../assignment/load.ts';
import { formatTranscript } from '../../checks/transcript/file.ts';
import type { Drafted } from '../drafts.ts';
import type { FoundGame } from './explore.ts';

/** A transcript for each run, beside the program's first one. */
export function gameDrafts({ file, resolve }: Assignment, { entry, model, runs }: FoundGame): Drafted[] {
  const slashed = (path: string): string => path.replaceAll(sep, '/');
  const folder = model ? dirname(model.file) : resolve('transcripts');
  const before = model?.header.before;
  return runs.map(({ recording, chance, reason }) => ({
    entry,
    weight: 1,
    reason,
    draft: (id) => {
      const [conversation = [], ...later] = recording.sessions;
      const path = slashed(relative(dirname(file), `${folder}/${id}.transcript`));
      const header = { format: 1 as const, args: model?.header.args, before, ...chance };
      return { path, fields: { transcript: path }, golden: formatTranscript({ header, conversation, later }) };
    },
  }));
}

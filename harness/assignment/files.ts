import type { Assignment } from './load.ts';
import { moduleFiles } from './module-files.ts';
import { splitExport } from './modules.ts';
import type { Check } from './schema.ts';
import { fixturePath, readTranscript } from './transcript.ts';

/** The files that some checks name and, if `deep`, those that these files need in turn. */
export function assignmentFiles({ definition, resolve }: Assignment, checks: Check[], deep: boolean): string[] {
  const transcripts = checks.flatMap(({ transcript }) => (transcript ? [resolve(transcript)] : []));
  const modules = [definition.hints, ...checks.map(({ scenario }) => scenario)].flatMap((each) =>
    each ? [resolve(splitExport(each).path)] : [],
  );
  if (!deep) return [...new Set([...transcripts, ...modules])];
  const fixtures = transcripts.flatMap((file) => {
    const { before = {}, after = {} } = readTranscript(file).header;
    return [...Object.values(before), ...Object.values(after)].map((path) => fixturePath(file, path));
  });
  const { root, sources } = moduleFiles(modules);
  return [...new Set([...transcripts, ...fixtures, ...[...sources.keys()].map((path) => resolve(root + path))])];
}

/** Finds the further runs of a solution by which a game's recordings are read. */

import { gamesOf } from '../../assignment/games.ts';
import type { Assignment } from '../../assignment/load.ts';
import type { ReferenceFor } from '../../authoring/with-reference.ts';
import { type GameCheck, recordingOf, studioFor } from '../../checks/games.ts';
import { playbookOf } from '../../playing/playbook.ts';
import type { Playthrough } from '../../playing/steps.ts';
import { digestOfRun, type KeptProbe, type KeptProbes } from '../../wording/probes.ts';
import { howToPlayFrom } from './how-to-play.ts';
import { walksOf, withLooks } from './walks.ts';

const WALKS = 30;

export async function findGameProbes(assignment: Assignment, reference: ReferenceFor): Promise<KeptProbes> {
  const programs: KeptProbes = {};
  for (const { name, entry, checks } of gamesOf(assignment)) {
    const [program, { limits }] = [await reference(entry), assignment.spec];
    const recordings = checks.map(recordingOf);
    // Probes travel in kits, so they are made from what students may see.
    const visible = checks.filter(({ isHidden }) => !isHidden);
    const setup = { ...studioFor((visible[0] ?? checks[0]) as GameCheck, program, limits), starts: 1 };
    const walks = await walksOf(
      setup,
      howToPlayFrom((visible.length > 0 ? visible : checks).map(recordingOf), setup),
      WALKS,
    );
    const playbook = playbookOf(recordings, walks);
    const probes: KeptProbe[] = [];
    for (const [at, recording] of recordings.entries()) {
      const twin = await withLooks(
        studioFor(checks[at] as GameCheck, program, limits),
        recording,
        playbook,
        recordings,
      );
      if (twin) probes.push({ ...asProbe(twin), watches: digestOfRun(recording) });
    }
    for (const walk of walks)
      probes.push(asProbe((await withLooks(setup, walk, playbook, recordings, walk.seed)) ?? walk));
    programs[name] = { beside: recordings.map(digestOfRun), probes };
  }
  return programs;
}

function asProbe({ sessions: [conversation = [], ...later], draws }: Playthrough): KeptProbe {
  return { conversation, later: later.length > 0 ? later : undefined, draws };
}

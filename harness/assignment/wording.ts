import { existsSync } from 'node:fs';
import type { Game } from '../checks/games.ts';
import { type Check, kindOfCheck } from '../checks/registry.ts';
import type { Subject } from '../checks/subject.ts';
import { groupBy } from '../core/remember.ts';
import { freshProbes, type KeptProbes, readProbes } from '../wording/probes.ts';
import { RunGroup, type WordedCase } from '../wording/run-group.ts';
import { RunGroups } from '../wording/run-groups.ts';
import { namedFiles } from './files.ts';
import { gamesOf } from './games.ts';
import type { Assignment } from './load.ts';

/** Exact checks take part too, since every run helps to tell the answers from the wording. */
export function runGroupsOf(
  assignment: Assignment,
  checks: Check[] = assignment.definition.checks,
  probes?: KeptProbes,
  games: () => Game[] = () => gamesOf(assignment, { checks, probes }),
): RunGroups<Subject> {
  const casesOf = (check: Check): WordedCase<Subject>[] =>
    namedFiles(assignment, check).every((file) => existsSync(file))
      ? (kindOfCheck(check).recording?.worded(check, assignment) ?? []).map((each) => ({
          isHidden: check.hidden,
          ...each,
          runGroup: `${each.runGroup} of ${check.entry ?? assignment.spec.entry}`,
        }))
      : [];
  return new RunGroups(() => {
    const kept = probes ?? readProbes(assignment.file);
    const played = games().flatMap((game) => game.checks.map(({ id }) => id));
    // The visible ones come first, since answers are named after the first run that has them.
    const all = checks
      .filter(({ id }) => !played.includes(id))
      .flatMap(casesOf)
      .sort((a, b) => Number(a.isHidden ?? false) - Number(b.isHidden ?? false));
    return [...groupBy(all, ({ runGroup }) => runGroup)].flatMap(([name, cases]) => {
      const prints = cases.some(({ recorded }) => recorded.conversation.some(({ output }) => output.trim()));
      const probed = (freshProbes(kept[name], cases) ?? []).flatMap(
        ({ conversation, endOfInput }, at) => cases[0]?.like?.(`probe ${at + 1}`, conversation, endOfInput) ?? [],
      );
      return prints || cases[0]?.typed ? new RunGroup(name, cases, probed) : [];
    });
  });
}

import { exportSchema, movedExport } from '../../modules/exports.ts';
import { defineKind } from '../kind.ts';
import { ScenarioRunner } from './runner.ts';

export const scenarioKind = defineKind({
  name: 'scenario',
  fields: { scenario: exportSchema.describe('A function written against the scenario API.') },
  judges: 'behaviour',
  runs: 'main',
  uses: ({ scenario }) => ({ exports: [scenario] }),
  load: ({ id, scenario }, _setting, { exports }) => [
    { judge: (subject) => ScenarioRunner.of(subject).check(id, exports.get(scenario) as () => Promise<unknown>) },
  ],
  packing: {
    packed: (check, move) => ({ ...check, scenario: movedExport(check.scenario, move) }),
  },
});

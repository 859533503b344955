import { exportSchema, movedExport } from '../../modules/exports.ts';
import { defineKind } from '../kind.ts';
import { Performer } from './performer.ts';

export const scenarioKind = defineKind({
  name: 'scenario',
  fields: { scenario: exportSchema.describe('A function written against the scenario API.') },
  judges: 'behaviour',
  exports: ({ scenario }) => [scenario],
  packed: (check, move) => ({ ...check, scenario: movedExport(check.scenario, move) }),
  load: ({ id, scenario }, _setting, { exports }) => [
    { judge: (subject) => Performer.of(subject).check(id, exports.get(scenario) as () => Promise<unknown>) },
  ],
});

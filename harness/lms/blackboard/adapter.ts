import { GIVE_DAYS_BY_HAND } from '../../core/arrival.ts';
import type { Lms } from '../adapter.ts';
import { blackboardClaims, withUsernames } from './export.ts';
import { blackboardLayout } from './sheet.ts';

/** Its feedback goes back in the sheet alone. */
export const blackboard: Lms = {
  name: 'blackboard',
  title: 'Blackboard',
  export: { claims: blackboardClaims, confirm: withUsernames, ids: 'name' },
  sheet: { recognise: blackboardLayout },
  lateness: { source: 'times', noTimes: `the export's times cannot be read. Instead, ${GIVE_DAYS_BY_HAND}` },
};

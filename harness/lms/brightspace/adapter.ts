import { GIVE_DAYS_BY_HAND } from '../../core/arrival.ts';
import type { Lms } from '../adapter.ts';
import type { Claim } from '../claim.ts';
import { brightspaceClaims } from './export.ts';
import { brightspaceLayout, withUsernamesSplitOff } from './sheet.ts';

export const brightspace: Lms = {
  name: 'brightspace',
  title: 'Brightspace',
  export: { claims: brightspaceClaims, uploadsAddUp: true, ids: 'number' },
  sheet: {
    recognise: brightspaceLayout,
    hasOtherIds: true,
    needsSameName: true,
    dropsNames: true,
    asListed: withUsernamesSplitOff,
    warnings: ({ nameColumns }, filled) =>
      nameColumns.length === 0 && filled === 0
        ? ["Brightspace's submissions can only be matched by name. Export the grades with First Name and Last Name."]
        : [],
  },
  lateness: {
    source: 'times',
    noTimes: `the export's times cannot be read, as 03-04-2026 could be in March or April. Instead, ${GIVE_DAYS_BY_HAND}`,
  },
  feedback: {
    fileFor: (claims) => {
      const [{ item, fileName }] = claims.toSorted((a, b) => (b.attempt?.order ?? 0) - (a.attempt?.order ?? 0)) as [
        Claim,
      ];
      const folder = fileName === undefined ? item.name : item.name.slice(0, -` - ${fileName}`.length);
      return { path: `${folder}/feedback.txt`, form: 'text' };
    },
    caution: 'Brightspace publishes the feedback when you import the grades. Upload both once the marking is done.',
  },
};

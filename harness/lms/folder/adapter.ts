import { GIVE_DAYS_BY_HAND } from '../../core/arrival.ts';
import { headedLayout } from '../../sheets/layout.ts';
import type { Lms } from '../adapter.ts';
import { plainClaims } from './export.ts';

/** A folder of submissions and a home-made sheet, which stand in where no LMS fits. */
export const plainFolder: Lms = {
  name: 'folder',
  title: 'the LMS',
  export: {
    claims: plainClaims,
    tidyUploads: (claims) => {
      const names = claims.map(({ fileName }) => fileName).join(', ');
      return { claims, notes: claims.length > 1 ? [`${names} were read as one submission.`] : [] };
    },
  },
  sheet: {
    recognise: (header, body) => [headedLayout(header, body)].find(({ idColumns }) => idColumns.length > 0),
    hasOtherIds: true,
  },
  lateness: {
    source: 'nowhere',
    noTimes: `a folder does not say when work came, or who was late. Instead, ${GIVE_DAYS_BY_HAND}`,
  },
};

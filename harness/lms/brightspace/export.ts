import { groupBy } from '../../core/remember.ts';
import { readWallTime, YEAR } from '../../core/wall-time.ts';
import type { Item } from '../../intake/item.ts';
import type { Claim } from '../claim.ts';

export function brightspaceClaims(items: Item[]): Claim[] {
  const claims = items.flatMap(claimOf);
  const numberOf = (claim: Claim, index: number): string => claim.id.split('-')[index] ?? claim.id;
  // One number is the user's and the other the assignment's. The user's comes first, unless people share it.
  const groups = [...groupBy(claims, (claim) => numberOf(claim, 0)).values()];
  const isShared = groups.length === 1 && claims.some((claim) => claim.name !== claims[0]?.name);
  return claims.map((claim) => ({ ...claim, id: numberOf(claim, isShared ? 1 : 0) }));
}

/** `<ids> - <name> - <date>` for a folder, with ` - <file name>` after it in the flat form. */
function claimOf(item: Item): Claim[] {
  const parts = item.name.split(' - ');
  const dateIndex = parts.findIndex((part, index) => index >= 2 && YEAR.test(part));
  const [id, label] = [parts[0], parts[dateIndex]];
  if (id === undefined || label === undefined || !/^\d+-\d+$/.test(id)) return [];
  const name = parts.slice(1, dateIndex).join(' - ').trim() || id;
  const fileName = parts.slice(dateIndex + 1).join(' - ') || undefined;
  return [
    {
      item,
      id,
      name,
      role: 'work',
      fileName,
      attempt: { label, time: readWallTime(label), order: readWallTime(label) },
    },
  ];
}

import { decodeLines } from '../../core/decode.ts';
import type { Item } from '../item.ts';
import type { Claim } from './claim.ts';

const ENTRY = /^(?<owner>.+?_.+?)_attempt_(?<time>\d{4}(?:-\d\d){5})(?<rest>[_.].+)$/s;
/** `Name: Student One (sone)`, with the label in any language. */
const RECEIPT_NAME = /^[^:：\n]*[:：] *(?<name>.*?) *\((?<username>[^()\n]+)\) *$/;
const MAX_RECEIPT_BYTES = 2 ** 20;

interface Receipt {
  name: string;
  username: string;
}

/** Until `withUsernames` has run, the id is `<assignment>_<username>`. */
export function blackboardClaims(items: Item[]): Claim[] {
  return items.flatMap((item): Claim[] => {
    const { owner, time, rest } = ENTRY.exec(item.name)?.groups ?? {};
    if (!owner || !time || !rest) return [];
    const label = `${time.slice(0, 10)} ${time.slice(11).replaceAll('-', ':')}`;
    const claim = { item, id: owner, name: owner, attempt: { label, order: Number(time.replaceAll('-', '')) } };
    if (rest === '.txt') return [{ ...claim, role: 'receipt' }];
    return [{ ...claim, role: 'work', fileName: rest.startsWith('_') ? rest.slice(1) : `submission${rest}` }];
  });
}

/** Titles and usernames may both hold underscores. The receipts show where one ends and the other begins. */
export async function withUsernames(claims: Claim[]): Promise<Claim[]> {
  const receipts = new Map<string, Receipt>();
  for (const { id, role, item } of claims) {
    const receipt = role === 'receipt' && !receipts.has(id) ? await readReceipt(item) : undefined;
    if (receipt && id.endsWith(`_${receipt.username}`)) receipts.set(id, receipt);
  }
  const titles = new Set([...receipts].map(([owner, { username }]) => owner.slice(0, -username.length)));
  const knownTitles = [...titles, sharedTitle(claims.map((claim) => claim.id))].filter((title) => title !== '');
  return claims.map((claim) => {
    const receipt = receipts.get(claim.id);
    const title = knownTitles.find((candidate) => claim.id.startsWith(candidate)) ?? '';
    const username = receipt?.username ?? (claim.id.slice(title.length) || claim.id);
    return { ...claim, id: username, name: receipt?.name || username };
  });
}

async function readReceipt(item: Item): Promise<Receipt | undefined> {
  if (item.kind !== 'file' || item.size > MAX_RECEIPT_BYTES) return undefined;
  const bytes = await item.read().catch(() => Buffer.alloc(0));
  // The first line only: the rest quotes what the student typed.
  const firstLine = decodeLines(bytes).split('\n', 1)[0]?.slice(0, 300) ?? '';
  // The copy lets go of the whole receipt, which a slice of it would keep in memory.
  const { name, username } = RECEIPT_NAME.exec(Buffer.from(firstLine).toString())?.groups ?? {};
  return name === undefined || username === undefined ? undefined : { name, username };
}

/** The longest start, up to an underscore, that all the names share. */
function sharedTitle(owners: string[]): string {
  let title = owners[0]?.replace(/[^_]*_?$/, '') ?? '';
  for (const owner of owners) {
    while (!owner.startsWith(title)) title = title.replace(/[^_]*_$/, '');
  }
  return title;
}

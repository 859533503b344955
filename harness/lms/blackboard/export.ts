import { decodeLines } from '../../core/decode.ts';
import { readWallTime } from '../../core/wall-time.ts';
import type { Item } from '../../intake/item.ts';
import type { Claim } from '../claim.ts';

/** The word before the time is "attempt", in the instructor's language. */
const ENTRY = /^(?<owner>.+?_.+?)_[\p{L}\p{M} ]+_(?<time>\d{4}(?:-\d\d){5})(?<rest>[_.].+)$/su;
/** `Original filename: a b.java`, and under it `Filename: …_a20b.java`. */
const RENAMED = /^[ \t]+[^:：\n]+[:：] *(?<original>.+)\n[ \t]+[^:：\n]+[:：] *(?<stored>.+)$/gm;
/** `Name: Student One (sone)`, with the label in any language. */
const RECEIPT_NAME = /^[^:：\n]*[:：] *(?<name>.*?) *\((?<username>[^()\n]+)\) *$/;
const MAX_RECEIPT_BYTES = 2 ** 20;
/** The files are listed last. */
const MAX_LISTING = 20_000;

interface Receipt {
  name: string;
  username: string;
  /** The name that the student gave each file, by the name of its entry. */
  originals: [stored: string, original: string][];
}

/** Until `withUsernames` has run, the id is `<assignment>_<username>`. */
export function blackboardClaims(items: Item[]): Claim[] {
  return items.flatMap((item): Claim[] => {
    const { owner, time, rest } = ENTRY.exec(item.name)?.groups ?? {};
    if (!owner || !time || !rest) return [];
    const label = `${time.slice(0, 10)} ${time.slice(11).replaceAll('-', ':')}`;
    const order = Number(time.replaceAll('-', ''));
    const claim = { item, id: owner, name: owner, attempt: { label, order, time: readWallTime(label) } };
    if (rest === '.txt') return [{ ...claim, role: 'receipt' }];
    return [{ ...claim, role: 'work', fileName: rest.startsWith('_') ? rest.slice(1) : `submission${rest}` }];
  });
}

/** Titles and usernames may both hold underscores. The receipts show where one ends and the other begins. */
export async function withUsernames(claims: Claim[]): Promise<Claim[]> {
  const receipts = new Map<string, Receipt>();
  const originals = new Map<string, string>();
  for (const { id, role, item } of claims) {
    const receipt = role === 'receipt' ? await readReceipt(item) : undefined;
    // A receipt quotes what the student typed, so it may rename only their own files.
    for (const [stored, original] of receipt?.originals ?? []) originals.set(`${id}/${stored}`, original);
    if (receipt && id.endsWith(`_${receipt.username}`)) receipts.set(id, receipt);
  }
  const titles = new Set([...receipts].map(([owner, { username }]) => owner.slice(0, -username.length)));
  const knownTitles = [...titles, sharedTitle(claims.map((claim) => claim.id))].filter((title) => title !== '');
  return claims.map((claim) => {
    const receipt = receipts.get(claim.id);
    const title = knownTitles.find((candidate) => claim.id.startsWith(candidate)) ?? '';
    const username = receipt?.username ?? (claim.id.slice(title.length) || claim.id);
    const fileName = originals.get(`${claim.id}/${claim.item.name}`) ?? claim.fileName;
    return { ...claim, fileName, id: username, name: receipt?.name || username };
  });
}

async function readReceipt(item: Item): Promise<Receipt | undefined> {
  if (item.kind !== 'file' || item.size > MAX_RECEIPT_BYTES) return undefined;
  const bytes = await item.read().catch(() => Buffer.alloc(0));
  const text = decodeLines(bytes);
  // A copy lets go of the whole receipt, which a slice of it would keep in memory.
  const copy = (part: string = ''): string => Buffer.from(part.trim().slice(0, 300)).toString();
  // The first line only: the rest quotes what the student typed.
  const { name, username } = RECEIPT_NAME.exec(copy(text.split('\n', 1)[0]))?.groups ?? {};
  const originals = [...text.slice(-MAX_LISTING).matchAll(RENAMED)].map(({ groups = {} }): [string, string] => [
    copy(groups.stored),
    copy(groups.original?.split(/[/\\]/).at(-1)),
  ]);
  return name === undefined || username === undefined ? undefined : { name, username, originals };
}

/** The longest start, up to an underscore, that all the names share. */
function sharedTitle(owners: string[]): string {
  let title = owners[0]?.replace(/[^_]*_?$/, '') ?? '';
  for (const owner of owners) {
    while (!owner.startsWith(title)) title = title.replace(/[^_]*_$/, '');
  }
  return title;
}

/** Compares the submissions of a class. It runs none of them, and nothing here bears on a grade. */
import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { reasonOf } from '../core/errors.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import type { Language } from '../languages/language.ts';
import { Corpus } from './corpus.ts';
import { CopyEvidence } from './evidence.ts';
import { type MarkedFile, markedFiles, type Quote, quotesOf } from './passages.ts';
import { MAX_COMPARED_BYTES, type ReadWork, readWork } from './reading.ts';

/** In a larger class, each student's nearest are listed. */
const ALL_PAIRS_UP_TO = 100;
const NEAREST = 10;
const FLAGGED_FROM = 0.5;
const MAX_SHOWN = 50;
const MAX_SHOWN_OF_CLUSTER = 5;
const UNFLAGGED_SHOWN_FROM = 0.1;
const MAX_UNFLAGGED_SHOWN = 20;
/** Past this, a program that is to be shown is parsed again, so that memory does not grow with the class. */
const MAX_KEPT_TOKENS = 200_000;

export interface Author {
  id: string;
  name: string;
  /** From another term. Two such are never a pair. */
  isEarlier?: boolean;
  load(): Promise<Submission>;
}

export interface HandedOut {
  languages: Language[];
  starter: SubmittedFile[];
  provided: SubmittedFile[];
}

const FLAGGING = ['identical', 'renamed', 'rare-code'] as const;

/** Why a pair is flagged, or why it is not. */
export type PairFinding = (typeof FLAGGING)[number] | 'too-short' | 'too-little' | 'mostly-different';

export interface Pair {
  a: Author;
  b: Author;
  similarity: number;
  finding: PairFinding;
}

export interface ShownPair extends Pair {
  /** From the first of the two. */
  quotes: Quote[];
  files: [MarkedFile[], MarkedFile[]];
}

export interface IdenticalGroup {
  members: Author[];
  /** So short that it may be chance. */
  isTiny: boolean;
}

export interface Cluster {
  members: Author[];
  /** Of its closest flagged pair. */
  similarity: number;
}

export interface Likenesses {
  compared: number;
  /** Each of these four lists has the most alike first. */
  pairs: Pair[];
  clusters: Cluster[];
  flagged: ShownPair[];
  /** The closest of the rest, for a person who wants to look anyway. */
  unflagged: ShownPair[];
  /** Those whose source is the same but for spacing. */
  identical: IdenticalGroup[];
  /** Those of this class, in no cluster, whose programs have too little that is rare to show a copy. */
  tooShort: Author[];
  /** Sentences on what could not be compared. */
  gaps: string[];
}

interface Work {
  /** Its number in the corpus and in the evidence. */
  at: number;
  author: Author;
  /** Absent where there is nothing of the student's own. */
  digest?: string;
  isTooShort?: boolean;
  /** Shared by all who are in it. */
  cluster: Cluster;
}

type Link = [Work, Work, number, PairFinding];

export function isFlagging(finding: PairFinding): boolean {
  return FLAGGING.some((each) => each === finding);
}

export async function compareClass(
  authors: Author[],
  { languages, starter, provided }: HandedOut,
): Promise<Likenesses> {
  const handedOut = await Promise.all([starter, provided].map((files) => readWork(files, languages, [])));
  const given = handedOut.flatMap(({ strands }) => strands);
  const [corpus, evidence] = [new Corpus(given), new CopyEvidence(given)];
  const read = async ({ load }: Author): Promise<ReadWork> => {
    // Grading goes on meanwhile, and its programs must be answered.
    await nextTurn();
    const { files, problem } = await load();
    if (problem) throw new Error(problem);
    return readWork(files, languages, provided);
  };
  const kept = new Map<Author, ReadWork>();
  let room = MAX_KEPT_TOKENS;
  const [works, gaps]: [Work[], string[]] = [[], []];
  for (const author of authors) {
    const own: ReadWork = await read(author).catch((error: unknown) => {
      gaps.push(`${author.name} was not compared: ${reasonOf(error).replace(/\.$/, '')}.`);
      return { files: [], strands: [], language: '', leftOut: [] };
    });
    const { files, strands, leftOut } = own;
    room -= strands.reduce((sum, { length }) => sum + length, 0);
    if (room > 0) kept.set(author, own);
    if (leftOut.length > 0)
      gaps.push(
        `${author.name} has over ${MAX_COMPARED_BYTES / 1000} kB of source. Not compared: ${leftOut.join(', ')}.`,
      );
    const digest = corpus.add(strands) > 0 ? digestOf(files) : undefined;
    evidence.add(own);
    works.push({ at: works.length, author, digest, cluster: { members: [author], similarity: 0 } });
  }
  for (const work of works) work.isTooShort = evidence.isTooShort(work.at);
  const links = linksAmong(works, corpus, evidence);
  const show = async (chosen: Link[]): Promise<ShownPair[]> => {
    const shown: ShownPair[] = [];
    for (const link of chosen) {
      const [a, b] = link;
      const [first, second] = [
        kept.get(a.author) ?? (await read(a.author)),
        kept.get(b.author) ?? (await read(b.author)),
      ];
      const shared = evidence.shared(a.at, b.at);
      shown.push({
        ...pairOf(link),
        quotes: quotesOf(first, shared),
        files: [markedFiles(first, shared), markedFiles(second, shared)],
      });
    }
    return shown;
  };
  const clusters = new Set(links.filter(([, , , finding]) => isFlagging(finding)).map(([{ cluster }]) => cluster));
  return {
    compared: works.length,
    pairs: links.map(pairOf),
    clusters: [...clusters],
    flagged: await show(flaggedToShow(links)),
    unflagged: await show(unflaggedToShow(links)),
    identical: identicalAmong(works, evidence),
    tooShort: works
      .filter(
        ({ author, digest, isTooShort, cluster }) =>
          !author.isEarlier && digest && isTooShort && cluster.members.length === 1,
      )
      .map(({ author }) => author),
    gaps,
  };
}

function identicalAmong(works: Work[], evidence: CopyEvidence): IdenticalGroup[] {
  const groups = new Map<string, IdenticalGroup>();
  for (const { at, digest, author } of works) {
    if (!digest) continue;
    if (!groups.has(digest)) groups.set(digest, { members: [], isTiny: evidence.isTiny(at) });
    groups.get(digest)?.members.push(author);
  }
  return [...groups.values()].filter(
    ({ members }) => members.length > 1 && members.some(({ isEarlier }) => !isEarlier),
  );
}

function digestOf(files: ReadWork['files']): string {
  const texts = files.map(({ text }) => text.replace(/\s+/g, '')).sort();
  return createHash('sha256').update(texts.join('\0')).digest('hex');
}

function findingOn(a: Work, b: Work, similarity: number, evidence: CopyEvidence): PairFinding {
  if (a.digest && a.digest === b.digest) return 'identical';
  if (evidence.isRenamed(a.at, b.at)) return 'renamed';
  if (a.isTooShort || b.isTooShort) return 'too-short';
  if (similarity < FLAGGED_FROM) return 'mostly-different';
  return evidence.hasEnough(a.at, b.at) ? 'rare-code' : 'too-little';
}

/** The pairs to list. On the way it puts each work in its cluster. */
function linksAmong(works: Work[], corpus: Corpus, evidence: CopyEvidence): Link[] {
  const isSmall = works.filter(({ author }) => !author.isEarlier).length <= ALL_PAIRS_UP_TO;
  const links = new Map<number, Link>();
  const list = (work: Work, other: Work, similarity: number): void => {
    const [first, second] = work.at < other.at ? [work, other] : [other, work];
    const key = first.at * works.length + second.at;
    if (!links.has(key)) links.set(key, [first, second, similarity, findingOn(first, second, similarity, evidence)]);
  };
  for (const [at, row] of corpus.rows()) {
    const work = works[at] as Work;
    if (work.author.isEarlier) continue;
    const others = works
      .filter((other) => other !== work)
      .map((other) => ({
        other,
        similarity: work.digest && work.digest === other.digest ? 1 : Math.round((row[other.at] as number) * 1e4) / 1e4,
      }))
      .sort((a, b) => b.similarity - a.similarity);
    for (const [rank, { other, similarity }] of others.entries()) {
      // Weighing is slow, and within a cluster it can change only the figure.
      const matters = work.cluster !== other.cluster || similarity > work.cluster.similarity;
      const joins = matters && isFlagging(findingOn(work, other, similarity, evidence));
      if (joins) join(works, work.cluster, other.cluster, similarity);
      if (joins || isSmall || rank < NEAREST) list(work, other, similarity);
    }
  }
  return [...links].sort(([keyA, a], [keyB, b]) => b[2] - a[2] || keyA - keyB).map(([, link]) => link);
}

function join(works: Work[], kept: Cluster, other: Cluster, similarity: number): void {
  kept.similarity = Math.max(kept.similarity, other.similarity, similarity);
  if (kept === other) return;
  const members = works.filter(({ cluster }) => cluster === kept || cluster === other);
  for (const work of members) work.cluster = kept;
  kept.members = members.map(({ author }) => author);
}

/** One large cluster must not crowd out the rest. */
function flaggedToShow(links: Link[]): Link[] {
  const counts = new Map<Cluster, number>();
  return links
    .filter(([{ cluster }, , , finding]) => {
      if (!isFlagging(finding)) return false;
      counts.set(cluster, (counts.get(cluster) ?? 0) + 1);
      return (counts.get(cluster) as number) <= MAX_SHOWN_OF_CLUSTER;
    })
    .slice(0, MAX_SHOWN);
}

/** One pair stands for all that lie between the same two clusters. */
function unflaggedToShow(links: Link[]): Link[] {
  const shown: Link[] = [];
  for (const link of links) {
    const [a, b, similarity] = link;
    if (similarity < UNFLAGGED_SHOWN_FROM || shown.length === MAX_UNFLAGGED_SHOWN) break;
    const isRepeat = shown.some(([x, y]) =>
      [a, b].every(({ cluster }) => cluster === x.cluster || cluster === y.cluster),
    );
    if (a.cluster !== b.cluster && !isRepeat) shown.push(link);
  }
  return shown;
}

function pairOf([a, b, similarity, finding]: Link): Pair {
  return { a: a.author, b: b.author, similarity, finding };
}

/** Compares the submissions of a class. It runs none of them, and nothing here bears on a grade. */
import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { reasonOf } from '../core/errors.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import type { Language } from '../languages/language.ts';
import { Corpus } from './corpus.ts';
import { type MarkedFile, markedFiles, type Side, sentenceOn } from './passages.ts';
import { MAX_COMPARED_BYTES, type ReadWork, readWork } from './reading.ts';
import type { CodeToken } from './tokens.ts';

/** In a larger class, each student's nearest are listed. */
const ALL_PAIRS_UP_TO = 100;
const NEAREST = 10;
export const CLUSTER_FROM = 0.5;
const SHOWN_FROM = 0.1;
const MAX_SHOWN = 50;
const MAX_SHOWN_OF_CLUSTER = 5;
/** What this share of the class has, or less, is rare. */
const RARE_SHARE = 0.05;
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

export interface Pair {
  a: Author;
  b: Author;
  similarity: number;
}

export interface ShownPair extends Pair {
  sentence: string;
  files: [MarkedFile[], MarkedFile[]];
}

export interface Cluster {
  members: Author[];
  /** Of its closest pair. */
  similarity: number;
}

export interface Likenesses {
  compared: number;
  /** Each of these three lists has the most alike first. */
  pairs: Pair[];
  clusters: Cluster[];
  shown: ShownPair[];
  /** Those whose source is the same but for spacing. */
  identical: Author[][];
  /** Sentences on what could not be compared. */
  gaps: string[];
}

interface Work {
  author: Author;
  /** Absent where there is nothing of the student's own. */
  digest?: string;
  /** Shared by all who are in it. */
  cluster: Cluster;
}

type Link = [Work, Work, number];

export async function compareClass(
  authors: Author[],
  { languages, starter, provided }: HandedOut,
): Promise<Likenesses> {
  const handedOut = await Promise.all([starter, provided].map((files) => readWork(files, languages, [])));
  const given = handedOut.flatMap(({ strands }) => strands);
  const corpus = new Corpus(given);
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
      return { files: [], strands: [], leftOut: [] };
    });
    const { files, strands, leftOut } = own;
    room -= strands.reduce((sum, { length }) => sum + length, 0);
    if (room > 0) kept.set(author, own);
    if (leftOut.length > 0)
      gaps.push(
        `${author.name} has over ${MAX_COMPARED_BYTES / 1000} kB of source. Not compared: ${leftOut.join(', ')}.`,
      );
    const digest = corpus.add(strands) > 0 ? digestOf(files) : undefined;
    works.push({ author, digest, cluster: { members: [author], similarity: 0 } });
  }
  const links = linksAmong(works, corpus);
  const shown: ShownPair[] = [];
  for (const link of worthShowing(links)) {
    const sideOf = async (work: Work, other: Work): Promise<Side> => {
      const own = kept.get(work.author) ?? (await read(work.author));
      return { ...own, rarities: corpus.rarities(own.strands, works.indexOf(other)) };
    };
    const sides = [await sideOf(link[0], link[1]), await sideOf(link[1], link[0])] as const;
    shown.push({
      ...pairOf(link),
      ...evidenceOf(sides, given, Math.max(link[0].cluster.members.length + 1, 3, works.length * RARE_SHARE)),
    });
  }
  const isOfInterest = (members: Author[]): boolean =>
    members.length > 1 && members.some(({ isEarlier }) => !isEarlier);
  const byDigest = new Map<string, Author[]>();
  for (const { digest, author } of works) if (digest) byDigest.set(digest, [...(byDigest.get(digest) ?? []), author]);
  return {
    compared: works.length,
    pairs: links.map(pairOf),
    clusters: [...new Set(links.map(([{ cluster }]) => cluster))].filter(({ members }) => isOfInterest(members)),
    shown,
    identical: [...byDigest.values()].filter(isOfInterest),
    gaps,
  };
}

function digestOf(files: ReadWork['files']): string {
  const texts = files.map(({ text }) => text.replace(/\s+/g, '')).sort();
  return createHash('sha256').update(texts.join('\0')).digest('hex');
}

/** The pairs to list. On the way it puts each work in its cluster. */
function linksAmong(works: Work[], corpus: Corpus): Link[] {
  const isSmall = works.filter(({ author }) => !author.isEarlier).length <= ALL_PAIRS_UP_TO;
  const links = new Map<number, Link>();
  for (const [at, row] of corpus.rows()) {
    const work = works[at] as Work;
    if (work.author.isEarlier) continue;
    const others = works.flatMap((other, index) => {
      const similarity =
        work.digest && work.digest === other.digest ? 1 : Math.round((row[index] as number) * 1e4) / 1e4;
      if (other !== work && similarity >= CLUSTER_FROM) join(works, work.cluster, other.cluster, similarity);
      return other === work ? [] : [{ index, similarity }];
    });
    const listed = isSmall ? others : others.sort((a, b) => b.similarity - a.similarity).slice(0, NEAREST);
    for (const { index, similarity } of listed) {
      const [first, second] = [Math.min(at, index), Math.max(at, index)];
      links.set(first * works.length + second, [works[first] as Work, works[second] as Work, similarity]);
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
function worthShowing(links: Link[]): Link[] {
  const shown: Link[] = [];
  for (const link of links) {
    const [a, b, similarity] = link;
    if (similarity < SHOWN_FROM || shown.length === MAX_SHOWN) break;
    const alike = shown.filter((each) =>
      [a, b].every(({ cluster }) => cluster === each[0].cluster || cluster === each[1].cluster),
    );
    if (alike.length < (a.cluster === b.cluster ? MAX_SHOWN_OF_CLUSTER : 1)) shown.push(link);
  }
  return shown;
}

function pairOf([a, b, similarity]: Link): Pair {
  return { a: a.author, b: b.author, similarity };
}

function evidenceOf(
  [a, b]: readonly [Side, Side],
  given: CodeToken[][],
  rareUpTo: number,
): Omit<ShownPair, keyof Pair> {
  return {
    sentence: sentenceOn(a, rareUpTo),
    files: [markedFiles(a, b, given, rareUpTo), markedFiles(b, a, given, rareUpTo)],
  };
}

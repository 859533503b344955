import { readText } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import { plural } from '../../core/printable.ts';
import { type Author, isFlagging, type Likenesses, type ShownPair } from '../../similarity/compare.ts';
import type { MarkedFile } from '../../similarity/passages.ts';
import {
  CAVEAT,
  CLUSTER_RULE,
  FINDING_SENTENCES,
  MAY_BE_CHANCE,
  NONE_FLAGGED,
  percent,
  tooShortNote,
  whoElseHas,
} from '../similarity.ts';
import { renderPage } from './layout.ts';
import { type Content, html, type Markup, preformatted } from './markup.ts';
import { studentPagePath, urlOf } from './report-files.ts';

const HEADING = 'Similarity';
const MAX_CHARACTERS = 60_000;

type NameView = (author: Author) => Markup;

/** In place of the likenesses, there may be the reason why there are none. */
export function similarPage(classTitle: string, found: Likenesses | string): string {
  const body =
    typeof found === 'string'
      ? html`<h1>${HEADING}</h1><p class="callout review">${found}</p>`
      : bodyOf(found, linkedName);
  return renderPage({ data: { kind: 'similar' }, heading: HEADING, classTitle, body });
}

/** One file that needs no other. */
export function loneSimilarPage(classTitle: string, found: Likenesses): string {
  const head = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${HEADING} · ${classTitle}</title>`;
  const style = readText(runtimeFile('report.css'));
  return `${head}\n<style>${style}</style>\n</head>\n<body><main>${bodyOf(found, plainAuthor)}</main></body>\n</html>\n`;
}

function plainAuthor({ name }: Author): Markup {
  return html`<strong>${name}</strong>`;
}

function linkedName(author: Author): Markup {
  return author.isEarlier
    ? plainAuthor(author)
    : html`<a href="${urlOf(studentPagePath(author.id))}">${author.name}</a>`;
}

function bodyOf(found: Likenesses, nameView: NameView): Markup {
  const { compared, clusters, flagged, unflagged, tooShort, gaps } = found;
  const note = tooShortNote(found);
  const key = html`<mark class="rare">This is shared and rare in the class.</mark> <mark>This is shared, and common.</mark>`;
  return html`<h1>${HEADING}</h1>
<p class="callout review" id="caveat">${CAVEAT}</p>
<p>${plural(compared, 'submission')} compared. ${clusters.length === 0 && html`<strong>${NONE_FLAGGED}</strong>`}
What two share counts for more, the fewer others have it.
Names, layout, comments, the order of methods and the code that was handed out count for nothing.</p>
${
  note &&
  html`<div class="card" id="too-short"><p>${note}</p>
<details><summary>Whose programs</summary><p>${namesView(tooShort, nameView)}</p></details></div>`
}
${gaps.length > 0 && html`<ul id="gaps">${gaps.map((gap) => html`<li>${gap}</li>`)}</ul>`}
${
  clusters.length > 0 &&
  html`<h2>Clusters</h2><p class="muted">${CLUSTER_RULE} The figure is for the closest two.</p>
<ul class="card clusters">${clusterRows(found, nameView)}</ul>
<section id="flagged"><h2>Flagged pairs</h2>
<p class="muted">The most alike are first, and a large cluster shows only its closest pairs. ${key}</p>
${flagged.map((pair, at) => pairView(pair, nameView, at === 0))}</section>`
}
${
  unflagged.length > 0 &&
  html`<h2>Not flagged</h2>
<p class="muted">Some pairs are the closest in every class. That is no reason to suspect anyone.</p>
<details id="unflagged"><summary>Show ${plural(unflagged.length, 'close pair')} with too little evidence</summary>
<p class="muted">${key}</p>${unflagged.map((pair) => pairView(pair, nameView, false))}</details>`
}`;
}

/** A name may have a comma in it. */
function namesView(authors: Author[], nameView: NameView): Content {
  return authors.map((author, at) => [at > 0 && '; ', nameView(author)]);
}

function clusterRows({ clusters, identical }: Likenesses, nameView: NameView): Markup[] {
  const tiny = new Set(identical.flatMap(({ members, isTiny }) => (isTiny ? members : [])));
  return clusters.map(
    ({ members, similarity }) =>
      html`<li><span class="badge review">${percent(similarity)}</span> ${namesView(members, nameView)}
${members.every((each) => tiny.has(each)) && html`<span class="muted">(${MAY_BE_CHANCE})</span>`}</li>`,
  );
}

function pairView(
  { a, b, similarity, finding, quotes, files }: ShownPair,
  nameView: NameView,
  isOpen: boolean,
): Markup {
  const isFlagged = isFlagging(finding);
  const rows = quotes.map(
    (quote) => html`<li><code>${quote.code}</code> <span class="muted">${whoElseHas(quote)}</span></li>`,
  );
  return html`<article class="card alike">
<h3><span class="${isFlagged ? 'badge review' : 'muted'}">${percent(similarity)}</span> ${nameView(a)} <span class="muted">and</span> ${nameView(b)}</h3>
<p>${FINDING_SENTENCES[finding]}${isFlagged && rows.length > 0 && ' The rarest statements that both have, names aside:'}</p>
${isFlagged && rows.length > 0 && html`<ul class="quotes">${rows}</ul>`}
<details${isOpen && html` open`}><summary>Side by side</summary>
<div class="pair">${sideView(a, files[0])}${sideView(b, files[1])}</div></details>
</article>`;
}

function sideView({ name }: Author, files: MarkedFile[]): Markup {
  let budget = MAX_CHARACTERS;
  const views = files
    .toSorted((x, y) => y.passages.length - x.passages.length)
    .map((file) => {
      const text = file.text.trimEnd().slice(0, Math.max(0, budget));
      budget -= text.length;
      const numbers = text.split('\n').map((_, at) => at + 1);
      return html`<figure><figcaption>${name}: <code>${file.path}</code>${text.length < file.text.trimEnd().length && ', cut short'}</figcaption>
<div class="listing"><pre aria-hidden="true">${numbers.join('\n')}</pre>${preformatted(marked({ ...file, text }))}</div></figure>`;
    });
  return html`<div class="side" tabindex="0" role="group" aria-label="Source of ${name}">${views}</div>`;
}

function marked({ text, passages }: MarkedFile): Content {
  const inView = passages.filter(({ start }) => start < text.length);
  const parts = inView.map(({ start, end, isRare }, at) => [
    text.slice(inView[at - 1]?.end ?? 0, start),
    html`<mark${isRare && html` class="rare"`}>${text.slice(start, end)}</mark>`,
  ]);
  return [parts, text.slice(inView.at(-1)?.end ?? 0)];
}

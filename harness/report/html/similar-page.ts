import { readText } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import { plural } from '../../core/printable.ts';
import type { Author, Likenesses, ShownPair } from '../../similarity/compare.ts';
import type { MarkedFile } from '../../similarity/passages.ts';
import { CAVEAT, CLUSTER_RULE, NONE_ALIKE, namesOf, percent } from '../similarity.ts';
import { renderPage } from './layout.ts';
import { type Content, html, type Markup, preformatted } from './markup.ts';

const HEADING = 'Similarity';
const MAX_CHARACTERS = 60_000;

/** In place of the likenesses, there may be the reason why there are none. */
export function similarPage(classTitle: string, found: Likenesses | string): string {
  const body =
    typeof found === 'string' ? html`<h1>${HEADING}</h1><p class="callout review">${found}</p>` : bodyOf(found);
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
  return `${head}\n<style>${style}</style>\n</head>\n<body><main>${bodyOf(found)}</main></body>\n</html>\n`;
}

function bodyOf({ compared, clusters, shown, gaps }: Likenesses): Markup {
  const rows = clusters.map(
    ({ members, similarity }) =>
      html`<li><span class="badge review">${percent(similarity)}</span> ${namesOf(members, members.length)}</li>`,
  );
  return html`<h1>${HEADING}</h1>
<p class="callout review" id="caveat">${CAVEAT}</p>
<p>${plural(compared, 'submission')} compared. What two share counts for more, the fewer others have it.
Names, layout, comments, the order of methods and the code that was handed out count for nothing.</p>
${gaps.length > 0 && html`<ul id="gaps">${gaps.map((gap) => html`<li>${gap}</li>`)}</ul>`}
${rows.length > 0 && html`<h2>Clusters</h2><p class="muted">${CLUSTER_RULE} The figure is for the closest two.</p><ul class="card padded clusters">${rows}</ul>`}
<h2>Pairs</h2>
${
  shown.length === 0
    ? html`<p>${NONE_ALIKE}</p>`
    : html`<p class="muted">The most alike are first, and a large cluster shows only its closest pairs.
<mark class="rare">This is shared and rare in the class.</mark> <mark>This is shared, and others have it too.</mark></p>`
}
${shown.map(pairView)}`;
}

function pairView({ a, b, similarity, sentence, files }: ShownPair, index: number): Markup {
  return html`<details class="card alike"${index === 0 && html` open`}>
<summary><span class="badge review">${percent(similarity)}</span> <strong>${a.name}</strong> and <strong>${b.name}</strong>
<span class="sentence">${sentence}</span></summary>
<div class="pair">${sideView(a, files[0])}${sideView(b, files[1])}</div>
</details>`;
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
<div class="listing" tabindex="0"><pre aria-hidden="true">${numbers.join('\n')}</pre>${preformatted(marked({ ...file, text }))}</div></figure>`;
    });
  return html`<div class="side">${views}</div>`;
}

function marked({ text, passages }: MarkedFile): Content {
  const inView = passages.filter(({ start }) => start < text.length);
  const parts = inView.map(({ start, end, isRare }, at) => [
    text.slice(inView[at - 1]?.end ?? 0, start),
    html`<mark${isRare && html` class="rare"`}>${text.slice(start, end)}</mark>`,
  ]);
  return [parts, text.slice(inView.at(-1)?.end ?? 0)];
}

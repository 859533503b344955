import { asciiJson, html, type Markup } from './markup.ts';
import type { MarkTarget } from './page-data.ts';

/** Hidden until the script puts them to use. */
export const TEMPLATES: Markup = html`<template id="mark-form"><form class="mark-form" novalidate>
<p class="callout review stale" hidden></p>
<label class="score">Score
<span><input name="score" inputmode="decimal" autocomplete="off" size="5"> <span class="range muted"></span></span></label>
<label class="comment">Comment for the student <textarea name="comment" rows="2" autocomplete="off"></textarea></label>
<div class="reusable" role="group" aria-label="Reusable comments"></div>
<div class="actions">
<button class="primary" name="accept">Give mark</button>
<button type="button" name="full" aria-label="Full marks">Full</button>
<button type="button" name="zero">Zero</button>
<button type="button" name="withdraw">Withdraw</button>
</div>
<p class="state" role="status"></p>
</form></template>
<template id="comment-editor"><div class="comment-editor">
<label>Reusable comment <input name="text" autocomplete="off"></label>
<label>Points off <input name="deduction" inputmode="decimal" autocomplete="off" size="3"></label>
<p class="actions"><button type="button" name="keep">Keep comment</button>
<button type="button" name="cancel">Cancel</button></p></div></template>
<template id="terminal"><section class="terminal card" aria-label="The program">
<pre role="log"></pre>
<form><input name="line" aria-label="Type to the program" autocomplete="off" spellcheck="false">
<button>Send</button><button type="button" name="end">End input</button>
<button type="button" name="close">Close</button></form></section></template>`;

/** The script turns it into a form that marks all of these at once. */
export function markButton(targets: MarkTarget[], label: string): Markup {
  return html`<button type="button" data-targets="${asciiJson(targets)}">${label}</button>`;
}

/** It shows only where there is a desk to run the program. */
export function playButton(student: string, check: string): Markup {
  return html`<button type="button" class="play" data-play="${asciiJson({ student, check })}">Play the program</button>`;
}

import { plural } from '../../core/printable.ts';
import type { Exchange, RunRecord } from '../../core/result.ts';
import { type Content, clip, html, type Markup, preformatted } from './markup.ts';

const MAX_CONVERSATION_CHARACTERS = 16_000;
const MAX_OUTPUT_CHARACTERS = 4000;
const MAX_FILE_CHARACTERS = 4000;
const MAX_FILES = 10;
const MAX_ROLLS = 60;

/** Many checks cite the same run, and rendering runs is most of a page's cost. */
const rendered = new WeakMap<RunRecord, Markup>();

export function runView(run: RunRecord, open: boolean): Markup {
  const body = rendered.get(run) ?? bodyView(run);
  rendered.set(run, body);
  return html`<details class="run"${open && html` open`}><summary>${run.title}</summary>${body}</details>`;
}

function bodyView(run: RunRecord): Markup {
  return html`${diceView(run.dice ?? [])}
${run.conversation.length > 0 && preformatted(conversationView(run.conversation))}
${run.ending && html`<p class="callout">${run.ending}</p>`}${filesView(run)}`;
}

/** Marked as in a transcript, so that it does not depend on colour. */
export function typed(input: string): Markup {
  return html`<kbd class="typed">«${clip(input, 500)}»</kbd>`;
}

/** A long conversation loses its middle: the start gives the setting, and the end is where it went wrong. */
function conversationView(conversation: Exchange[]): Content {
  const head = countWithinBudget(conversation);
  const tail = countWithinBudget(conversation.slice(head).reverse());
  const omitted = conversation.length - head - tail;
  return [
    conversation.slice(0, head).map(exchangeView),
    omitted > 0 && gap(plural(omitted, 'exchange')),
    conversation.slice(head + omitted).map(exchangeView),
  ];
}

function countWithinBudget(exchanges: Exchange[]): number {
  let budget = MAX_CONVERSATION_CHARACTERS / 2;
  const over = exchanges.findIndex(({ output }) => {
    budget -= Math.min(output.length, MAX_OUTPUT_CHARACTERS) + 20;
    return budget < 0;
  });
  return over < 0 ? exchanges.length : over;
}

function exchangeView({ output, input }: Exchange): Content {
  const half = MAX_OUTPUT_CHARACTERS / 2;
  const excess = output.length - MAX_OUTPUT_CHARACTERS;
  const printed = excess > 0 ? [output.slice(0, half), gap(plural(excess, 'character')), output.slice(-half)] : output;
  return [printed, input !== undefined && [typed(input), '\n']];
}

function gap(amount: string): Markup {
  return html`<span class="gap">${amount} left out</span>`;
}

function diceView(rolls: number[][]): Content {
  if (rolls.length === 0) return undefined;
  const die = (face: number): Markup => html`<span class="die">${face}</span> `;
  const shown = rolls.slice(0, MAX_ROLLS).map((roll) => html`<span class="roll">${roll.map(die)}</span>`);
  const more = rolls.length > MAX_ROLLS && `and ${rolls.length - MAX_ROLLS} more`;
  return html`<p class="dice"><span class="muted">Dice</span> ${shown}${more}</p>`;
}

function filesView({ filesBefore = {}, filesAfter }: RunRecord): Content {
  const before = new Map(Object.entries(filesBefore));
  const after = new Map(Object.entries(filesAfter ?? {}));
  const names = [...new Set([...before.keys(), ...after.keys()])];
  const pairs = names.slice(0, MAX_FILES).map((name) => {
    const when = before.get(name) === after.get(name) ? 'after (unchanged)' : 'after';
    const second = filesAfter && fileView(name, when, after.get(name));
    return html`<div class="pair">${fileView(name, 'before', before.get(name))}${second}</div>`;
  });
  return [pairs, names.length > MAX_FILES && gap(plural(names.length - MAX_FILES, 'file'))];
}

function fileView(name: string, when: string, text: string | undefined): Markup {
  const absence = html`<span class="muted">${text === undefined ? '(no such file)' : '(empty)'}</span>`;
  return html`<figure><figcaption><code>${name}</code> ${when}</figcaption>
${preformatted(text ? clip(text, MAX_FILE_CHARACTERS) : absence)}</figure>`;
}

import { printable } from '../../core/printable.ts';

/** HTML that is safe as it stands. Only `html` makes one, so nothing reaches a page unescaped. */
class Markup {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type { Markup };
export type Content = Markup | string | number | false | undefined | Content[];

/** Printable ASCII with nothing to escape: most text, and quick to recognise. */
const PLAIN = /^[\t\n !#-%(-;=?-~]*$/;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Escapes every value, for use between tags or inside a quoted attribute. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, index) => source + render(values[index - 1]) + part));
}

function render(content: Content): string {
  if (content === undefined || content === false) return '';
  if (content instanceof Markup) return content.toString();
  if (Array.isArray(content)) return content.map(render).join('');
  if (typeof content === 'number' || PLAIN.test(content)) return String(content);
  return printable(content).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
}

/** JSON that can stand in a script of either kind: it has no `<`, and nothing that a wrong encoding would alter. */
export function asciiJson(value: unknown): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[<\x7f-\uffff]/g, escaped);
}

/** Data for the page's script. A browser never runs it. */
export function jsonScript(id: string, value: unknown): Markup {
  return new Markup(`<script type="application/json" id="${render(id)}">${asciiJson(value)}</script>`);
}

/** Text as it is, in a block. The parser drops one newline after `<pre>`, so the text's own must not be first. */
export function preformatted(content: Content): Markup {
  return html`<pre>\n${content}</pre>`;
}

export function clip(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit)}…` : text;
}

import { printable } from '../../../core/printable.ts';
import { askDesk } from './desk-link.ts';
import { find, fromTemplate, onClick } from './elements.ts';

const MAX_SHOWN = 100_000;

interface Shown {
  session?: string;
  output: string;
  ending?: string;
}

/** A Play button opens the student's program under it. One is open at a time. */
export function enablePlaying(): void {
  let close = (): void => {};
  onClick('[data-play]', (button) => {
    close();
    const terminal = new Terminal(JSON.parse(button.dataset.play ?? ''));
    close = () => terminal.close();
    button.parentElement?.after(terminal.element);
    terminal.focus();
  });
  addEventListener('pagehide', () => close());
}

class Terminal {
  readonly element = fromTemplate('#terminal');
  readonly #screen = find('pre', this.element);
  readonly #line = find<HTMLInputElement>('[name=line]', this.element);
  #session: string | undefined;
  /** Lines that are typed ahead wait their turn. */
  #last: Promise<void>;

  constructor(what: object) {
    this.#print('Starting…\n', 'muted');
    this.#last = this.#show(askDesk<Shown>('play', what));
    this.element.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#type(this.#line.value);
      this.#line.value = '';
    });
    find('[name=end]', this.element).addEventListener('click', () => this.#type(undefined));
    find('[name=close]', this.element).addEventListener('click', () => this.close());
  }

  focus(): void {
    this.#line.focus();
  }

  close(): void {
    this.element.remove();
    void this.#last.then(() => this.#session && askDesk('stop', { session: this.#session })).catch(() => undefined);
  }

  #type(line: string | undefined): void {
    this.#last = this.#last.then(() => {
      if (!this.#session) return undefined;
      this.#print(`${line ?? ''}\n`, 'given');
      return this.#show(askDesk<Shown>('type', { session: this.#session, line }));
    });
  }

  async #show(reply: Promise<Shown>): Promise<void> {
    const { session, output, ending }: Shown = await reply.catch((error: Error) => ({
      output: '',
      ending: error.message,
    }));
    if (session) this.#screen.replaceChildren();
    this.#session = ending ? undefined : (session ?? this.#session);
    this.#print(output.slice(-MAX_SHOWN), '');
    if (ending) this.#print(`\n${ending}`, 'muted');
    // Not disabled: the focus would leave it, and the next keys would give a mark.
    this.#line.readOnly = ending !== undefined;
  }

  #print(text: string, className: string): void {
    this.#screen.append(Object.assign(document.createElement('span'), { textContent: printable(text), className }));
    this.#screen.scrollTop = this.#screen.scrollHeight;
  }
}

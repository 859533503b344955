import { printable } from '../../../core/printable.ts';
import { roundPoints } from '../../../core/result.ts';
import type { ReusableComment } from '../../../marks/mark.ts';
import { find, fromTemplate, numberIn, onClick } from './elements.ts';
import type { MarkStore } from './mark-store.ts';

/** The reusable comments of a form: a box to tick for each, and a way to write or change one. */
export class CommentList {
  readonly #element: HTMLElement;
  readonly #list = document.createElement('ul');
  readonly #store: MarkStore;
  readonly #onToggled: (id: string, isOn: boolean) => void;
  #shown = '';

  constructor(element: HTMLElement, store: MarkStore, onToggled: (id: string, isOn: boolean) => void) {
    [this.#element, this.#store, this.#onToggled] = [element, store, onToggled];
    element.append(this.#list, editButton('New reusable comment', ''));
    this.#list.addEventListener('change', ({ target }) => {
      const { value, checked } = target as HTMLInputElement;
      onToggled(value, checked);
    });
    onClick('[name=edit]', (button) => this.#edit(store.comments.find(({ id }) => id === button.dataset.id)), element);
  }

  show(uses: string[]): void {
    const { comments } = this.#store;
    if (this.#shown !== JSON.stringify(comments)) this.#list.replaceChildren(...comments.map(rowFor));
    this.#shown = JSON.stringify(comments);
    for (const box of this.#list.querySelectorAll('input')) box.checked = uses.includes(box.value);
  }

  #edit(comment: ReusableComment | undefined): void {
    this.#element.querySelector('.comment-editor')?.remove();
    const editor = this.#element.appendChild(fromTemplate('#comment-editor'));
    const [text, deduction] = ['text', 'deduction'].map((name) => find<HTMLInputElement>(`[name=${name}]`, editor)) as [
      HTMLInputElement,
      HTMLInputElement,
    ];
    [text.value, deduction.value] = [comment?.text ?? '', String(comment?.deduction ?? '')];
    const keep = (): void => {
      const points = deduction.value.trim() === '' ? 0 : numberIn(deduction);
      if (text.value.trim() === '' || points === undefined) {
        (points === undefined ? deduction : text).setAttribute('aria-invalid', 'true');
        return;
      }
      // Ids sort in the order in which the comments were written.
      const id = comment?.id ?? `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;
      editor.remove();
      this.#store.keepComment({ id, text: text.value.trim(), deduction: roundPoints(Math.abs(points)) });
      if (!comment) this.#onToggled(id, true);
    };
    onClick('[name=keep]', keep, editor);
    onClick('[name=cancel]', () => editor.remove(), editor);
    editor.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement) || event.isComposing) return;
      event.preventDefault();
      keep();
    });
    text.focus();
  }
}

function rowFor({ id, text, deduction }: ReusableComment): HTMLElement {
  const [row, label] = [document.createElement('li'), document.createElement('label')];
  const box = Object.assign(document.createElement('input'), { type: 'checkbox', value: id });
  label.append(box, printable(deduction > 0 ? `${text} (−${deduction})` : text));
  row.append(label, editButton('Edit', id));
  return row;
}

function editButton(textContent: string, id: string): HTMLElement {
  const button = Object.assign(document.createElement('button'), { type: 'button', name: 'edit', textContent });
  button.dataset.id = id;
  return button;
}

import { isStale } from '../../../marks/mark.ts';
import type { MarkTarget } from '../page-data.ts';
import { MarkForm } from './mark-form.ts';
import type { MarkStore } from './mark-store.ts';

/** Turns each of a student's Override buttons into a form when it is pressed. */
export function enableOverrides(store: MarkStore): void {
  for (const button of document.querySelectorAll<HTMLElement>('button[data-target]')) {
    const target: MarkTarget = JSON.parse(button.dataset.target ?? '');
    const openForm = (): MarkForm => {
      const form = new MarkForm(store, target);
      button.parentElement?.replaceWith(form.element);
      reveal(form.element);
      return form;
    };
    const mark = store.get(target);
    // The scores on the page do not include these marks, so they must not stay out of sight.
    if (mark && (store.isLocal(target) || isStale(mark, target.fingerprint))) openForm();
    else button.addEventListener('click', () => openForm().focus());
  }
  addEventListener('hashchange', () => reveal(document.getElementById(location.hash.slice(1))));
}

function reveal(element: HTMLElement | null): void {
  for (let outer = element; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement) outer.open = true;
  }
}

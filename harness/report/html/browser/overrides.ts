import type { MarkTarget } from '../page-data.ts';
import { onClick } from './elements.ts';
import { MarkForm } from './mark-form.ts';
import type { MarkStore } from './mark-store.ts';

/** Opens a form under each Override or Mark all button when it is pressed. */
export function enableOverrides(store: MarkStore): void {
  const targetsOf = (button: HTMLElement): MarkTarget[] => JSON.parse(button.dataset.targets ?? '');
  const openForm = (button: HTMLElement): MarkForm => {
    const form = new MarkForm(store);
    form.show(targetsOf(button));
    button.parentElement?.after(form.element);
    reveal(form.element);
    return form;
  };
  onClick('[data-targets]', (button) => openForm(button).focus());
  for (const button of document.querySelectorAll<HTMLElement>('[data-targets]')) {
    // The scores on the page do not include these marks, so they must not stay out of sight.
    const isLeftOut = (target: MarkTarget): boolean => store.isLocal(target) || store.changeOf(target) !== undefined;
    if (targetsOf(button).every(isLeftOut)) openForm(button);
  }
  addEventListener('hashchange', () => reveal(document.getElementById(location.hash.slice(1))));
}

function reveal(element: HTMLElement | null): void {
  for (let outer = element; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement) outer.open = true;
  }
}

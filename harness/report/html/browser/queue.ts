import { printable } from '../../../core/printable.ts';
import type { QueueItem } from '../page-data.ts';
import { find, setText } from './elements.ts';
import { showEvidence } from './evidence.ts';
import { MarkForm } from './mark-form.ts';
import type { MarkStore } from './mark-store.ts';
import { fillQueueList } from './queue-list.ts';

export function startQueue(items: QueueItem[], store: MarkStore): void {
  const list = find<HTMLSelectElement>('#items');
  const itemAt = (index: number): QueueItem => items[index] as QueueItem;
  const isOpen = (item: QueueItem): boolean => store.scoreOf(item) === undefined;
  let current = -1;

  const show = (index: number): void => {
    if (index === current || !items[index]) return;
    current = index;
    list.selectedIndex = index;
    showHeading(itemAt(index), index, items.length);
    form.show(itemAt(index));
    showEvidence(itemAt(index));
    scrollTo(0, 0);
  };
  const goTo = (index: number): void => {
    show(index);
    form.focus();
  };
  const advance = (): void => {
    const later = items.findIndex((item, index) => index > current && isOpen(item));
    goTo(later >= 0 ? later : items.findIndex(isOpen));
  };
  const form = new MarkForm(store, itemAt(0), advance);

  find('#item-form').append(form.element);
  fillQueueList(list, items, store);
  list.addEventListener('change', () => show(list.selectedIndex));
  find('#next').addEventListener('click', () => goTo(current + 1));
  find('#previous').addEventListener('click', () => goTo(current - 1));
  bindKeys(form, {
    enter: () => form.accept(),
    f: () => form.give(itemAt(current).max),
    z: () => form.give(0),
    c: () => form.comment.focus(),
    n: () => goTo(current + 1),
    p: () => goTo(current - 1),
    s: () => find('#save').click(),
  });
  warnWhenPdfHasKeyboard(form);
  goTo(Math.max(0, items.findIndex(isOpen)));
}

function showHeading(item: QueueItem, index: number, count: number): void {
  setText(find('#item-position'), `Item ${index + 1} of ${count}`);
  setText(find('#item-title'), item.title);
  setText(find('#item-student'), item.studentName);
  setText(find('#item-id'), printable(item.student));
  find<HTMLAnchorElement>('#item-student').href = `./${item.pageUrl}`;
}

function bindKeys(form: MarkForm, actions: Record<string, () => void>): void {
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented) return;
    if (key === 'escape') return form.focus();
    if (event.target === form.comment) return;
    if (key === 'enter' && (event.target as Element).closest('a, button, summary')) return;
    const action = actions[key];
    if (action || (event.target === form.score && /^\p{L}$/u.test(key))) {
      // A stray letter would spoil the score, and with it the mark.
      event.preventDefault();
      // A key held down must not mark work that nobody has seen.
      if (!event.repeat || key === 'n' || key === 'p') action?.();
    } else if (/^[\d-]$/.test(key) && event.target !== form.score) {
      form.focus();
    }
  });
}

function warnWhenPdfHasKeyboard(form: MarkForm): void {
  const warning = find('#focus-warning');
  addEventListener('blur', () => {
    warning.hidden = !(document.activeElement instanceof HTMLIFrameElement);
  });
  // Not on focus: the panel would shift under the click that brings the focus back.
  for (const type of ['click', 'keydown']) {
    addEventListener(type, () => {
      warning.hidden = true;
    });
  }
  warning.addEventListener('click', () => form.focus());
}

import type { QueueItem } from '../page-data.ts';
import { find, setText } from './elements.ts';
import type { MarkStore } from './mark-store.ts';

/** Fills the list of items, and keeps it and the count of marks up to date. */
export function fillQueueList(list: HTMLSelectElement, items: QueueItem[], store: MarkStore): void {
  let group = document.createElement('optgroup');
  const rows = items.map((item, index) => {
    if (item.check !== items[index - 1]?.check) {
      group = list.appendChild(Object.assign(document.createElement('optgroup'), { label: item.title }));
    }
    return { item, option: group.appendChild(new Option()) };
  });
  const describe = (): void => {
    let marked = 0;
    for (const { item, option } of rows) {
      const score = store.scoreOf(item);
      if (score !== undefined) marked++;
      setText(option, score === undefined ? item.studentName : `✓ ${item.studentName}: ${score}`);
      option.classList.toggle('given', score !== undefined);
    }
    setText(find('#progress'), `${marked} of ${items.length} marked`);
    find('#done').hidden = marked < items.length;
  };
  store.addEventListener('change', describe);
  describe();
}

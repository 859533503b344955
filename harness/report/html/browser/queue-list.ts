import type { QueueItem } from '../page-data.ts';
import { find, setText } from './elements.ts';
import type { MarkStore } from './mark-store.ts';

export function fillQueueList(list: HTMLSelectElement, items: QueueItem[]): void {
  list.replaceChildren();
  let group = document.createElement('optgroup');
  for (const [index, item] of items.entries()) {
    if (item.check !== items[index - 1]?.check)
      group = list.appendChild(Object.assign(document.createElement('optgroup'), { label: item.title }));
    group.append(new Option());
  }
}

/** An item counts as marked only once its mark is safe. */
export function describeQueueList(list: HTMLSelectElement, items: QueueItem[], store: MarkStore): void {
  const options = [...list.options];
  let marked = 0;
  for (const [index, item] of items.entries()) {
    const [option, old] = [options[index] as HTMLOptionElement, store.staleScoreOf(item)];
    const score = store.isOnItsWay(item) ? undefined : store.scoreOf(item);
    const stale = old === undefined ? '' : ` (stale mark: ${old})`;
    if (score !== undefined) marked++;
    setText(option, score === undefined ? item.studentName + stale : `✓ ${item.studentName}: ${score}`);
    option.classList.toggle('given', score !== undefined);
  }
  setText(find('#progress'), `${marked} of ${items.length} marked`);
  find('#done').hidden = marked < items.length;
}

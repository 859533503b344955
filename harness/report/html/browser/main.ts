import type { DataScripts } from '../page-data.ts';
import { MarkStore } from './mark-store.ts';
import { enableOverrides } from './overrides.ts';
import { enableAnswers } from './questions.ts';
import { startQueue } from './queue.ts';
import { enableSaving } from './save-bar.ts';
import { enableSorting } from './sort-table.ts';

const roster = document.querySelector<HTMLTableElement>('table.roster');
if (roster) enableSorting(roster);

const data = (window as DataScripts).gradewrightClass;
if (data) {
  // Pages opened from files may all share one storage, so the report's folder tells classes apart.
  const folder = new URL(document.body.dataset.root ?? './', location.href).pathname;
  const store = new MarkStore(data, folder);
  enableSaving(store, data.command);
  enableOverrides(store);
  enableAnswers(store);
  const queue = document.getElementById('queue');
  if (queue) startQueue(JSON.parse(queue.dataset.items ?? '[]'), store);
}

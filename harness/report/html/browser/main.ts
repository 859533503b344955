import type { DataScripts } from '../page-data.ts';
import { DeskLink } from './desk-link.ts';
import { find, onClick } from './elements.ts';
import { refresher } from './live.ts';
import { MarkStore } from './mark-store.ts';
import { enableOverrides } from './overrides.ts';
import { enableAnswers } from './questions.ts';
import { Queue } from './queue.ts';
import { describeSaving, enableSaving } from './save-bar.ts';
import { enableSorting } from './sort-table.ts';
import { enablePlaying } from './terminal.ts';

const sortAgain = enableSorting();
const data = (window as DataScripts).gradewrightClass;
if (data) {
  // Pages opened from files may all share one storage, so the report's folder tells classes apart.
  const folder = new URL(document.body.dataset.root ?? './', location.href).pathname;
  const store = new MarkStore(data, folder);
  const refresh = refresher((page) => {
    sortAgain();
    showAnswers();
    queue?.takeItemsFrom(page);
  });
  const showAnswers = enableAnswers(store);
  const queue = document.getElementById('queue') ? new Queue(store) : undefined;
  enableSaving(store);
  enableOverrides(store);
  const showUndo = (): boolean => find('#undo').toggleAttribute('disabled', !store.canUndo);
  store.addEventListener('change', showUndo);
  showUndo();
  onClick('#undo', () => store.undo());
  if (data.desk) {
    const link = new DeskLink(store, data.desk);
    link.addEventListener('regraded', refresh);
    // The queue shows marks by itself, and fetching it is work that grows with the class.
    if (!queue) link.addEventListener('marks', refresh);
    enablePlaying();
  } else describeSaving(store, data.command);
}

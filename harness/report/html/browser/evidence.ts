import type { DataScripts, QueueItem } from '../page-data.ts';
import { find } from './elements.ts';

let wanted: QueueItem | undefined;

/** Loads one student's evidence on demand, so that the queue opens at once however large the class. */
export function showEvidence(item: QueueItem): void {
  const pane = find('#evidence');
  wanted = item;
  // One student's work must never sit beside another's name.
  pane.replaceChildren();
  const script = document.createElement('script');
  const finish = (event: Event): void => {
    script.remove();
    if (wanted !== item) return;
    const evidence = event.type === 'load' ? (window as DataScripts).gradewrightEvidence : undefined;
    const view = evidence?.checks.find(({ check }) => check === item.check)?.view;
    if (view === undefined) pane.textContent = 'The evidence is missing. Reload this page, or grade the class again.';
    else pane.innerHTML = `${view}<h2>Source</h2>${evidence?.source}`;
  };
  script.addEventListener('load', finish);
  script.addEventListener('error', finish);
  script.src = `./${item.evidenceUrl}`;
  document.head.append(script);
}

/** Keeps a served page up to date: it is fetched again, and the parts that have changed take the place of the old. */

/** Forms and terminals that a person has opened. They move over to the new part. */
const OPENED = '.mark-form, .terminal';

export function putUnder(anchor: Element, opened: Element): void {
  anchor.querySelector('[data-targets], [data-play]')?.parentElement?.after(opened);
}

export function refresher(onRefreshed: (page: Document) => void): () => Promise<void> {
  const shown = new Map([...document.querySelectorAll('[data-live]')].map((part) => [part.id, part.outerHTML]));
  let [isWanted, isBusy] = [false, false];
  const refresh = async (): Promise<void> => {
    isWanted = true;
    if (isBusy || document.hidden) return;
    [isWanted, isBusy] = [false, true];
    const text = await fetch(location.pathname)
      .then((response) => response.text())
      .catch(() => '');
    const page = new DOMParser().parseFromString(text, 'text/html');
    for (const fresh of page.querySelectorAll('[data-live]')) {
      const old = document.getElementById(fresh.id);
      if (!old || shown.get(fresh.id) === fresh.outerHTML) continue;
      shown.set(fresh.id, fresh.outerHTML);
      replace(old, fresh);
    }
    onRefreshed(page);
    isBusy = false;
    if (isWanted) await refresh();
  };
  document.addEventListener('visibilitychange', () => isWanted && refresh());
  return refresh;
}

function replace(old: HTMLElement, fresh: Element): void {
  const focused = old.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
  const folds = [...old.querySelectorAll<HTMLDetailsElement>('details[id]')].map(({ id, open }) => ({ id, open }));
  const opened = [...old.querySelectorAll(OPENED)].map((element) => ({
    element,
    id: element.parentElement?.closest('[id]')?.id,
  }));
  old.replaceWith(fresh);
  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute('open', open);
  for (const { element, id = '' } of opened) {
    const anchor = document.getElementById(id);
    if (anchor) putUnder(anchor, element);
  }
  focused?.focus({ preventScroll: true });
}

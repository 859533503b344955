/** Makes the table of students sortable. Returns the way to sort it as before, after it has been replaced. */
export function enableSorting(): () => void {
  const collator = new Intl.Collator('en', { numeric: true });
  /** Every sort starts from the order by name, so that ties stay in it. */
  const byName = new WeakMap<HTMLTableElement, HTMLTableRowElement[]>();
  let order: { column: number; descending: boolean } | undefined;
  const sort = (): void => {
    const table = document.querySelector<HTMLTableElement>('table.roster');
    if (!table || !order) return;
    const { column, descending } = order;
    const rows = byName.get(table) ?? [...(table.tBodies[0]?.rows ?? [])];
    byName.set(table, rows);
    const headings = [...table.querySelectorAll('thead th')];
    const textOf = (row: HTMLTableRowElement): string => row.cells[column]?.textContent ?? '';
    const numberOf = (row: HTMLTableRowElement): number => Number.parseFloat(textOf(row)) || 0;
    const compare = (a: HTMLTableRowElement, b: HTMLTableRowElement): number =>
      headings[column]?.classList.contains('number')
        ? numberOf(a) - numberOf(b)
        : collator.compare(textOf(a), textOf(b));
    for (const heading of headings) heading.removeAttribute('aria-sort');
    headings[column]?.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
    table.tBodies[0]?.append(...rows.toSorted((a, b) => (descending ? compare(b, a) : compare(a, b))));
  };
  document.addEventListener('click', ({ target }) => {
    const heading = (target as Element).closest<HTMLTableCellElement>('.roster thead th');
    if (!heading) return;
    order = { column: heading.cellIndex, descending: heading.getAttribute('aria-sort') === 'ascending' };
    sort();
  });
  return sort;
}

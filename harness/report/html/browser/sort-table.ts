export function enableSorting(table: HTMLTableElement): void {
  const body = table.tBodies[0];
  const headings = [...table.querySelectorAll<HTMLTableCellElement>('thead th')];
  // Every sort starts from the order by name, so that ties stay in it.
  const rows = [...(body?.rows ?? [])];
  const collator = new Intl.Collator('en', { numeric: true });
  for (const heading of headings) {
    const isNumeric = heading.classList.contains('number');
    const textOf = (row: HTMLTableRowElement): string => row.cells[heading.cellIndex]?.textContent ?? '';
    const numberOf = (row: HTMLTableRowElement): number => Number.parseFloat(textOf(row)) || 0;
    const compare = (a: HTMLTableRowElement, b: HTMLTableRowElement): number =>
      isNumeric ? numberOf(a) - numberOf(b) : collator.compare(textOf(a), textOf(b));
    heading.addEventListener('click', () => {
      const descending = heading.getAttribute('aria-sort') === 'ascending';
      for (const other of headings) other.removeAttribute('aria-sort');
      heading.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
      body?.append(...rows.toSorted((a, b) => (descending ? compare(b, a) : compare(a, b))));
    });
  }
}

/** A notebook as Jupyter saves it. A string is a cell of code, and an object is a whole cell. */
export function notebookOf(cells: (string | object)[], metadata = {}) {
  const saved = cells.map((cell) =>
    typeof cell === 'string' ? { cell_type: 'code', metadata: {}, outputs: [], source: cell.split(/(?<=\n)/) } : cell,
  );
  return JSON.stringify({ cells: saved, metadata, nbformat: 4, nbformat_minor: 5 }, null, 1);
}

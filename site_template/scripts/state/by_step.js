// What the build worked out for each position of the reader. It lists only the changes.

/** Before its first change, a thing is as it will be then. */
export function tableOf(changes, positions) {
  const table = new Array(positions).fill(changes[0][1]);
  for (const [at, [from, shown]] of changes.entries())
    table.fill(shown, from, changes[at + 1]?.[0]);
  return table;
}

/** The wiring of each cell, with its `byStep` in full. Call before any figure is redrawn. */
export function withTables({ cells, drawings, positions }) {
  const drawn = [];
  for (const each of document.querySelectorAll(".drawn")) drawn[each.dataset.cell] = each;
  // A drawing that the page holds already, as a still does, is not sent twice.
  const html = drawings.map((each) => (typeof each === "number" ? drawn[each]?.innerHTML : each));
  return cells.map((cell) => {
    if (!cell.byStep) return cell;
    const changes = cell.byStep.map(([from, it]) => [from, cell.kind === "figure" ? html[it] : it]);
    return { ...cell, byStep: tableOf(changes, positions) };
  });
}

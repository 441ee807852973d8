// Which rows of the table are shown, and in what order.

const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFC").toLowerCase();

/** Numbers by size and text by alphabet; empty cells come last either way. */
function compare(one, other, direction) {
  if (!one || !other) return !one - !other;
  return direction * (one - other || collator.compare(one, other));
}

export function arranged(rows, { filter, accepts, sort }) {
  const wanted = folded(filter.trim());
  const matches = (row) => row.cells.some((cell) => folded(cell).includes(wanted));
  const found = rows.filter((row) => accepts(row) && (!wanted || matches(row)));
  if (sort) found.sort((a, b) => compare(a.cells[sort.index], b.cells[sort.index], sort.direction));
  return found;
}

/** In pixels: wide enough for nearly every cell, and for the name. */
export function columnWidths({ columns, rows }, font) {
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
  return columns.map(({ name, key }, index) => {
    const cells = rows.map((row) => row.cells[index]).sort((a, b) => a.length - b.length);
    const usual = ruler.measureText(cells[Math.ceil(0.98 * (cells.length - 1))]).width;
    const least = ["FORM", "TOKENS"].includes(key) ? 120 : 8 * name.length + 28;
    return Math.round(Math.max(least, Math.min(360, usual + 28)));
  });
}

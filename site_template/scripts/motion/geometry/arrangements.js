// Where each cell of a heatmap or a gallery is in its image, in pixels.

import { numbersIn } from "./numbers.js";

/** From an image's `data-grid`, `data-order` and `data-tiles`. */
export function arrangement({ grid, order, tiles }) {
  const [columns, rows] = numbersIn(grid);
  const [across, tileCount, margin] = tiles ? numbersIn(tiles) : [1, 1, 0];
  const [perTile, wide, tall] = [columns * rows, columns + 2 * margin, rows + 2 * margin];
  const count = perTile * tileCount;
  const places = [];
  if (order) for (const [place, cell] of numbersIn(order).entries()) places[cell] = place;
  return {
    count,
    /** So many cells at a time are sure to lie side by side. */
    together: order ? 1 : columns,
    width: across * wide,
    height: Math.ceil(tileCount / across) * tall,
    pixelOf(cell) {
      const place = places[cell] ?? cell;
      const [tile, within] = [Math.floor(place / perTile), place % perTile];
      return [
        (tile % across) * wide + margin + (within % columns),
        Math.floor(tile / across) * tall + margin + Math.floor(within / columns),
      ];
    },
  };
}

/** The first cell of each run: cells that lie side by side, in order, and so can be drawn as one. */
export function runStarts({ count, together, pixelOf }) {
  const starts = [];
  let [lastX, lastY] = [];
  for (let cell = 0; cell < count; cell += together) {
    const [x, y] = pixelOf(cell);
    if (x !== lastX + 1 || y !== lastY) starts.push(cell);
    [lastX, lastY] = [x + together - 1, y];
  }
  return starts;
}

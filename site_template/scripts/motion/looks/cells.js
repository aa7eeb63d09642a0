// The cells of a heatmap or a gallery, which fly one run after another to a new arrangement.
// `boxOfRun` says where cells are when the look is at `home`, and `images` what they are drawn from.

import { boxOf, carrier } from "../boxes.js";
import { arrangement, runStarts } from "../geometry/arrangements.js";
import { clamp, mixEach } from "../geometry/numbers.js";
import { contextAround } from "./canvas.js";

const STAGGER = 0.55; // The share of the flight that has gone when the last run sets off.
const LATE = 0.7; // The new colours come in from here, since drawing both images costs twice as much.
const MOST_DRAWN_TWICE = 1000; // With more runs than this, each takes the new colours at its own time.
const GOLDEN = 0.618_034; // Its multiples scatter those times evenly.
const MOST_RUNS = 20_000;

export function imageIn(keyed) {
  const images = keyed.querySelectorAll("img[data-grid]:not([data-is-leaving])");
  return images.length === 1 ? images[0] : null;
}

/** A text that differs if the cells of a picture are arranged differently. */
export function arrangementOf(keyed) {
  const { grid, order, tiles } = (keyed.firstElementChild && imageIn(keyed)?.dataset) ?? {};
  return grid && `${grid}/${order}/${tiles}`;
}

export function countOfCells(keyed) {
  return arrangementOf(keyed) ? arrangement(imageIn(keyed).dataset).count : null;
}

const CELLS = {
  create: (layer) => layer.element.appendChild(document.createElement("canvas")),

  paint(canvas, look) {
    const { starts, count, images, opacity } = look;
    const boxOfRun = placed(look);
    const lengths = starts.map((start, at) => (starts[at + 1] ?? count) - start);
    const boxes = starts.map((start, at) => boxOfRun(start, lengths[at]));
    const [context, scale] = [contextAround(canvas, boxes), devicePixelRatio];
    const edges = boxes.map((box) => onWholePixels(box, scale));
    canvas.style.opacity = opacity;
    context.globalCompositeOperation = "source-over";
    const dissolves = starts.length > MOST_DRAWN_TWICE;
    let taken = 0;
    for (const { image, pixelOf, weight } of images) {
      if (!weight || !image.naturalWidth) continue;
      context.globalAlpha = dissolves ? 1 : weight;
      for (const [at, [x, y, right, bottom]] of edges.entries()) {
        const lot = ((at * GOLDEN) % 1) - taken;
        if (dissolves && (lot < 0 || lot >= weight)) continue;
        const [column, row] = pixelOf(starts[at]);
        context.imageSmoothingEnabled = right - x < lengths[at];
        context.drawImage(image, column, row, lengths[at], 1, x, y, right - x, bottom - y);
      }
      taken += weight;
      // The weights add up to one, so the cells stay solid.
      if (!dissolves) context.globalCompositeOperation = "lighter";
    }
  },

  blend(from, to) {
    const starts = [...new Set([...from.starts, ...to.starts])].sort((a, b) => a - b);
    if (from.count !== to.count || starts.length > MOST_RUNS) return null;
    const [startOf, endOf] = [from, to].map((look) => remembered(placed(look)));
    const delays = new Float32Array(to.count);
    for (const [at, start] of starts.entries()) {
      delays.fill((STAGGER * at) / starts.length, start, starts[at + 1]);
    }
    const sharing = ({ images }, by) =>
      images.map((each) => ({ ...each, weight: each.weight * by }));
    return (progress) => {
      const box = mixEach(from.box, to.box, progress);
      const boxOfRun = (cell, length) => {
        const gone = clamp((progress - delays[cell]) / (1 - STAGGER));
        return mixEach(startOf(cell, length), endOf(cell, length), gone * gone * (3 - 2 * gone));
      };
      const renewed = clamp((progress - LATE) / (1 - LATE));
      const images = [...sharing(from, 1 - renewed), ...sharing(to, renewed)].filter(
        ({ weight }) => weight,
      );
      return { kind: CELLS, box, home: box, count: to.count, starts, boxOfRun, images };
    };
  },
};

export function cellsOf(element) {
  const cells = arrangement(element.dataset);
  const { count, pixelOf } = cells;
  const box = boxOf(element);
  const toScreen = carrier([0, 0, cells.width, cells.height], box);
  const boxOfRun = (cell, length) => toScreen([...pixelOf(cell), length, 1]);
  // The figure's own image may be given new contents in mid-flight.
  const image = Object.assign(new Image(), { src: element.src });
  const images = [{ image: image.complete ? image : element, pixelOf, weight: 1 }];
  return { kind: CELLS, box, home: box, count, starts: runStarts(cells), boxOfRun, images };
}

function placed({ boxOfRun, home, box }) {
  const carry = carrier(home, box);
  return (cell, length) => carry(boxOfRun(cell, length));
}

/** A flight asks about the same runs in every frame. */
function remembered(boxOfRun) {
  const known = new Map();
  return (cell, length) => {
    if (known.get(cell)?.length !== length)
      known.set(cell, { length, box: boxOfRun(cell, length) });
    return known.get(cell).box;
  };
}

/** Edges in the screen's own pixels, so that no seam shows between two runs. */
function onWholePixels([left, top, width, height], scale) {
  const x = Math.round(left * scale);
  const y = Math.round(top * scale);
  const right = Math.max(Math.round((left + width) * scale), x + 1);
  return [x, y, right, Math.max(Math.round((top + height) * scale), y + 1)];
}

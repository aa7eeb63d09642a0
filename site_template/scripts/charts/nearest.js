// Which datum a pointer or an arrow key means. Distances are in pixels.

import { middleOf } from "./series.js";

const REACH = 40;
const DOT_RADIUS = 6; // So that a dot can be told from the bar that it lies on.

/** Among series of one chart. Null if none is within `reach`. */
export function nearest(among, point, reach = REACH) {
  const frame = among[0]?.chart.getBoundingClientRect();
  let best = null;
  for (const series of among) {
    const { index, isAbreast } = series.rows
      ? nearestRow(series, point)
      : nearestIn(series, point, frame);
    const box = series.boxOf(index, frame);
    const distance = distanceTo(box, point) - (series.hasBoxes ? 0 : DOT_RADIUS);
    // A line can be read from above or below, and bare points share the whole picture out.
    const isEverywhere = series.isAlongX ? isAbreast : series.isQuiet && !series.hasBoxes;
    if (!isEverywhere && distance > reach) continue;
    const size = (box.right - box.left) * (box.bottom - box.top);
    if (!best || (distance - best.distance || size - best.size) <= 0) {
      best = { series, index, distance, size };
    }
  }
  return best;
}

function distanceTo({ left, top, right, bottom }, { clientX: x, clientY: y }) {
  return Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
}

function nearestRow(series, point) {
  const distances = series.rows.map((_, index) => distanceTo(series.boxOf(index), point));
  return { index: distances.indexOf(Math.min(...distances)) };
}

/** One pass that makes no objects, which is quick enough that no index is worth building. */
function nearestIn({ sides, hasBoxes, isAlongX }, { clientX, clientY }, frame) {
  const [wide, tall] = [frame.width / 100, frame.height / 100];
  const [x, y] = [(clientX - frame.x) / wide, (clientY - frame.y) / tall];
  const [size, far, upright] = [hasBoxes ? 4 : 2, hasBoxes ? 2 : 0, isAlongX ? tall / 1e4 : tall];
  let [index, least, leastArea] = [0, Number.POSITIVE_INFINITY, 0];
  let [first, last] = [100, 0];
  for (let at = 0; at < sides.length; at += size) {
    const left = sides[at];
    const top = sides[at + 1];
    const right = sides[at + far];
    const bottom = sides[at + far + 1];
    const across = Math.max(left - x, x - right, 0) * wide;
    const down = Math.max(top - y, y - bottom, 0) * upright;
    const distance = across * across + down * down;
    const area = (right - left) * (bottom - top);
    // Of two that the pointer is in, the smaller, or else the one drawn on top.
    if (distance < least || (distance === least && area <= leastArea)) {
      index = at / size;
      least = distance;
      leastArea = area;
    }
    first = Math.min(first, left);
    last = Math.max(last, right);
  }
  return { index, isAbreast: Math.max(first - x, x - last) * wide <= REACH };
}

/** The next datum in a direction, such as [1, 0] for right. Null if there is none that way. */
export function towards(among, from, [right, down]) {
  const frame = from.series.chart.getBoundingClientRect();
  const start = middleOf(from.series.boxOf(from.index, frame));
  let best = null;
  for (const series of among) {
    for (let index = 0; index < series.count; index += 1) {
      const { clientX, clientY } = middleOf(series.boxOf(index, frame));
      const [x, y] = [clientX - start.clientX, clientY - start.clientY];
      const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
      // One that is in line comes before a nearer one that is off to the side.
      const cost = ahead + 3 * aside;
      if (ahead > 0.01 && (!best || cost < best.cost)) best = { series, index, cost };
    }
  }
  return best;
}

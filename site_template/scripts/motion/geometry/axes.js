// Where the axes of one plot would put what is drawn on another. Places are shares of the picture.

import { mix, numbersIn } from "./numbers.js";

const FARTHEST = 1000; // In pictures. Browsers draw very long shapes badly.
const same = (share) => share;

export const UNMOVED = { x: same, y: same };

/** Each of `x` and `y` has its `scale`, and its values at the `start` and `end` of the picture. */
export function axesOf({ dataset }) {
  if (!dataset?.axes || !dataset.scales) return null;
  const [left, right, top, bottom] = numbersIn(dataset.axes);
  const [x, y] = dataset.scales.split(" ");
  return { x: { scale: x, start: left, end: right }, y: { scale: y, start: top, end: bottom } };
}

export function projection(from, to) {
  if (!from || !to) return UNMOVED;
  const [x, y] = [along(from.x, to.x), along(from.y, to.y)];
  return x === same && y === same ? UNMOVED : { x, y };
}

export const movesAcross = ({ x }) => x !== same;

function along(from, to) {
  const kindOf = ({ scale }) => (scale === "log" ? "linear" : scale);
  const isSame = from.scale === to.scale && from.start === to.start && from.end === to.end;
  if (isSame || kindOf(from) !== kindOf(to) || to.scale === "category") return same;
  const convert =
    from.scale === to.scale ? same : to.scale === "log" ? Math.log10 : (power) => 10 ** power;
  return (share) => {
    const moved = (convert(mix(from.start, from.end, share)) - to.start) / (to.end - to.start);
    return Math.abs(moved) < FARTHEST ? moved : Math.sign(moved) * FARTHEST || share;
  };
}

/** The blend of `data-axes` that agrees with marks which move in straight lines, or else null. */
export function blendAxes(from, to, upright) {
  if (!from || !to || from.x.scale !== to.x.scale || from.y.scale !== to.y.scale) return null;
  const edges = (one, other, progress) => {
    const [before, after] = [one, other].map(({ start, end }) => 1 / (end - start));
    const stretch = mix(before, after, progress);
    const start = mix(one.start * before, other.start * after, progress) / stretch;
    return Number.isFinite(start)
      ? `${start} ${start + 1 / stretch}`
      : `${other.start} ${other.end}`;
  };
  return (progress) => `${edges(from.x, to.x, progress)} ${edges(from.y, to.y, upright(progress))}`;
}

// Blends of the attributes that say where things are.

import { movesAcross } from "./axes.js";
import { blendNumbers, mix, numbersIn, rounded } from "./numbers.js";
import { blendOutlines, canReshape, mapOutline, outlineOf, pathOf } from "./outlines.js";

const GEOMETRIC = /^(?:[cr]?[xy][12]?|r|points|transform|viewBox|width|height)$/;
const LENGTH = /^(?:left|top|right|bottom|width|height|font-size)$/;
const AMOUNT = /^(?:aspect-ratio|stroke-width|(?:stroke-|fill-)?opacity)$/;

/** Null if the attribute can only change at once. */
export function blendAttribute(name, from, to) {
  if (name === "style") return blendStyles(from, to);
  return GEOMETRIC.test(name) || AMOUNT.test(name) ? blendNumbers(from, to) : null;
}

export function declarationsIn(style) {
  return style.split(";").map((text) => {
    const colon = text.indexOf(":");
    return { text, name: text.slice(0, Math.max(colon, 0)).trim(), value: text.slice(colon + 1) };
  });
}

function blendStyles(from, to) {
  const before = new Map(declarationsIn(from).map(({ name, value }) => [name, value]));
  const parts = declarationsIn(to).map(({ text, name, value }) => {
    const start = before.get(name) ?? (name.endsWith("opacity") ? "1" : value);
    const blend = start !== value && blendProperty(name, start, value);
    return blend ? (progress) => `${name}:${blend(progress)}` : text;
  });
  if (!parts.some((part) => part.call)) return null;
  return (progress) => parts.map((part) => (part.call ? part(progress) : part)).join(";");
}

function blendProperty(name, from, to) {
  // A custom property with no unit may be a count, such as of columns.
  const isMeasure = name.startsWith("--") && /\d(?:%|em|px)$/.test(to);
  if (isMeasure || AMOUNT.test(name)) return blendNumbers(from, to);
  if (
    !LENGTH.test(name) ||
    ![from, to].every((length) => /[%)a-z]$/.test(length) && /\d/.test(length))
  ) {
    return null;
  }
  const sum = (progress) => `calc(${from}*${rounded(1 - progress)} + ${to}*${rounded(progress)})`;
  return blendNumbers(from, to) ?? sum;
}

export function canBlendPaths(from, to) {
  const [start, end] = [outlineOf(from), outlineOf(to)];
  if (start && end) return canReshape(start, end);
  return arcFlags(from) === arcFlags(to) && blendNumbers(from, to) !== null;
}

/** These are 0 or 1, with nothing between. */
function arcFlags(path) {
  const flags = (arc) => numbersIn(arc).filter((_, at) => at % 7 === 3 || at % 7 === 4);
  return String(path.match(/a[^a-df-z]*/gi)?.map(flags));
}

/** `sizes` are those of the viewBox, before and after. `forward` and `back` are projections between
 *  the axes. `isMarked` says whether something sits on a point, given in shares, of the new picture. */
export function blendPaths(from, to, sizes, { forward, back, isMarked }) {
  const [start, end] = [outlineOf(from), outlineOf(to)];
  if (!start || !end) return blendNumbers(from, to);
  // It is shares of the height that move evenly, as they do for what is placed in percent.
  const [[width, before], [, after]] = sizes;
  const taller = (outline, by) => mapOutline(outline, ([x, y]) => [x, y * by]);
  const onPoints =
    ({ x, y }) =>
    (point) => [x(point[0] / width) * width, y(point[1])];
  const [lastX, lastY] = end.at(-1).points.at(-1);
  const blend = blendOutlines(taller(start, 1 / before), taller(end, 1 / after), {
    across: movesAcross(forward) ? (x) => forward.x(x / width) * width : undefined,
    ...(!isMarked(lastX / width, lastY / after) && {
      forward: onPoints(forward),
      back: onPoints(back),
    }),
  });
  return (progress) => pathOf(taller(blend(progress), mix(before, after, progress)));
}

// Blends of the attributes that say where things are.

import { movesAcross } from "./axes.js";
import { blendNumbers, numbersIn, rounded } from "./numbers.js";
import { blendOutlines, canReshape, outlineOf, pathOf } from "./outlines.js";

const GEOMETRIC = /^(?:[cr]?[xy][12]?|r|points|transform|viewBox|width|height)$/;
const LENGTH = /^(?:left|top|right|bottom|width|height|font-size)$/;
const AMOUNT = /^(?:aspect-ratio|stroke-width|(?:stroke-|fill-)?opacity)$/;

const UPRIGHT = /^(?:top|height|cy)$/;
const even = (progress) => progress;

/** Null if the attribute can only change at once. `upright` is the progress of shares of the height. */
export function blendAttribute(name, from, to, upright = even) {
  if (name === "style") return blendStyles(from, to, upright);
  const blend = GEOMETRIC.test(name) || AMOUNT.test(name) ? blendNumbers(from, to) : null;
  return paced(blend, name, to, upright);
}

const paced = (blend, name, to, upright) =>
  blend && UPRIGHT.test(name) && to.includes("%") ? (progress) => blend(upright(progress)) : blend;

export function declarationsIn(style) {
  return style.split(";").map((text) => {
    const colon = text.indexOf(":");
    return { text, name: text.slice(0, Math.max(colon, 0)).trim(), value: text.slice(colon + 1) };
  });
}

function blendStyles(from, to, upright) {
  const before = new Map(declarationsIn(from).map(({ name, value }) => [name, value]));
  const parts = declarationsIn(to).map(({ text, name, value }) => {
    const start = before.get(name) ?? (name.endsWith("opacity") ? "1" : value);
    const blend = start !== value && paced(blendProperty(name, start, value), name, value, upright);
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
  const [[width, before], [, after]] = sizes;
  const onPoints =
    ({ x, y }, height, other) =>
    (point) => [x(point[0] / width) * width, y(point[1] / height) * other];
  const [lastX, lastY] = end.at(-1).points.at(-1);
  const blend = blendOutlines(start, end, {
    across: movesAcross(forward) ? (x) => forward.x(x / width) * width : undefined,
    ...(!isMarked(lastX / width, lastY / after) && {
      forward: onPoints(forward, before, after),
      back: onPoints(back, after, before),
    }),
  });
  return (progress) => pathOf(blend(progress));
}

// A line or an area, which changes shape as it flies. Its outline is on the screen when it is at `home`.

import { boxOf, carrier } from "../boxes.js";
import { axesOf, projection, UNMOVED } from "../geometry/axes.js";
import { mixEach } from "../geometry/numbers.js";
import { blendOutlines, canReshape, mapOutline, outlineOf, pathOf } from "../geometry/outlines.js";
import { blendPaints, paintOf, setAttributes, svgElement } from "./paint.js";

const LINE = {
  /** The inner picture clips the line, as its plot does. */
  create: (layer) => layer.shapes.appendChild(svgElement("svg")).appendChild(svgElement("path")),

  paint(node, look) {
    const { outline, clip } = placed(look);
    const [x, y, width, height] = clip;
    setAttributes(node.parentNode, { x, y, width, height, viewBox: clip.join(" ") });
    const { opacity, paint, dashes } = look;
    setAttributes(node, { d: pathOf(outline), opacity, "stroke-dasharray": dashes, ...paint });
  },

  blend(from, to) {
    const [start, end] = [placed(from), placed(to)];
    if (!canReshape(start.outline, end.outline)) return null;
    const blend = blendOutlines(start.outline, end.outline, { across: acrossBetween(from, to) });
    const paintAt = blendPaints(from.paint, to.paint);
    return (progress) => {
      const box = mixEach(from.box, to.box, progress);
      return {
        kind: LINE,
        box,
        home: box,
        outline: blend(progress),
        clip: mixEach(start.clip, end.clip, progress),
        paint: paintAt(progress),
        dashes: (progress < 0.5 ? from : to).dashes,
      };
    };
  },
};

function placed({ outline, clip, home, box }) {
  const carry = carrier(home, box);
  return { outline: mapOutline(outline, carry), clip: carry(clip) };
}

/** Between plots of overlapping ranges, points go by their value. Otherwise they keep their order. */
function acrossBetween(from, to) {
  const { x } = from.plot && to.plot ? projection(from.plot.axes, to.plot.axes) : UNMOVED;
  if (x === UNMOVED.x || x(1) <= 0 || x(0) >= 1) {
    const carry = carrier(from.box, to.box);
    return (at) => carry([at, 0])[0];
  }
  const [[left, , width], [start, , span]] = [from.plot.box, to.plot.box];
  return (at) => start + x((at - left) / width) * span;
}

/** Null for any other element. */
export function lineOf(element, style) {
  const isPlain = element.matches("path") && style.vectorEffect === "non-scaling-stroke";
  const written = isPlain && outlineOf(element.getAttribute("d") ?? "");
  const paint = written && paintOf(style);
  if (!paint) return null;
  const { a, b, c, d, e, f } = element.getScreenCTM();
  const outline = mapOutline(written, ([x, y]) => [a * x + c * y + e, b * x + d * y + f]);
  const box = boxAround(outline.flatMap(({ points }) => points));
  const picture = element.closest(".m-picture");
  const isClipped = getComputedStyle(element.ownerSVGElement).clipPath !== "none";
  const [left, top, width, height] = isClipped ? boxOf(element.ownerSVGElement) : box;
  const spare = isClipped ? 3 : paint["stroke-width"];
  const clip = [left - spare, top - spare, width + 2 * spare, height + 2 * spare];
  const plot = picture && { axes: axesOf(picture), box: boxOf(picture) };
  return { kind: LINE, box, home: box, outline, clip, paint, plot, dashes: style.strokeDasharray };
}

function boxAround(points) {
  const extreme = (pick, axis) =>
    points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  const [left, top] = [extreme(Math.min, 0), extreme(Math.min, 1)];
  return [left, top, extreme(Math.max, 0) - left, extreme(Math.max, 1) - top];
}

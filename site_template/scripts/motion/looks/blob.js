// A dot, a bar or a rectangle. Any of them can turn into any other.

import { boxOf } from "../boxes.js";
import { mix, mixEach } from "../geometry/numbers.js";
import { outlineOf } from "../geometry/outlines.js";
import { contextAround } from "./canvas.js";
import { blendPaints, CLEAR, paintOf, setAttributes, svgElement } from "./paint.js";

const SPECK_PIXELS = 8;

export const BLOB = {
  create: (layer) => layer.shapes.appendChild(svgElement("rect")),

  paint(node, { box: [x, y, width, height], roundness, paint, opacity }) {
    const rx = (roundness * Math.min(width, height)) / 2;
    setAttributes(node, { x, y, width, height, rx, opacity, ...paint });
  },

  blend(from, to) {
    const paintAt = blendPaints(from.paint, to.paint);
    return (progress) => ({
      kind: BLOB,
      box: mixEach(from.box, to.box, progress),
      roundness: mix(from.roundness, to.roundness, progress),
      paint: paintAt(progress),
    });
  },
};

export function paintCrowd(canvas, looks) {
  const context = contextAround(
    canvas,
    looks.map(({ box }) => box),
  );
  context.scale(devicePixelRatio, devicePixelRatio);
  // Setting a colour parses it, even if it is the same.
  let last = {};
  for (const { box, roundness, paint, opacity } of looks) {
    const [x, y, width, height] = box;
    if (paint.fill !== last.fill) context.fillStyle = paint.fill;
    if (paint.stroke !== last.stroke) context.strokeStyle = paint.stroke;
    last = paint;
    context.beginPath();
    // A rim costs more than the dot, and on a small one in motion it cannot be seen.
    const isSpeck =
      roundness === 1 && width <= SPECK_PIXELS && paint["stroke-width"] < 1 && paint.fill !== CLEAR;
    const radius = Math.max(width - paint["stroke-width"], 0) / 2;
    if (isSpeck) context.arc(x + width / 2, y + height / 2, radius, 0, 2 * Math.PI);
    else context.roundRect(x, y, width, height, (roundness * Math.min(width, height)) / 2);
    context.globalAlpha = opacity * paint["fill-opacity"];
    context.fill();
    if (isSpeck || !paint["stroke-width"]) continue;
    context.globalAlpha = opacity * paint["stroke-opacity"];
    context.lineWidth = paint["stroke-width"];
    context.stroke();
  }
}

/** Null for any other element. */
export function blobOf(element, style) {
  if (element.matches(".m-dot, .m-track > i")) return blobOfHtml(element, style);
  const isRound = element.matches("circle");
  const paint = (isRound || isRectangle(element)) && paintOf(style);
  return paint ? { kind: BLOB, box: boxOfFill(element), roundness: Number(isRound), paint } : null;
}

function blobOfHtml(element, style) {
  const border = Number.parseFloat(style.borderTopWidth);
  const [left, top, width, height] = boxOf(element);
  const radius = style.borderTopLeftRadius;
  const rounding =
    (2 * Number.parseFloat(radius)) / (radius.endsWith("%") ? 100 : Math.min(width, height));
  return {
    kind: BLOB,
    box: [left + border / 2, top + border / 2, width - border, height - border],
    roundness: Math.min(rounding || 0, 1),
    paint: {
      fill: style.backgroundColor,
      stroke: style.borderTopColor,
      "fill-opacity": 1,
      "stroke-opacity": 1,
      "stroke-width": border,
    },
  };
}

function isRectangle(element) {
  const outline = element.matches("path") && outlineOf(element.getAttribute("d") ?? "");
  if (outline?.length !== 1) return false;
  const [{ points, close }] = outline;
  const isUpright = ([x, y], at) => x === points.at(at - 1)[0] || y === points.at(at - 1)[1];
  return close === "Z" && points.length === 4 && points.every(isUpright);
}

/** Browsers disagree on whether a shape's rectangle takes in its stroke. */
function boxOfFill(shape) {
  const { x, y, width, height } = shape.getBBox();
  const { a, d, e, f } = shape.getScreenCTM();
  const [left, top, wide, tall] = [a * x + e, d * y + f, a * width, d * height];
  return [left + Math.min(wide, 0), top + Math.min(tall, 0), Math.abs(wide), Math.abs(tall)];
}

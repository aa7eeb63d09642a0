// The fill and the stroke of a shape.

import { mix, rounded } from "../geometry/numbers.js";

export const CLEAR = "transparent";

export const svgElement = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);

/** Null if it is painted with a gradient or a pattern. */
export function paintOf(style) {
  const colour = (paint) =>
    ({ none: CLEAR, currentcolor: style.color })[paint.toLowerCase()] ?? paint;
  if (`${style.fill}${style.stroke}`.includes("url(")) return null;
  return {
    fill: colour(style.fill),
    stroke: colour(style.stroke),
    "fill-opacity": Number(style.fillOpacity),
    "stroke-opacity": Number(style.strokeOpacity),
    "stroke-width": style.stroke === "none" ? 0 : Number.parseFloat(style.strokeWidth),
  };
}

export function blendPaints(from, to) {
  const changing = Object.keys(to).filter((name) => from[name] !== to[name]);
  if (!changing.length) return () => to;
  return (progress) => {
    const paint = { ...to };
    for (const name of changing) {
      paint[name] =
        typeof to[name] === "number"
          ? mix(from[name], to[name], progress)
          : `color-mix(in srgb,${from[name]},${to[name]} ${rounded(progress * 100)}%)`;
    }
    return paint;
  };
}

const painted = new WeakMap();

/** Sets only what has changed since the last frame. */
export function setAttributes(node, attributes) {
  const before = painted.get(node) ?? {};
  for (const name in attributes) {
    const value = attributes[name];
    if (value !== before[name])
      node.setAttribute(name, typeof value === "number" ? rounded(value) : value);
  }
  painted.set(node, attributes);
}

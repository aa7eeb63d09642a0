// A track moves one attribute of one element: it has a `blend`, and the text that it `end`s on.

import { blendAttribute, blendPaths, declarationsIn } from "./geometry/attributes.js";
import { axesOf, blendAxes, projection, UNMOVED } from "./geometry/axes.js";
import { blendNumbers, mix, numbersIn, rounded } from "./geometry/numbers.js";
import { mapOutline, outlineOf, pathOf } from "./geometry/outlines.js";

const PERCENT = /^-?[\d.]+%$/;

/** For the elements that stay. `pairs` are those of a morph that has not been applied. */
export function tracksBetween(pairs) {
  const tracks = [];
  for (const [element, model] of pairs) {
    for (const name of model.getAttributeNames()) {
      const [from, end] = [element.getAttribute(name), model.getAttribute(name)];
      if (from === null || from === end) continue;
      const blend = blendOf(name, from, end, element, model);
      if (blend) tracks.push({ element, name, blend, end });
    }
  }
  return tracks;
}

function blendOf(name, from, to, element, model) {
  if (name === "data-axes")
    return blendAxes(axesOf(element), axesOf(model), uprightIn(element, model));
  const pictures = [element, model].map(
    (each) => each.parentElement?.closest(".m-picture") ?? each,
  );
  if (name !== "d") return blendAttribute(name, from, to, uprightIn(...pictures));
  const [before, after] = pictures.map(axesOf);
  return blendPaths(from, to, [element, model].map(sizeAround), {
    forward: projection(before, after),
    back: projection(after, before),
    isMarked: (x, y) =>
      dotsOn(pictures[1]).some((dot) => Math.hypot(dot[0] - x, dot[1] - y) < 0.002),
  });
}

/** While a picture grows taller, what is placed in percent must keep up with what is drawn in units. */
function uprightIn(...pictures) {
  const [before, after] = pictures.map(({ style }) => numbersIn(style?.aspectRatio ?? "")[1]);
  const grows = before && after && before !== after;
  return (progress) => (grows ? (progress * after) / mix(before, after, progress) : progress);
}

const share = (text) => Number.parseFloat(text) / 100;
const dots = new WeakMap();

/** Where the dots of a picture are, in shares. It is remembered, since each line asks. */
function dotsOn(model) {
  const placeOf = (dot) => [
    dot.getAttribute("cx") ?? dot.style.left,
    dot.getAttribute("cy") ?? dot.style.top,
  ];
  if (!dots.has(model))
    dots.set(
      model,
      [...model.querySelectorAll(".m-dot, circle")].map((dot) => placeOf(dot).map(share)),
    );
  return dots.get(model);
}

function sizeAround(shape) {
  const box = shape.closest("svg")?.viewBox.baseVal;
  return box?.width ? [box.width, box.height] : [1, 1];
}

/** For what is on a plot only before or only after: it slides to, or from, the other axes. */
export function slidingTracks(root, project, isEntering) {
  if (project === UNMOVED) return [];
  const shapes = root.querySelectorAll(
    root instanceof SVGElement ? "circle, path" : ".m-layer > *",
  );
  return [root, ...shapes].flatMap((element) =>
    Object.entries(projected(element, project)).flatMap(([name, there]) => {
      const here = element.getAttribute(name) ?? "";
      const blend = isEntering ? blendNumbers(there, here) : blendNumbers(here, there);
      return blend && here !== there
        ? [{ element, name, blend, end: isEntering ? here : there }]
        : [];
    }),
  );
}

/** The attributes that would put an element where the other axes do. */
function projected(element, { x, y }) {
  const percent = (value) => `${rounded(value * 100)}%`;
  const moved = (text, move) => (PERCENT.test(text) ? percent(move(share(text))) : text);
  const attribute = (name) => element.getAttribute(name) ?? "";
  if (element.localName === "circle") {
    return { cx: moved(attribute("cx"), x), cy: moved(attribute("cy"), y) };
  }
  if (element.localName === "path") {
    const outline = !element.hasAttribute("transform") && outlineOf(attribute("d"));
    const [width, height] = sizeAround(element);
    const move = (point) => [x(point[0] / width) * width, y(point[1] / height) * height];
    return outline ? { d: pathOf(mapOutline(outline, move)) } : {};
  }
  if (!element.style.left && !element.style.top) return {};
  const moves = { left: x, top: y };
  const style = declarationsIn(attribute("style")).map(({ text, name, value }) =>
    Object.hasOwn(moves, name) ? `${name}:${moved(value, moves[name])}` : text,
  );
  return { style: style.join(";") };
}

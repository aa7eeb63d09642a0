// Blends colours. They come from classes and from the theme, so the browser is asked what they are.

import { animate } from "./clock.js";
import { declarationsIn } from "./geometry/attributes.js";

const PAINTS = { html: ["color", "backgroundColor", "opacity"], svg: ["color", "fill", "stroke"] };
const PAINT = /^(?:color|fill|stroke|background(?:-color)?)$/;
const blending = new WeakMap();

/** Call this before a morph is applied, and what it returns afterwards, which gives the animations. */
export function watchColours(pairs) {
  const changing = pairs.filter(([element, model]) => paintText(element) !== paintText(model));
  const before = changing.map(([element]) => paintsOf(element));
  return (timing) => {
    for (const [element] of changing) blending.get(element)?.cancel();
    const after = changing.map(([element]) => paintsOf(element));
    return changing.flatMap(([element], at) => {
      const changes = before[at].filter(([, paint], which) => paint !== after[at][which][1]);
      if (!changes.length) return [];
      blending.set(
        element,
        animate(element, [{ ...Object.fromEntries(changes), offset: 0 }], timing),
      );
      return blending.get(element);
    });
  };
}

function paintText(element) {
  const styles = declarationsIn(element.getAttribute("style") ?? "");
  const attributes = ["class", "fill", "stroke"].map((name) => element.getAttribute(name));
  return String([
    attributes,
    styles.filter(({ name }) => PAINT.test(name)).map(({ text }) => text),
  ]);
}

function paintsOf(element) {
  const style = getComputedStyle(element);
  return PAINTS[element instanceof SVGElement ? "svg" : "html"].map((name) => [name, style[name]]);
}

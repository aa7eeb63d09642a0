// Asks the browser how marks look, for as long as nothing changes. That is slow, so in a crowd of
// dots it asks about only one of each style, and works out where the others are.

import { boxOf } from "./boxes.js";
import { CROWD } from "./layer.js";
import { lookOf } from "./looks/looks.js";

const PERCENTAGE = 2; // SVGLength.SVG_LENGTHTYPE_PERCENTAGE
const STYLING = ["style", "class", "data-part", "data-is-cued", "data-is-lit"];

export class Survey {
  /** By parent: its picture's `box` and its `styles` if it holds a crowd, and otherwise null. */
  #crowds = new Map();

  canBeSeen(element) {
    const style = this.#styleInCrowd(element);
    if (!style) return canBeSeen(element);
    style.canBeSeen ??= canBeSeen(element);
    return style.canBeSeen;
  }

  lookOf(body, asCells) {
    const style = this.#styleInCrowd(body);
    if (!style) return lookOf(body, asCells);
    style.look ??= lookOf(body, false);
    const [left, top, width, height] = this.#crowds.get(body.parentElement).box;
    const radius = pixels(body.r, Math.hypot(width, height) / Math.SQRT2);
    const [x, y] = [left + pixels(body.cx, width), top + pixels(body.cy, height)];
    return { ...style.look, box: [x - radius, y - radius, 2 * radius, 2 * radius] };
  }

  #styleInCrowd(element) {
    if (element.localName !== "circle") return null;
    const parent = element.parentElement;
    if (!this.#crowds.has(parent)) {
      const points = parent.childElementCount > CROWD && parent.closest(".m-points");
      this.#crowds.set(parent, points ? { box: boxOf(points), styles: new Map() } : null);
    }
    const styles = this.#crowds.get(parent)?.styles;
    if (!styles) return null;
    const text = String(STYLING.map((name) => element.getAttribute(name)));
    if (!styles.has(text)) styles.set(text, {});
    return styles.get(text);
  }
}

const canBeSeen = (element) =>
  getComputedStyle(element).visibility === "visible" && element.getClientRects().length > 0;

const pixels = ({ baseVal }, whole) =>
  baseVal.unitType === PERCENTAGE ? (baseVal.valueInSpecifiedUnits * whole) / 100 : baseVal.value;

/** Those of a map's elements that can be seen. */
export function visibleAmong(keyed) {
  const survey = new Survey();
  return new Map([...keyed].filter(([, element]) => survey.canBeSeen(element)));
}

// A look is how a mark appears at one moment, apart from its figure, so that it can be drawn anywhere.
// Each has a `box`, an `opacity` and a `kind`, which can `create` a node, `paint` it, and `blend` two looks.

import { blobOf } from "./blob.js";
import { cellsOf, imageIn } from "./cells.js";
import { copyOf } from "./copy.js";
import { lineOf } from "./line.js";

/** The element that travels for a key: a bar without its words, or the cells without their frame. */
export function bodyOf(keyed, asCells) {
  if (asCells) return imageIn(keyed);
  if (keyed.matches(".m-bar")) return keyed.querySelector(".m-track > i") ?? keyed;
  return keyed.matches("g") && keyed.childElementCount === 1 ? keyed.firstElementChild : keyed;
}

export function lookOf(body, asCells) {
  const style = getComputedStyle(body);
  const look = asCells
    ? cellsOf(body)
    : (blobOf(body, style) ?? lineOf(body, style) ?? copyOf(body));
  // A beat may have dimmed it, or the part that it is in.
  const part = body.parentElement.closest("[data-part], [data-key]");
  const dimming = part ? getComputedStyle(part).opacity : 1;
  return { ...look, opacity: style.opacity * dimming * strengthOf(body) };
}

/** A mark may be faint because it was placed so, or is inside one that was. */
function strengthOf(element) {
  const placed = element.parentElement.closest(".m-place > *");
  return placed ? getComputedStyle(placed).opacity * strengthOf(placed) : 1;
}

// What enters fades in. What leaves stays behind for a moment, out of the flow and out of reach.

import { boxOf } from "./boxes.js";
import { animate, whenOver } from "./clock.js";

const NAMES = ["data-key", "data-id", "data-input", "data-pick", "data-cells", "tabindex"];
const OF_TEXT = /^(?:inline|table-.*|contents|none)$/;

/** Animating `opacity` gives each shape a layer of its own, and a thousand layers are slow. */
const isShape = (element) => element instanceof SVGGeometryElement;
const opacitiesOf = (element) =>
  isShape(element) ? ["fillOpacity", "strokeOpacity"] : ["opacity"];
const frameOf = (element, valueFor) =>
  Object.fromEntries(opacitiesOf(element).map((name) => [name, valueFor(name)]));

/** Text changes at once. */
export const canFade = (node) =>
  node instanceof SVGElement ||
  (node.nodeType === 1 && !OF_TEXT.test(getComputedStyle(node).display));

export const fadeIn = (element, timing) =>
  animate(element, [{ ...frameOf(element, () => 0), offset: 0 }], timing);

/** A bar takes its columns or rows from its chart, which it cannot do once it is out of the flow. */
export function ownTracks(element) {
  const [own, chart] = [element, element.parentElement].map((each) => getComputedStyle(each));
  const borrowed = ["gridTemplateColumns", "gridTemplateRows"].filter((name) =>
    own[name].startsWith("subgrid"),
  );
  return Object.fromEntries(borrowed.map((name) => [name, chart[name]]));
}

export class Ghost {
  #opacities;
  /** These two are null for what was never in the flow. */
  #box = null;
  #tracks = null;

  static canBe = (node) => canFade(node) && getComputedStyle(node).visibility === "visible";

  /** It only measures, so that making many costs one layout. */
  constructor(element) {
    const style = getComputedStyle(element);
    this.element = element;
    this.#opacities = frameOf(element, (name) => style[name]);
    if (element.ownerSVGElement || style.position === "absolute") return;
    this.#box = boxOf(element);
    this.#tracks = ownTracks(element);
  }

  leave() {
    const { element } = this;
    for (const each of [element, ...element.querySelectorAll("*")]) {
      // As a part it stays hidden or dimmed by a beat, and is no longer the thing itself.
      if (each.dataset?.key) each.dataset.part ??= each.dataset.key;
      for (const name of NAMES) each.removeAttribute(name);
    }
    unsay(element);
    for (const name of ["data-is-leaving", "inert"]) element.setAttribute(name, "");
    element.setAttribute("aria-hidden", "true");
    if (!this.#box) return;
    const [width, height] = this.#box.slice(2).map((pixels) => `${pixels}px`);
    const loose = { position: "absolute", inset: "0 auto auto 0", margin: 0, gridArea: "auto" };
    Object.assign(element.style, { ...loose, width, height, ...this.#tracks });
  }

  /** Puts them back where they were, once all else is where it starts. */
  static pin(ghosts) {
    const loose = ghosts.filter((ghost) => ghost.#box);
    const boxes = loose.map(({ element }) => boxOf(element));
    for (const [at, ghost] of loose.entries()) {
      ghost.element.style.left = `${ghost.#box[0] - boxes[at][0]}px`;
      ghost.element.style.top = `${ghost.#box[1] - boxes[at][1]}px`;
    }
  }

  fadeOut(timing) {
    const { element } = this;
    const frames = [this.#opacities, frameOf(element, () => 0)];
    const fade = animate(element, frames, { ...timing, fill: "both" });
    whenOver(fade, () => element.remove());
    return fade;
  }
}

/** Its words are still drawn, by the stylesheet, but they are no longer the text of the page. */
export function unsay(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const { parentElement } = text;
    if (!(parentElement instanceof HTMLElement) || parentElement.matches("style")) continue;
    if (!text.data.trim()) continue;
    const words = document.createElement("drawn-words");
    words.dataset.text = text.data;
    text.replaceWith(words);
  }
}

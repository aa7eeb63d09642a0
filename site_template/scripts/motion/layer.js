// The layer above the page on which travellers are drawn.

import { BLOB, paintCrowd } from "./looks/blob.js";
import { svgElement } from "./looks/paint.js";

/** More moving elements than this are too slow to restyle in every frame. They share a canvas. */
export const CROWD = 150;

export class Layer {
  element = document.createElement("div");
  /** Those of each traveller, one to a look. */
  #nodes = new Map();
  #canvas = null;

  constructor(drawn, travellers) {
    Object.assign(this.element, { className: "flight", inert: true });
    this.element.setAttribute("aria-hidden", "true");
    this.shapes = this.element.appendChild(svgElement("svg"));
    if (travellers.length > CROWD) {
      this.#canvas = Object.assign(document.createElement("canvas"), { className: "crowd" });
      this.element.append(this.#canvas);
    }
    (drawn.closest("[popover]") ?? document.body).append(this.element);
  }

  paint(travellers) {
    const crowd = [];
    for (const traveller of travellers) {
      for (const [at, look] of traveller.looks.entries()) {
        if (this.#canvas && look.kind === BLOB) crowd.push(look);
        else look.kind.paint(this.#nodeOf(traveller, at, look), look);
      }
    }
    if (crowd.length) paintCrowd(this.#canvas, crowd);
  }

  #nodeOf(traveller, at, look) {
    if (!this.#nodes.has(traveller)) this.#nodes.set(traveller, []);
    const nodes = this.#nodes.get(traveller);
    if (!nodes[at]) {
      nodes[at] = look.kind.create(this, look);
      nodes[at].setAttribute("data-is-flying", traveller.key);
    }
    return nodes[at];
  }
}

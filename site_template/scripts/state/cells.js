// The places on the page that Python fills, and how far each can be trusted.

import { behind, catchUp } from "../motion/flight.js";
import { redraw } from "../motion/glide.js";
import { isDriven } from "../motion/pace.js";
import { isInView, isStaged } from "../place/stage.js";
import { say, wiring } from "../wiring.js";
import { dimSoon, undim } from "./dimming.js";

class Cell {
  /** "prerendered" is right but came from the build; "stale" is out of date; "fresh" is computed. */
  state = "prerendered";
  /** Counts the changes to its sources, which tells a late answer from a current one. */
  version = 0;
  /** Whether the last of those was a single change, and not one of a stream. */
  glides = false;
  /** As of the last look at the page. */
  isOnScreen = false;
  /** Whether it is in a beat that is out of view, though some of its step is on screen. */
  isAside = false;
  #showing;

  constructor(element, settings) {
    this.element = element;
    this.index = Number(element.dataset.cell);
    this.beat = element.closest(".beat > div");
    Object.assign(this, settings);
  }

  get hasFailed() {
    return this.element.hasAttribute("data-failed");
  }

  mark(state, glides = false) {
    if (state === "stale") this.glides = glides;
    else catchUp(this.element);
    if (state === this.state) return;
    this.state = state;
    this.element.toggleAttribute("data-pending", state === "stale");
    if (state === "stale") dimSoon(this.element);
    else undim(this.element);
  }

  show(result) {
    this.element.removeAttribute("data-failed");
    if (result === this.#showing) return;
    this.#showing = result;
    if (this.kind === "text") this.#write(result ?? "");
    else if (this.kind === "figure") this.#draw(result ?? "");
    else
      for (const [arm, body] of [...this.element.children].entries()) body.hidden = arm !== result;
  }

  #draw(html) {
    const pace = this.glides ? "glide" : "follow";
    redraw(this.element, html, this.isOnScreen ? pace : null, (change) => {
      keepingFocus(this.element, change);
      behind.delete(this.element);
      this.element.dispatchEvent(new Event("redrawn", { bubbles: true }));
    });
  }

  #write(text) {
    // In a formula, Python has set the number as MathML.
    if (this.element.localName === "mrow") this.element.innerHTML = text;
    else this.element.textContent = text;
    this.element.toggleAttribute("data-words", !/[0-9]/.test(text));
  }

  fail(cause) {
    const unknown = this.element.localName === "mrow" ? "<mtext>?</mtext>" : "?";
    this.show(
      { text: unknown, figure: say("This figure could not be drawn."), branch: null }[this.kind],
    );
    this.element.setAttribute("data-failed", cause);
  }
}

export class Cells {
  #dependents = new Map();
  #regions = new Map();
  #onScreen = [];

  constructor(settings) {
    for (const drawn of document.querySelectorAll("[data-copy-of]")) {
      const still = document.querySelector(`[data-cell="${drawn.dataset.copyOf}"]`);
      drawn.append(...still.cloneNode(true).childNodes);
    }
    this.all = [...document.querySelectorAll("[data-cell]")].map(
      (element) => new Cell(element, settings[element.dataset.cell]),
    );
    for (const cell of this.all) {
      for (const source of cell.sources) listIn(this.#dependents, source).push(cell);
      listIn(this.#regions, cell.element.closest("[data-region]")).push(cell);
      if (cell.timed) cell.mark("stale");
    }
  }

  dependingOn(source) {
    return this.#dependents.get(source) ?? [];
  }

  outdate(source) {
    const glides = source === "step" || !isStream(source);
    for (const cell of this.dependingOn(source)) {
      cell.version += 1;
      cell.mark("stale", glides);
      if (cell.kind === "figure" && !isPlace(source)) behind.add(cell.element);
    }
  }

  /** What depends on the step alone was prerendered for every step, so it never has to wait. */
  goTo(position) {
    this.outdate("step");
    this.onScreen(); // On a page with no Python, nothing else asks.
    for (const cell of this.dependingOn("step").filter((cell) => cell.byStep)) {
      cell.show(cell.byStep[position]);
      cell.mark("prerendered");
    }
  }

  onScreen() {
    for (const cell of this.#onScreen) cell.isOnScreen = false;
    this.#onScreen = [...this.#regions].flatMap(([region, cells]) =>
      isOnScreen(region) ? cells : [],
    );
    const beats = [...new Set(this.#onScreen.map((cell) => cell.beat))];
    const aside = beats.filter((beat) => beat && !isInView(beat.getBoundingClientRect()));
    for (const cell of this.#onScreen) {
      cell.isOnScreen = true;
      cell.isAside = aside.includes(cell.beat);
    }
    return this.#onScreen;
  }
}

const isPlace = (source) => source === "step" || wiring.inputs[source]?.driven;

const isStream = (source) =>
  Object.hasOwn(wiring.jobs, source) || wiring.inputs[source]?.driven || isDriven();

/** What has the focus may be moved, or a pick may change the figure so much that it is made anew. */
function keepingFocus(drawn, change) {
  const focused = document.activeElement;
  if (!drawn.contains(focused)) return change();
  const { input, pick } = focused.dataset;
  change();
  const handles = [...drawn.querySelectorAll("[data-input]")];
  const same = handles.filter(({ dataset }) => dataset.input === input && dataset.pick === pick);
  const heir = input === undefined || same.includes(focused) ? focused : same[0];
  if (heir !== document.activeElement) heir?.focus({ preventScroll: true });
}

function listIn(map, key) {
  if (!map.has(key)) map.set(key, []);
  return map.get(key);
}

function isOnScreen(region) {
  if (region.closest("details:not([open]) > div")) return false;
  // A figure in a hidden passage may be about to appear, so it goes by what is around it.
  if (region.closest(".branch")) return isOnScreen(region.parentElement.closest("[data-region]"));
  const box = region.getBoundingClientRect();
  if (!box.width || !isInView(box)) return false;
  return !isStaged(region) || region.hasAttribute("data-shown");
}

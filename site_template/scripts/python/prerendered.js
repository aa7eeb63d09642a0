// Stands in for the scheduler on a page that ships no Python, and so is always up to date.

import { steps } from "../place/steps.js";
import { tableOf } from "../state/by_step.js";
import { wiring } from "../wiring.js";

export class Prerendered {
  #cells;
  #position;

  constructor(cells) {
    this.#cells = cells;
  }

  look(_step, position) {
    if (position === this.#position) return;
    this.#position = position;
    this.#cells.goTo(position);
  }

  async restore() {}

  async settled() {}

  async finishPage() {}

  get(name) {
    if (name === "step") {
      const stops = steps.slice(0, this.#position).map(({ dataset }) => dataset.step);
      const passed = stops.filter(Boolean);
      const beat = stops.length - 1 - stops.findLastIndex(Boolean);
      return { name: passed.at(-1) ?? null, passed, beat };
    }
    if (!Object.hasOwn(wiring.printed, name)) {
      throw new Error(`This page has no Python, and its prose prints no value named '${name}'`);
    }
    return tableOf(wiring.printed[name], wiring.positions)[this.#position];
  }
}

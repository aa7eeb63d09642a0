// A native range input, read and set in its input's own numbers. A logarithmic one counts stops.

import { numerals } from "../wiring.js";
import { writePlainly } from "./fields/numerals.js";

export class Handle {
  #stops;

  constructor(range) {
    this.range = range;
    this.#stops = JSON.parse(range.dataset.stops ?? "null");
    /** How many steps there are from end to end. */
    this.steps = (range.max - range.min) / (range.step || 1);
  }

  get value() {
    const { valueAsNumber } = this.range;
    return this.#stops ? this.#stops[valueAsNumber] : valueAsNumber;
  }

  set value(value) {
    this.range.value = this.#stops ? this.#stops.findIndex((stop) => stop >= value) : value;
    this.describe(value);
  }

  /** To a screen reader. */
  describe(value) {
    this.range.setAttribute("aria-valuetext", writePlainly(value, numerals));
  }

  /** From 0 at the low end to 1 at the high. */
  get fraction() {
    const { min, max, value } = this.range;
    return (value - min) / (max - min);
  }

  /** The browser finds the nearest step. */
  set fraction(fraction) {
    const { min, max } = this.range;
    this.range.value = Number(min) + fraction * (max - min);
  }
}

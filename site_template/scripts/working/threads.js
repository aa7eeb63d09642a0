// The lines in the margin, which join each value to those that rest on it.

import { holding, make } from "./elements.js";

const WIDEST_LANE_PIXELS = 7;
const FIRST_LANE_PIXELS = 11;

export class Threads {
  #threads;
  #stops;
  #box;
  #observer = new ResizeObserver(() => this.#draw());

  /** Each stop has its `address`, its `row` and the addresses that it `needs`, from the top down. */
  constructor(train, stops) {
    this.#stops = stops;
    const rowOf = new Map(stops.map(({ address }, index) => [address, index]));
    this.#threads = inLanes(
      stops.flatMap(({ needs }, from) => needs.map((need) => ({ from, to: rowOf.get(need) }))),
    );
    // Those that carry the reader's input lie on top.
    const isYours = ({ to }) => stops[to].row.hasAttribute("data-yours");
    this.#threads.sort((a, b) => isYours(a) - isYours(b));
    const paths = this.#threads.map((each) => `<path${isYours(each) ? " data-yours" : ""}/>`);
    const box = make("div", { class: "working-threads", "aria-hidden": "true" });
    this.#box = holding(`<svg>${paths.join("")}</svg>`, box);
    train.prepend(box);
    for (const [index, { row }] of stops.entries()) {
      this.#observer.observe(row);
      row.onpointerenter = ({ pointerType }) => pointerType === "mouse" && this.#light(index);
      row.onpointerleave = () => this.#light();
      row.addEventListener("focusin", () => this.#light(index));
      row.addEventListener("focusout", () => this.#light());
    }
  }

  stop() {
    this.#observer.disconnect();
  }

  get #paths() {
    return this.#box.querySelectorAll("path");
  }

  #light(row) {
    for (const [index, path] of this.#paths.entries()) {
      const { from, to } = this.#threads[index];
      path.toggleAttribute("data-faded", Boolean(row) && from !== row && to !== row);
    }
  }

  #draw() {
    const { top, width } = this.#box.getBoundingClientRect();
    const heights = this.#stops.map(({ row }) => {
      const box = row.querySelector("[data-stop]").getBoundingClientRect();
      return box.top + box.height / 2 - top;
    });
    const outermost = Math.max(1, ...this.#threads.map(({ lane }) => lane));
    const pitch = Math.min(WIDEST_LANE_PIXELS, (width - FIRST_LANE_PIXELS - 2) / outermost);
    for (const [index, path] of this.#paths.entries()) {
      const { from, to, lane } = this.#threads[index];
      const out = FIRST_LANE_PIXELS + lane * pitch;
      const [start, end] = [heights[from], heights[to]];
      const bend = Math.min(out + 6, (end - start) / 2);
      const d = `M${width} ${start}q${-out} 0 ${-out} ${bend}V${end - bend}q0 ${bend} ${out} ${bend}`;
      path.setAttribute("d", d);
    }
  }
}

/** All the threads from one value share a lane, and the shortest lie innermost. */
function inLanes(threads) {
  const tops = new Map();
  for (const { from, to } of threads) tops.set(to, Math.min(from, tops.get(to) ?? from));
  const placed = new Map();
  for (const [to, top] of [...tops].sort(([a, aTop], [b, bTop]) => a - aTop - (b - bTop))) {
    const crossed = [...placed].filter(([other]) => tops.get(other) < to && top < other);
    let lane = 0;
    while (crossed.some(([, taken]) => taken === lane)) lane += 1;
    placed.set(to, lane);
  }
  return threads.map((thread) => ({ ...thread, lane: placed.get(thread.to) }));
}

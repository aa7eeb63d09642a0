// The ← and → keys, which stop at each chapter, step, beat, run of prose and deep dive, and the footer.

import { restFocusOn } from "./focus.js";
import { isShown, levelOf, startOf } from "./place.js";
import { ceilingOf, readingLine, topOf } from "./reading_line.js";
import { goToPlace } from "./steps.js";

const STOPS = `main > :is(header, article), [data-step], [data-beat]:not(:first-child),
  .scrolly + .flow, article > .flow .deep-dive, .reference > .flow > h2, body > footer`;
const OWN_ARROWS = "input, video, audio, pre, .table, .maths, [data-cells], [popover]";
const SHORTEST_PIXELS = 24;

export function connectArrows() {
  addEventListener("keydown", (event) => {
    const onward = document.dir === "rtl" ? -1 : 1;
    const direction = { ArrowLeft: -onward, ArrowRight: onward }[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!direction || modified || event.target.closest(OWN_ARROWS)) return;
    event.preventDefault();
    move(direction);
  });
}

function move(direction) {
  const [stops, line] = [findStops(), readingLine()];
  const index = stops.findLastIndex(({ top }) => top <= line) + direction;
  const stop = stops[Math.max(index, 0)];
  if (!stop) return;
  goToPlace(index > 0 || direction > 0 ? landing(stop, line) : null);
  restFocusOn(stop.element.matches("details") ? stop.element.firstElementChild : stop.element);
}

/** Goes to a step or a beat as the keys would. */
export function goToStop(element) {
  const stop = findStops().find((each) => each.element === element);
  goToPlace(stop ? landing(stop, readingLine()) : startOf(element));
}

/** Each reaches as far as the next. One with nothing of its own, such as a bare chapter, is left out. */
function findStops() {
  const isBare = (element) => element.firstElementChild?.matches(".scrolly");
  const elements = [...document.querySelectorAll(STOPS)].filter((e) => isShown(e) && !isBare(e));
  const tops = [...elements.map(topOf), Number.POSITIVE_INFINITY];
  return elements
    .map((element, index) => ({ element, top: tops[index], reach: tops[index + 1] - tops[index] }))
    .filter(({ reach }) => reach >= SHORTEST_PIXELS);
}

/** A short stop lands across the reading line, or the reader would already be at the next. */
function landing({ element, reach }, line) {
  if (element.dataset.beat) {
    const level = levelOf(element, line - Math.min(reach, element.offsetHeight) / 2);
    return { ...startOf(element), level: Math.max(level, 0) };
  }
  const isShort = ceilingOf(element) + reach < line + SHORTEST_PIXELS;
  return { ...startOf(element), level: isShort ? levelOf(element, line - reach / 2) : 0 };
}

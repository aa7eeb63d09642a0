// Holds the reader's place still while the page changes shape around it. A browser's own scroll
// anchoring is not enough: Safari has none, and the others know nothing of the stage or of steps.

import { findPlace, heightOf, isShown } from "./place.js";
import { hasPassed, opensStep, readingLine, stops, topOf } from "./reading_line.js";
import { isInView, isStaged, refit } from "./stage.js";

const CLEARANCE_PIXELS = 8; // Between the reading line and the edge of a step or a beat.
const STOP = "[data-step], [data-beat]";

let place = null;
/** Whether the page chose the place. It then stands, whatever reflows, until the reader moves. */
let isSent = false;
/** The point `through` of `element` stays at the height `y`, and the reader stays at `stop`. */
let pin = null;
let touched = null;
let scrolledTo;
let shape = shapeOfWindow();

/** As of the last look at the page. */
export const heldPlace = () => place;

export function watchTouches() {
  const touch = ({ target }) => {
    const element = target.closest?.("[data-widget], summary, figure");
    const figure = element?.closest("figure");
    const scrolls = element?.closest("main, footer") && !(figure && isStaged(figure));
    touched = scrolls ? element : null;
    if (touched) takeHold();
  };
  for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, touch, true);
}

export function moveTo(wanted) {
  place = wanted;
  setSent(true);
  pin = place && {
    element: place.passage,
    through: place.through,
    y: heightOf(place),
    stop: place.passage.closest(STOP),
  };
  if (!place) scrollTo({ top: 0, behavior: "instant" });
  putBack();
}

/** Follows the reader if they have scrolled, and otherwise undoes whatever has moved the page. */
export function holdPlace() {
  if (shape !== shapeOfWindow()) {
    shape = shapeOfWindow();
    refit();
    return moveTo(place);
  }
  if (hasScrolled()) return takeHold();
  putBack();
  if (!isSent) place = findPlace();
}

/** Makes a change that may alter the height of the text. */
export function steadily(change) {
  if (isPrinting()) return change();
  if (hasScrolled()) holdPlace();
  change();
  putBack();
}

export const isPrinting = () => matchMedia("print").matches;

/** A page that grows shorter pulls the scroll back to its end, which is not the reader's doing. */
function hasScrolled() {
  if (!(scrollY < scrolledTo)) return scrollY !== scrolledTo;
  return Math.abs(document.documentElement.scrollHeight - innerHeight - scrollY) > 1;
}

/** A phone's sliding address bar changes neither of these sizes, so it causes no jump. */
function shapeOfWindow() {
  const { clientWidth, clientHeight } = document.documentElement;
  return `${clientWidth} ${clientHeight}`;
}

/** What is under the reader's hand matters more than what is under their eye. */
function takeHold() {
  place = findPlace();
  setSent(false);
  scrolledTo = scrollY;
  if (touched && !isInView(touched.getBoundingClientRect())) touched = null;
  const element = touched ?? place?.passage;
  pin = element && { element, through: 0, y: topOf(element), stop: stopOnTheLine() };
}

/** The browser's anchoring would scroll, and that would pass for the reader moving. */
function setSent(sent) {
  if (sent !== isSent) document.body.style.overflowAnchor = sent ? "none" : "";
  isSent = sent;
}

function stopOnTheLine() {
  const line = readingLine();
  const nearby = place?.passage.closest("article")?.querySelectorAll(STOP) ?? [];
  const stop = [...nearby].findLast((each) => hasPassed(each, line));
  return stop?.closest(".scrolly").getBoundingClientRect().bottom > line ? stop : null;
}

function putBack() {
  if (pin) {
    let { element, through } = pin;
    while (!isShown(element) && element.parentElement) {
      [element, through] = [element.parentElement, 0];
    }
    const { top, height } = element.getBoundingClientRect();
    const drift = withinStop(top + through * height - pin.y, pin.stop);
    if (Math.abs(drift) >= 1) scrollBy({ top: drift, behavior: "instant" });
  }
  scrolledTo = scrollY;
}

/** The scroll nearest to `distance` after which the reader is at `stop`, however short it is now. */
function withinStop(distance, stop) {
  if (!stop) return distance;
  const line = readingLine();
  const next = stops.slice(stops.indexOf(stop) + 1).find((each) => !opensStep(each));
  const least = topOf(opensStep(stop) ? stop.closest("[data-step]") : stop) - line;
  const most = next ? topOf(next) - line : Number.POSITIVE_INFINITY;
  if (distance < least) return least + CLEARANCE_PIXELS;
  return distance < most ? distance : most - CLEARANCE_PIXELS;
}

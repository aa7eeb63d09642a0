// Which step and beat the reader is at. It is read from the page's geometry every time, never from
// a history of crossings, so a jump, a reload or a resize cannot leave it wrong.

import { heldPlace, holdPlace, isPrinting, moveTo, watchTouches } from "./anchoring.js";
import { connectCues, cueStage } from "./cues.js";
import { isShown, startOf } from "./place.js";
import { connectPointing } from "./pointing.js";
import { hasPassed, readingLine, scrollies, stops } from "./reading_line.js";
import { isInView, showOnStage } from "./stage.js";
import { fitStagedBlocks } from "./staged.js";

const listeners = [];

let active;
let currentBeat;

/** The steps, with their beats among them. A `position` counts these. */
export const steps = stops;

export const activeStep = () => active;

/**
 * Hears `name` and `position` whenever the page scrolls or changes shape. The name is the step's or,
 * at its second beat, "step/2".
 */
export function onLook(listener) {
  listeners.push(listener);
}

export function currentPlace() {
  look();
  return heldPlace();
}

export function goToPlace(place) {
  moveTo(place);
  look();
}

export const goTo = (step) => goToPlace(startOf(step));

export function followSteps() {
  watchTouches();
  connectCues();
  connectPointing();
  fitStagedBlocks();
  addEventListener("scroll", look, { passive: true });
  addEventListener("resize", look);
  addEventListener("toggle", look, { capture: true });
  new ResizeObserver(() => {
    if (!isPrinting()) holdPlace(); // Before the frame is painted.
    requestAnimationFrame(look);
  }).observe(document.body);
  look();
}

export function look() {
  if (isPrinting()) return;
  holdPlace();
  const line = readingLine();
  const passed = stops.filter((stop) => hasPassed(stop, line));
  const stopOf = (scrolly) => passed.findLast((stop) => scrolly.contains(stop)) ?? firstIn(scrolly);
  // All are measured before any is changed, or each would need a layout of its own.
  const inView = scrollies.filter((scrolly) => isInView(scrolly.getBoundingClientRect()));
  const staged = new Map(inView.map((scrolly) => [scrolly, stopOf(scrolly)]));
  for (const [scrolly, stop] of staged) if (showsOwnStills(stepOf(stop))) staged.delete(scrolly);
  const stop = passed.at(-1);
  mark(stop);
  for (const stop of staged.values()) cueStage(stop);
  for (const scrolly of scrollies) showOnStage(scrolly, stepOf(staged.get(scrolly)) ?? null);
  const seen = { name: stop?.dataset.beat ?? stop?.dataset.step ?? null, position: passed.length };
  for (const listener of listeners) listener(seen);
}

const stepOf = (stop) => stop?.closest("[data-step]");

function firstIn({ firstElementChild: step }) {
  return step.querySelector("[data-beat]:first-child") ?? step;
}

/** With no stage, a step whose beats each have a still has no one figure. */
function showsOwnStills(step) {
  const still = step.querySelector("[data-still]");
  return still && isShown(still);
}

function mark(stop) {
  if (active !== stepOf(stop)) {
    active?.removeAttribute("data-active");
    active = stepOf(stop);
    active?.setAttribute("data-active", "");
  }
  // Before the first beat, it is the prose that leads up to it.
  const beat = stop?.dataset.beat ? stop : stop?.querySelector(".beat");
  if (currentBeat !== beat) {
    currentBeat?.removeAttribute("aria-current");
    currentBeat = beat;
    currentBeat?.setAttribute("aria-current", "step");
  }
}

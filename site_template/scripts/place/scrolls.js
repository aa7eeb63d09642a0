// Inputs that follow the reader through a step, from 0 to 1. Wherever nothing moves they are 1.

import { isEmbed } from "../embed/arrival.js";
import { readingLine } from "./reading_line.js";
import { onLook } from "./steps.js";

/** The share of the step at each end in which the figure rests, so that both ends can be seen. */
const MARGIN = 0.15;
const FINEST = 1000;

const stillness = matchMedia("print, (prefers-reduced-motion: reduce)");
const updates = [];
let isResting = false;

export function followScroll(step, set) {
  let latest;
  const update = () => {
    const value = isResting || stillness.matches || !hasStage(step) ? 1 : progressThrough(step);
    if (value === latest) return;
    latest = value;
    set(value);
  };
  updates.push(update);
  onLook(update);
  stillness.addEventListener("change", update);
}

/** For printing, which may have to wait while Python works out the page at rest. */
export function restScrolls(resting) {
  isResting = resting;
  for (const update of updates) update();
}

const hasStage = (step) => getComputedStyle(step.parentElement, "::before").position === "sticky";

function progressThrough(step) {
  const { top, height } = step.getBoundingClientRect();
  let start = scrollY + top + height * MARGIN - readingLine();
  let end = start + height * (1 - 2 * MARGIN);
  if (isEmbed) {
    // It has nothing before its first step, or after its last, to scroll through.
    start = Math.max(start, 0);
    end = Math.min(end, document.documentElement.scrollHeight - innerHeight - 1);
  }
  const share = (scrollY - start) / Math.max(end - start, 1);
  return Math.round(Math.min(Math.max(share, 0), 1) * FINEST) / FINEST;
}

// Which step the reader is at. It is read from the page's geometry every time, never from a
// history of crossings, so a jump, a reload or a resize cannot leave it wrong.

import { isInView, refit, showOnStage } from "./stage.js";

export const steps = [...document.querySelectorAll("[data-step]")];
const scrollies = [...document.querySelectorAll(".scrolly")];
const listeners = [];

let active;
let progress;
let shape;

export const activeStep = () => active;

/** Hears the step's `name` and `position` whenever the page scrolls or changes shape. */
export function onLook(listener) {
  listeners.push(listener);
}

export function goTo(step) {
  step.scrollIntoView();
  look();
}

export function followSteps() {
  addEventListener("scroll", look, { passive: true });
  addEventListener("resize", look);
  addEventListener("toggle", look, { capture: true });
  new ResizeObserver(() => requestAnimationFrame(look)).observe(document.body);
  look();
}

/** The height at which a step takes over: about halfway down the space that prose has. */
export function readingLine() {
  const top = steps.length ? Number.parseFloat(getComputedStyle(steps[0]).scrollMarginTop) : 0;
  return top + (document.documentElement.clientHeight - top) * 0.46;
}

export function look() {
  if (matchMedia("print").matches) return;
  const line = readingLine();
  keepPlace(line);
  const passed = steps.filter((step) => step.getBoundingClientRect().top <= line);
  if (active !== passed.at(-1)) {
    active?.removeAttribute("data-active");
    active = passed.at(-1);
    active?.setAttribute("data-active", "");
  }
  const { top, height } = active?.getBoundingClientRect() ?? {};
  progress = (line - top) / height;
  const stepOf = (scrolly) =>
    passed.findLast((step) => step.parentElement === scrolly) ?? scrolly.firstElementChild;
  // All are measured before any is changed, or each would need a layout of its own.
  const inView = scrollies.filter((scrolly) => isInView(scrolly.getBoundingClientRect()));
  for (const scrolly of scrollies) {
    showOnStage(scrolly, inView.includes(scrolly) ? stepOf(scrolly) : null);
  }
  const place = { name: active?.dataset.step ?? null, position: passed.length };
  for (const listener of listeners) listener(place);
}

/** Text reflows in a new window, and the reader should still be at the same step. A phone's
 * sliding address bar changes neither of these sizes, so it causes no jump. */
function keepPlace(line) {
  const { clientWidth, clientHeight } = document.documentElement;
  if (shape === `${clientWidth} ${clientHeight}`) return;
  shape = `${clientWidth} ${clientHeight}`;
  refit();
  if (!(progress <= 1)) return;
  const { top, height } = active.getBoundingClientRect();
  scrollBy(0, top + Math.min(Math.max(progress, 0.05), 0.95) * height - line);
}

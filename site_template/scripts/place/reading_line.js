// Where on the screen the reader is taken to be looking.

export const steps = [...document.querySelectorAll("[data-step]")];
/** The steps and their beats, in order. */
export const stops = [...document.querySelectorAll("[data-step], [data-beat]")];
export const scrollies = [...document.querySelectorAll(".scrolly")];
const embedBar = document.querySelector(".embed-bar");

/** The highest that an element can be seen: below the ledger and, in a step on a phone, the stage. */
export function ceilingOf(element) {
  const step = element?.closest("[data-step]");
  return Number.parseFloat(
    step ? getComputedStyle(step).scrollMarginTop : getComputedStyle(document.body).paddingTop,
  );
}

/** Where an element is read: about halfway down the space in which it can be seen. */
export function eyeLineOf(element) {
  const top = ceilingOf(element);
  const bottom = document.documentElement.clientHeight - (embedBar?.offsetHeight ?? 0);
  return top + (bottom - top) * 0.46;
}

/** The height at which a step takes over. */
export const readingLine = () => eyeLineOf(steps[0]);

export const topOf = (element) => element.getBoundingClientRect().top;

/** A beat with nothing before it takes over with its step. */
export const opensStep = (stop) => stop.matches("[data-beat]:first-child");

export const hasPassed = (stop, line) =>
  topOf(opensStep(stop) ? stop.closest("[data-step]") : stop) <= line;

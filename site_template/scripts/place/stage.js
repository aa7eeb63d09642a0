// Shows one figure on each stage, narrowed until it fits. Pictures shrink and text keeps its size.

import { isEmbed } from "../embed/arrival.js";
import { fitToFrame } from "../embed/fitting.js";
import { handOver, watchFor } from "../motion/carry.js";
import { whenOver } from "../motion/clock.js";
import { reaim } from "../motion/flight.js";
import { isGliding } from "../motion/glide.js";

const NARROWEST_PIXELS = 280; // Any narrower, and labels would run into one another.

const growth = new ResizeObserver((entries) => {
  for (const figure of entries.map(({ target }) => target.parentElement)) {
    requestAnimationFrame(() => isGliding(figure.querySelector(".drawn")) || shrink(figure));
  }
});

// On its way a figure may be taller than at either end, so it is measured as it will end.
addEventListener("glide", ({ target }) => shrink(target.closest("figure")));

/** Growing back waits for the next visit, or the figure would pump while the reader draws. */
function shrink(figure) {
  if (figure?.hasAttribute("data-shown") && (figure.dataset.scale || overflows(figure)))
    fit(figure);
}

/** `step` is null for a stage that is out of view. */
export function showOnStage(scrolly, step) {
  const shown = scrolly.querySelector(":scope > [data-shown]");
  const wanted = step && figureOf(step);
  scrolly.toggleAttribute("data-followed", true);
  scrolly.toggleAttribute("data-away", !step);
  if (wanted !== shown) {
    handOver(shown, wanted && isStaged(wanted) ? wanted : null);
    if (shown) leave(shown);
    if (wanted) enter(wanted);
    if (shown) clearWhenFaded(shown);
  }
  if (wanted) watchFor(wanted);
}

export const isInView = ({ top, bottom }) => top < innerHeight && bottom > 0;

/** False for a figure that stands by its own step, and for any on a stage that is out of view. */
export const isStaged = (figure) => getComputedStyle(figure).position === "sticky";

/** A step with the same figure as the one before it may have none of its own. */
function figureOf(step) {
  for (
    let next = step.nextElementSibling;
    next?.matches("figure");
    next = next.nextElementSibling
  ) {
    if (getComputedStyle(next).display !== "none") return next;
  }
  let before = step.previousElementSibling;
  while (!before.matches("section")) before = before.previousElementSibling;
  return figureOf(before);
}

export function enter(figure) {
  figure.setAttribute("data-shown", "");
  setLeaving(figure, false);
  fit(figure);
  growth.observe(figure.firstElementChild);
}

function leave(figure) {
  growth.unobserve(figure.firstElementChild);
  setLeaving(figure, true);
  figure.removeAttribute("data-shown");
}

/** It may come back and leave again meanwhile, with another fade. */
function clearWhenFaded(figure) {
  const [fade] = figure.hasAttribute("data-leaving") ? figure.getAnimations() : [];
  if (fade) whenOver(fade, () => clearWhenFaded(figure));
  else setLeaving(figure, false);
}

function setLeaving(figure, isLeaving) {
  figure.toggleAttribute("data-leaving", isLeaving);
  figure.firstElementChild.inert = isLeaving;
}

function overflows(figure) {
  if (!isStaged(figure)) return false;
  const padding = Number.parseFloat(getComputedStyle(figure).paddingTop);
  return figure.firstElementChild.offsetHeight > figure.clientHeight - 2 * padding + 1;
}

function fit(figure) {
  const drawn = figure.querySelector(".drawn");
  if (isEmbed) fitToFrame(figure);
  else narrowToFit(figure, drawn);
  reaim(drawn);
}

function narrowToFit(figure, drawn) {
  const fitsAt = (share) => {
    drawn.style.width = `${share * 100}%`;
    return !overflows(figure);
  };
  let [narrow, wide] = fitsAt(1) ? [1, 1] : [Math.min(NARROWEST_PIXELS / drawn.offsetWidth, 1), 1];
  while (wide - narrow > 0.02) {
    const middle = (narrow + wide) / 2;
    if (fitsAt(middle)) narrow = middle;
    else wide = middle;
  }
  // If even that is too tall, the stage scrolls.
  figure.toggleAttribute("data-overfull", !fitsAt(narrow));
}

export function refit() {
  for (const drawn of document.querySelectorAll(".drawn[style]")) drawn.removeAttribute("style");
  document.querySelectorAll("[data-shown]").forEach(fit);
}

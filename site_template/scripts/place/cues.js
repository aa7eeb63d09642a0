// Hides, stresses and zooms a figure as the reader's beat says. The build gives each step and beat
// its whole cue, so it does not matter how the reader came there.

import { partsNamed, restOf, setStates, skipFades } from "./parts.js";
import { scrollies } from "./reading_line.js";
import { bringIntoView } from "./staged.js";

const STATE = "data-is-cued";

/** A figure follows the first of the steps that share it. */
const figures = new Map();
for (const scrolly of scrollies) {
  let step;
  for (const child of scrolly.children) {
    if (child.matches("[data-figure]")) figures.set(step, child);
    if (!child.matches("[data-step]")) continue;
    figures.set(child, figures.get(step));
    step = child;
  }
}

export function connectCues() {
  addEventListener("redrawn", ({ target }) => {
    const figure = target.closest("figure");
    // A drawing that was taken from a still comes with that still's cue.
    if (figure.dataset.cue || target.querySelector(`[${STATE}]`))
      skipFades(target, applyCue(figure));
  });
}

export function cueStage(stop) {
  const figure = figures.get(stop.closest("[data-step]"));
  const cue = stop.dataset.cue ?? "";
  if (cue === (figure.dataset.cue ?? "")) return;
  figure.dataset.cue = cue;
  applyCue(figure);
}

function applyCue(figure) {
  const { hidden = [], stressed = [], view = "" } = JSON.parse(figure.dataset.cue || "{}");
  const drawn = figure.querySelector(".drawn");
  const parts = partsNamed(drawn, stressed);
  const states = new Map([
    ...restOf(drawn, parts).map((element) => [element, "faded"]),
    ...parts.map((element) => [element, "stressed"]),
    ...partsNamed(drawn, hidden).map((element) => [element, "hidden"]),
  ]);
  drawn.querySelector(":scope.staged .view")?.setAttribute("style", view);
  bringIntoView(drawn, parts);
  return setStates(drawn, STATE, states);
}

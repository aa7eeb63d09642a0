// What an embed has in place of the contents, the history and the links of a full page. It keeps
// nothing, and never calls `scrollIntoView` or follows an anchor, which would move the page around it.

import { connectArrows } from "../place/arrows.js";
import { hasPassed, opensStep, readingLine, stops } from "../place/reading_line.js";
import { enter } from "../place/stage.js";
import { look } from "../place/steps.js";
import { wiring } from "../wiring.js";
import { fitToFrame } from "./fitting.js";
import { connectLinks } from "./links.js";
import { connectStepper } from "./stepper.js";

/** A few controls go beside a figure only if that leaves it this much better off. */
const WORTH_MOVING = 1.35;
/** More than this look tidier in a column. */
const FEW = 3;

export function connectEmbed() {
  connectLinks();
  const alone = document.querySelector(".alone");
  if (alone) return arrange(alone);
  connectArrows();
  connectStepper();
  const bar = document.querySelector(".embed-bar");
  const measure = () => document.body.style.setProperty("--bar", `${bar.offsetHeight}px`);
  measure();
  new ResizeObserver(() => requestAnimationFrame(() => [measure(), look()])).observe(bar);
}

/** It starts at its first step, where the build drew its figure, so that need not wait for Python. */
export function trustOpening(cells) {
  const passed = stops.filter((stop) => !opensStep(stop) && hasPassed(stop, readingLine()));
  const drawn = document.querySelector(".scrolly > [data-shown][data-moving] .drawn");
  const cell = cells.all.find(({ element }) => element === drawn);
  const hasMoved = cell?.timed || cell?.sources.some((name) => wiring.inputs[name]?.driven);
  if (passed.length === 1 && !hasMoved) cell?.mark("prerendered");
}

function arrange(alone) {
  const [figure, controls] = [alone.querySelector("figure"), alone.querySelector(".controls")];
  const merit = (isBeside) => {
    alone.toggleAttribute("data-beside", isBeside);
    const isCutShort = controls && controls.scrollHeight > controls.clientHeight + 1;
    return fitToFrame(figure) / (isCutShort ? 100 : 1);
  };
  const choose = () => {
    const mayBeBeside = Boolean(controls) && innerWidth > innerHeight;
    const hasPad = controls?.querySelector(".pad"); // Under a figure it would be small.
    const gain = controls?.children.length > FEW ? 1 / WORTH_MOVING : WORTH_MOVING;
    merit(mayBeBeside && (Boolean(hasPad) || merit(true) > gain * merit(false)));
  };
  enter(figure);
  choose();
  addEventListener("resize", choose);
  document.fonts.ready.then(choose);
  // A control may grow a line, as for a message.
  new ResizeObserver(() => requestAnimationFrame(() => fitToFrame(figure))).observe(figure);
}

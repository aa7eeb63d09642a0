// The buttons that take an embed from beat to beat, for a reader who does not think to scroll it.

import { goToStop } from "../place/arrows.js";
import { ceilingOf, opensStep, stops } from "../place/reading_line.js";
import { goToPlace, onLook } from "../place/steps.js";

const SPARE_PIXELS = 12;

export function connectStepper() {
  const stepper = document.querySelector(".stepper");
  const [back, count, onward] = stepper.children;
  // A heading alone is no stop, since the beat under it is in view too.
  const route = stops.filter((stop) => !opensStep(stop) && !stop.querySelector(".beat.bare"));
  let along = 0;
  for (const scroll of document.querySelectorAll("[data-step] > [data-widget=scroll]")) {
    scroll.parentElement.classList.add("driving");
  }

  const go = (index) =>
    index > 0 || route[index]?.dataset.beat ? goToStop(route[index]) : goToPlace(null);
  back.addEventListener("click", () => go(along - 1));
  onward.addEventListener("click", () => {
    // What is too long for the frame is read to its end first.
    const floor = stepper.closest(".embed-bar").getBoundingClientRect().top;
    const stop = route[along] ?? stops[0];
    const unread = proseOf(stop).getBoundingClientRect().bottom - floor;
    const most = (floor - ceilingOf(stop)) * 0.8;
    if (unread > SPARE_PIXELS) scrollBy(0, Math.min(unread + SPARE_PIXELS, most));
    else if (route[along + 1]) go(along + 1);
    else scrollTo(0, document.documentElement.scrollHeight);
  });

  onLook(({ position }) => {
    along = route.findLastIndex((stop) => stops.indexOf(stop) < position);
    const text = `${Math.max(along + 1, 1)} / ${route.length}`;
    if (count.textContent !== text) count.textContent = text;
    const left = document.documentElement.scrollHeight - innerHeight - scrollY;
    // Not `disabled`, which would take the focus away.
    back.setAttribute("aria-disabled", scrollY < 1);
    onward.setAttribute("aria-disabled", left < 2);
    stepper.hidden = scrollY < 1 && left < 2;
  });

  // Tab may come to a link or a control of another beat.
  addEventListener("focusin", ({ target }) => {
    const stop = target.closest("[data-beat], [data-step]");
    const isElsewhere = stop && !stop.matches("[aria-current], [data-active]");
    if (isElsewhere && target !== stop && target.matches(":focus-visible")) goToStop(stop);
  });
}

/** A step that drives a `Scroll` has something to show all the way down. */
const proseOf = (stop) =>
  stop.querySelector(".beat > div") ?? (stop.matches(".driving") ? stop : stop.firstElementChild);

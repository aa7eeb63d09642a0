// A `Scroll` has nothing to press: its control is the step that it stands in.

import { followScroll } from "../../place/scrolls.js";

export default function scroll(element, name, { inputs }) {
  const step = element.closest("[data-step]");
  if (step) followScroll(step, (value) => inputs.set(name, value));
  else queueMicrotask(() => inputs.set(name, 0)); // An embed ends before its step.
}

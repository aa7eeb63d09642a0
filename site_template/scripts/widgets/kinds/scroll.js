// A `Scroll` has nothing to press: its control is the step that it stands in.

import { followScroll } from "../../place/scrolls.js";

export default function scroll(element, name, { inputs }) {
  followScroll(element.closest("[data-step]"), (value) => inputs.set(name, value));
}

/** Strings among the children are text, and what is false or missing is left out. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, setting] of Object.entries(attributes)) element.setAttribute(name, setting);
  element.append(...children.filter(Boolean));
  return element;
}

/** Only for HTML that Unroll's own Python has written. */
export function holding(html, element) {
  element.innerHTML = html;
  return element;
}

export const isShown = (element) =>
  element.getClientRects().length > 0 &&
  getComputedStyle(element).visibility === "visible" &&
  !element.closest("details:not([open]) > :not(summary)");

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Scrolls the panel alone. `scrollIntoView` might move the page too. */
export function reveal(element) {
  const scroller = element.closest(".working-body");
  const [box, view] = [element, scroller].map((each) => each.getBoundingClientRect());
  const [above, below] = [box.top - view.top - 8, box.bottom - view.bottom + 8];
  const top = above < 0 ? above : Math.max(Math.min(above, below), 0);
  scroller.scrollBy({ top, behavior: prefersStillness() ? "auto" : "smooth" });
}

// A formula, table or listing that is too wide scrolls, and only then is it a stop for the Tab key.

const SCROLLERS = ".maths, .table, pre, .staged > blockquote";

/** Only a stage limits the height, and a formula's ink may lean out of its box. */
const isCutShort = (box) =>
  box.matches(".staged > *:not(.maths)") && box.scrollHeight > box.clientHeight + 1;

export function connectScrollers() {
  const observer = new ResizeObserver((entries) => {
    const boxes = entries.map(({ target }) => target.closest(SCROLLERS));
    // All are measured before any is changed, or each would need a layout of its own.
    const overflows = boxes.map((box) => box.scrollWidth > box.clientWidth || isCutShort(box));
    for (const [index, box] of boxes.entries()) {
      if (overflows[index]) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  });
  for (const box of document.querySelectorAll(SCROLLERS)) {
    observer.observe(box);
    // A font that arrives late widens the content, and not its box.
    if (box.firstElementChild) observer.observe(box.firstElementChild);
  }
}

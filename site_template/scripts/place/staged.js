// Fits staged pictures and formulas to their room, and scrolls long text to the lines in question.

const SMALLEST_FORMULA = 0.6;

export function fitStagedBlocks() {
  const observer = new ResizeObserver((entries) => {
    // In the next frame, since it changes the very sizes that are being reported.
    requestAnimationFrame(() => {
      for (const { target } of entries) fit(target.closest(".staged"));
    });
  });
  const watched = ".staged .view, .staged-formula, .staged-formula math";
  for (const element of document.querySelectorAll(watched)) observer.observe(element);
}

function fit(drawn) {
  const { style, offsetWidth, offsetHeight } = drawn.firstElementChild;
  if (!offsetHeight) return;
  if (drawn.matches(".staged-picture")) {
    // Rounding moves the ratio a little at each width, and that must not start another fitting.
    const aspect = offsetWidth / offsetHeight;
    const isKnown = Math.abs(style.getPropertyValue("--aspect") / aspect - 1) < 0.02;
    if (!isKnown) style.setProperty("--aspect", aspect);
  } else {
    style.removeProperty("--fit");
    const share = offsetWidth / drawn.firstElementChild.scrollWidth;
    if (share < 1) style.setProperty("--fit", Math.max(share * 0.96, SMALLEST_FORMULA));
  }
}

export function bringIntoView(drawn, lines) {
  const box = drawn.matches(".staged-code, .staged-quotation") && drawn.firstElementChild;
  if (!box || !lines.length) return;
  const wasInView = box.clientHeight > 0;
  // A figure that is only now coming on stage has no size until then.
  requestAnimationFrame(() => {
    const [top, last] = [lines[0].offsetTop, lines.at(-1)];
    const spare = box.clientHeight - (last.offsetTop + last.offsetHeight - top);
    const glides = wasInView && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    box.scrollTo({ top: top - Math.max(spare / 2, 0), behavior: glides ? "smooth" : "instant" });
  });
}

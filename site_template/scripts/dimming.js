// Dims what has been out of date for long enough to notice, so that a quick answer does not flicker.
// A delayed CSS transition would do the same, but starting dozens at each move of the pen is slow.

const GRACE_MS = 150;
const MOST_AT_ONCE = 200; // A long story has thousands, and restyling them all would stall it.
const FRAME_MS = 16;
const waitingSince = new Map();
let timer = null;

export function dimSoon(element) {
  waitingSince.set(element, performance.now());
  if (timer === null) timer = setTimeout(dimOverdue, GRACE_MS);
}

export function undim(element) {
  waitingSince.delete(element);
  element.removeAttribute("data-dimmed");
}

function dimOverdue() {
  timer = null;
  let dimmed = 0;
  for (const [element, since] of waitingSince) {
    const left = since + GRACE_MS - performance.now();
    if (left > 0 || dimmed === MOST_AT_ONCE) {
      timer = setTimeout(dimOverdue, Math.max(left, FRAME_MS));
      return;
    }
    dimmed += 1;
    waitingSince.delete(element);
    element.setAttribute("data-dimmed", "");
  }
}

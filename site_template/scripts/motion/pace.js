// Tells a change that is one of a stream, which figures must keep up with, from one that can glide.

let isDriving = false;
let isOnePress = false;

const EARLY = { capture: true, passive: true };
addEventListener("keydown", ({ repeat }) => (isOnePress = !repeat), EARLY);
addEventListener("pointerdown", () => (isOnePress = false), EARLY);

/** For a widget whose changes come in a stream that no event gives away. */
export function drive(change) {
  isDriving = true;
  try {
    change();
  } finally {
    isDriving = false;
  }
}

/** Asked while an input is being set. It goes by the event in hand, so any widget is covered. */
export function isDriven() {
  const { type, target, repeat } = window.event ?? {};
  if (isDriving || type === "pointermove") return true;
  if (type === "keydown") return repeat;
  return type === "input" && target.type === "range" && !isOnePress;
}

// Time, for all that moves. A clock is a Web Animation, so it can be paused, set and finished.

const running = new Set();
const stillness = matchMedia("(prefers-reduced-motion: reduce), print");
let isTicking = false;

/** The duration and easing of `--glide` at an element, or null if nothing there should move. */
export function timingAt(element) {
  if (stillness.matches) return null;
  const glide = getComputedStyle(element).getPropertyValue("--glide").trim();
  const [, amount, unit, easing] = /^([\d.]+)(m?s)\s*(.*)$/s.exec(glide) ?? [];
  if (!(amount > 0)) return null;
  const isEasing = CSS.supports("transition-timing-function", easing);
  return { duration: amount * (unit === "s" ? 1000 : 1), easing: isEasing ? easing : "ease" };
}

const unstarted = [];

/** All that are made together start together, once that work is done. Left to itself, a browser counts
 *  from before it, and a large figure would miss the start of its motion. */
export function animate(element, frames, timing) {
  if (!unstarted.length) queueMicrotask(startAll);
  unstarted.push(element.animate(frames, { fill: "backwards", ...timing }));
  return unstarted.at(-1);
}

function startAll() {
  const now = performance.now();
  for (const animation of unstarted.splice(0)) {
    if (animation.playState === "running") animation.startTime = now;
  }
}

/** Calls `then` when an animation finishes or is cancelled. */
export const whenOver = (animation, then) => animation.finished.then(then, then);

export class Clock {
  #animation;
  #draw;
  #end;
  /** How far it was when last drawn, from 0 to 1, with the easing. */
  progress = 0;

  constructor(element, timing, draw, end) {
    this.#animation = animate(element, null, timing);
    this.#draw = draw;
    this.#end = end;
    running.add(this);
    whenOver(this.#animation, () => this.finish());
    draw(0);
    if (!isTicking) requestAnimationFrame(tickAll);
    isTicking = true;
  }

  tick() {
    const { progress } = this.#animation.effect.getComputedTiming();
    if (progress === null || progress === this.progress) return;
    this.progress = progress;
    this.#draw(progress);
  }

  /** Leaves everything where it is. */
  stop() {
    this.#animation.cancel();
    return running.delete(this);
  }

  finish() {
    if (this.stop()) this.#end();
  }
}

function tickAll() {
  for (const clock of running) clock.tick();
  isTicking = running.size > 0;
  if (isTicking) requestAnimationFrame(tickAll);
}

function finishAll() {
  for (const clock of running) clock.finish();
}

addEventListener("beforeprint", finishAll);
stillness.addEventListener("change", finishAll);

// Writes a new edition over the page. It starts as after a reload, but the window is the same, and
// so it can take over the worker.

const RUNTIME = Symbol.for("unroll.runtime");
const HANDOVER = Symbol.for("unroll.handover");
const PLAN = /id="unroll\.plan">([^<]*)/;
const MOST_WAIT_MS = 1000; // A Python that is busy for longer may be stuck.
const TIMERS = ["setTimeout", "setInterval", "requestAnimationFrame", "requestIdleCallback"];
const OBSERVERS = ["IntersectionObserver", "MutationObserver", "ResizeObserver"];

/** Says whether it could. `endLife` is from `followLife`. */
export async function rewrite(html, endLife) {
  const python = window[RUNTIME]?.latestWorker;
  const tooLate = new Promise((resolve) => setTimeout(resolve, MOST_WAIT_MS));
  const worker = python && (await Promise.race([python.handOver(), tooLate]));
  if (python && !worker) return false;
  dispatchEvent(new Event("pagehide")); // The page stores its inputs, its runs and its place.
  endLife();
  window[HANDOVER] = { python: worker && { worker, plan: html.match(PLAN)[1] } };
  document.open();
  document.write(html);
  document.close();
  return true;
}

/**
 * `document.open` removes the listeners of the window and its elements, but leaves whatever else
 * the old scripts were waiting for. Gives a function that silences that too.
 */
export function followLife() {
  const undoings = [];
  const ending = new AbortController();
  const mortal = (callback) =>
    function (...details) {
      if (!ending.signal.aborted) return callback.apply(this, details);
    };
  /** `alter` takes the arguments of each call that the page makes, and gives those to use. */
  const intercept = (owner, name, alter) => {
    const real = owner[name];
    const given = (details) => (isCalledByPage() ? alter(...details) : details);
    const apply = (_, self, details) => Reflect.apply(real, self, given(details));
    const construct = (_, details, kind) => Reflect.construct(real, given(details), kind);
    if (real) owner[name] = new Proxy(real, { apply, construct });
    undoings.push(() => Object.assign(owner, { [name]: real }));
  };
  for (const name of [...TIMERS, ...OBSERVERS]) {
    intercept(window, name, (callback, ...rest) => [mortal(callback), ...rest]);
  }
  for (const { prototype } of [MediaQueryList, VisualViewport]) {
    intercept(prototype, "addEventListener", (type, listener, options) => [
      type,
      listener,
      { signal: ending.signal, ...options },
    ]);
  }
  return () => {
    ending.abort();
    for (const undo of undoings) undo();
  };
}

/** An extension or a test driver shares the window, and must go on. */
const isCalledByPage = () => new Error().stack.split("\n").some(isOfPage);

const isOfPage = (frame) =>
  frame.includes("unroll-page-") ||
  (frame.includes(location.origin) && !frame.includes("/.unroll/"));

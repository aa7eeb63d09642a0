// Stand-ins for the parts of the page that need a browser.

import assert from "node:assert/strict";

export const promisesSettled = () => new Promise(setImmediate);

export const NO_RUNS = { written() {}, restore() {}, note() {}, pastInputs: () => null };

export class FakeWorker {
  /** The one that awaits an answer, if any. */
  request = null;
  #reply;

  check() {}

  caughtUp = Promise.resolve();

  storeAndPrefetch() {
    return this.caughtUp;
  }

  ask(request) {
    assert.equal(this.request, null, "two requests are out at once");
    this.request = request;
    return new Promise((resolve, reject) => {
      this.#reply = resolve;
      this.die = reject;
    });
  }

  answer(reply = {}) {
    const cells = Object.fromEntries(this.request.cells.map((index) => [index, "shown"]));
    this.request = null;
    this.#reply({ cells, errors: {}, jobs: {}, refused: {}, values: {}, ...reply });
    return promisesSettled();
  }
}

export class FakeCells {
  /** How many, from the first, are on screen. */
  visible = 1;

  constructor(sources) {
    this.all = sources.map((each, index) => {
      const cell = { index, sources: each, state: "prerendered", version: 0 };
      cell.mark = (state) => Object.assign(cell, { state });
      cell.show = (shown) => Object.assign(cell, { shown, hasFailed: false });
      cell.fail = () => Object.assign(cell, { hasFailed: true });
      return cell;
    });
  }

  dependingOn(source) {
    return this.all.filter((cell) => cell.sources.includes(source));
  }

  outdate(source) {
    for (const cell of this.dependingOn(source)) cell.mark("stale").version += 1;
  }

  goTo() {}

  onScreen() {
    return this.all.slice(0, this.visible);
  }
}

/** There is one file, `table`. */
export class FakeFiles {
  state = "here";

  need(sources) {
    return !sources.includes("table") || this.state === "here";
  }

  failed(sources) {
    return sources.includes("table") && this.state === "failed";
  }

  hasPackages() {
    return false;
  }

  canSet() {
    return true;
  }

  forgetFailures() {}

  forgetAll() {}

  deliver() {}
}

// Keeps the reader's inputs, runs and place through a reload, or a trip away and back. They stay
// in this tab.

import { writeBookmark } from "../place/bookmark.js";
import { followTrail, goToBookmark, lastBookmark, storeTrail } from "../place/history.js";
import { currentPlace } from "../place/steps.js";
import { arrival, isReturn, recall, store, unlessDenied } from "./storage.js";

export class Visit {
  #inputs;
  #runs;

  constructor(inputs, runs) {
    this.#inputs = inputs;
    this.#runs = runs;
    /** What the tab held before this page was loaded. */
    this.earlier = {
      inputs: recall("inputs") ?? {},
      runs: recall("runs") ?? {},
      bookmark: lastBookmark(),
    };
  }

  snapshot() {
    const bookmark = writeBookmark(currentPlace());
    return { inputs: this.#inputs.chosen(), runs: this.#runs.written(), bookmark };
  }

  /** Says whether the runs could be brought back too. */
  restore({ inputs, runs, bookmark }) {
    // What was kept may be from an earlier edition of the page.
    unlessDenied(() => this.#inputs.restore(inputs));
    goToBookmark(bookmark);
    return this.#runs.restore(runs);
  }

  keep() {
    if (isReturn()) this.restore({ ...this.earlier, bookmark: undefined });
    followTrail(arrival());
    addEventListener("pagehide", () => this.#store());
    // A phone may discard a hidden tab without another word.
    document.addEventListener("visibilitychange", () => this.#store());
    addEventListener("beforeunload", (event) => {
      // The next page could not even say that a run was lost, so the browser asks first.
      const runs = this.#runs.written();
      if (Object.keys(runs).length && !store("runs", runs)) event.preventDefault();
    });
  }

  #store() {
    store("inputs", this.#inputs.chosen());
    store("runs", this.#runs.written());
    storeTrail();
  }
}

// The assets that start-up left out. Python may ask for one in the middle of any call.
import { readAll } from "../assets/streams.js";

export class LateAssets {
  /** By name: the bytes if they were prefetched, or else null. */
  #waiting = new Map();
  #notPrefetched = new Set();
  #lastSign = 0;

  /** `onState` hears when Python starts waiting for an asset, and how that ends. */
  constructor(downloads, onState = () => {}) {
    this.downloads = downloads;
    this.onState = onState;
  }

  expect(name) {
    this.#waiting.set(name, null);
  }

  isWaiting(name) {
    return this.#waiting.has(name);
  }

  leaveOutOfPrefetch(names) {
    this.#notPrefetched = new Set(names);
  }

  /** For bytes that the page has fetched. */
  receive(name, bytes) {
    if (this.isWaiting(name)) this.#waiting.set(name, bytes);
  }

  /** Importing SciPy on a phone can take longer than the page waits for a silent worker. */
  showLife() {
    if (performance.now() - this.#lastSign < 1000) return;
    this.#lastSign = performance.now();
    this.onState({ state: "importing" });
  }

  /** Hands over the bytes, once. If that throws, the next call fetches again. */
  take(name, { willRetry = false } = {}) {
    const bytes = this.#waiting.get(name) ?? this.#readNow(name, willRetry);
    this.#waiting.delete(name);
    return bytes;
  }

  #readNow(name, willRetry) {
    this.onState({ name, state: "coming" });
    try {
      const bytes = this.downloads.readNow(name);
      this.onState({ name, state: "here" });
      return bytes;
    } catch (error) {
      // The page offers to try again after a failure, which cannot bring what was left out.
      const state = willRetry ? "retrying" : "failed";
      this.onState({ name, state: error.name === "LeftOut" ? "absent" : state });
      throw error;
    }
  }

  /** Has the bytes ready for `take`, unless they are already, or have been taken. */
  async fetch(name) {
    if (this.#waiting.get(name) === null)
      this.receive(name, await this.downloads.read(name, readAll));
  }

  /** One at a time, which leaves the line and the browser's connections to what is needed now. */
  async prefetch({ everything = false } = {}) {
    let failure;
    for (const name of this.#waiting.keys()) {
      if (this.#notPrefetched.has(name) && !everything) continue;
      try {
        await this.fetch(name);
      } catch (error) {
        failure ??= error;
      }
    }
    if (failure) throw failure;
  }
}

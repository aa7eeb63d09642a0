// The page's handle on the worker. It asks one thing at a time, so answers cannot overtake.

import { Watchdog } from "./watchdog.js";

const PREFETCH_AFTER_MS = 4000;

export class Engine {
  onFault = () => {};
  onProgress = () => {};
  /** Hears when Python wanted a late module or file that did not arrive. */
  onMissingData = () => {};
  #worker;
  #waiting;
  #fault;
  #phase = "start";
  #watchdog = new Watchdog(() => this.#fail("The worker went silent"));

  /** `source` is a promise of where the runtime's bytes come from. */
  constructor(manifest, source) {
    this.started = this.#start(manifest, source);
    this.started.catch(() => {}); // Whoever waits for it, later, hears of the fault.
  }

  async ask(request, files) {
    return JSON.parse(await this.#send({ request: JSON.stringify(request), files }));
  }

  /**
   * Once the page is ready: keep the runtime for the next visit, then fetch the rest of Python's
   * library, so that a rare import works even if the network goes.
   */
  stockUp() {
    this.#worker.postMessage({ store: true });
    setTimeout(() => this.#worker.postMessage({ prefetch: true }), PREFETCH_AFTER_MS);
  }

  /** Throws if the worker has failed. The error's `kind` says how. */
  check() {
    if (this.#fault) throw this.#fault;
  }

  stop() {
    this.#watchdog.rest();
    this.#worker?.terminate();
  }

  async #start(manifest, source) {
    if (typeof WebAssembly === "undefined") this.#fail("No WebAssembly", "unsupported");
    this.check();
    this.#worker = new Worker(workerAddress(), { type: "module" });
    this.#worker.onerror = (event) => this.#fail(event.message ?? "The worker did not start");
    this.#worker.onmessage = ({ data }) => {
      if (this.#fault) return;
      if ("fault" in data) return this.#fail(data.fault);
      if ("missing" in data) return this.onMissingData();
      if ("progress" in data) {
        this.#watchdog.feed();
        return this.onProgress(data.progress);
      }
      this.#watchdog.rest();
      this.#waiting.resolve(data.reply);
    };
    await this.#send({ start: manifest, source: await source });
    this.#phase = "stopped";
  }

  async #send(message) {
    this.check();
    this.#worker.postMessage(message);
    this.#watchdog.feed();
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
  }

  #fail(cause, kind = this.#phase) {
    this.#fault ??= Object.assign(new Error(cause), { kind });
    this.#waiting?.reject(this.#fault);
    this.onFault();
  }
}

/** Either kind of address inherits the page's content security policy, which a file would not. */
function workerAddress() {
  const script = document.getElementById("unroll.worker").textContent;
  // Chromium refuses a module worker from a blob when the page is a file on disk.
  if (location.protocol === "file:") return `data:text/javascript,${encodeURIComponent(script)}`;
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

// The page's handle on the worker. It asks one thing at a time, so answers cannot overtake.

import { takePulse } from "../assets/pulse.js";
import { Watchdog } from "./watchdog.js";

const PREFETCH_AFTER_MS = 4000;
const LONGEST_CATCH_UP_MS = 10_000;

export class PythonWorker {
  onFault = () => {};
  onProgress = () => {};
  /** Hears when Python wanted a late module or file that did not arrive. */
  onMissingData = () => {};
  onPrefetch = () => {};
  /** May give more files to go with a request. */
  beforeAsking = () => [];
  onReply = () => {};
  #worker;
  #waiting;
  #answer;
  #isHandedOver = false;
  #fault;
  #folder;
  #stopPulse;
  /** A worker that was handed over may say so before it is asked. */
  #caughtUp = () => {};
  #phase = "start";
  #watchdog = new Watchdog(() => this.#fail("The worker went silent"));

  /**
   * `source` is a promise of where the runtime's bytes come from. `kept` may give a `worker` that
   * has been handed over, and the `plan` that it is to follow now.
   */
  constructor(manifest, source, kept = {}) {
    this.started = this.#start(manifest, source, kept);
    this.started.catch(() => {}); // Whoever waits for it, later, hears of the fault.
  }

  async ask(request, files) {
    files.push(...(await this.beforeAsking(request)));
    const reply = JSON.parse(await this.#send({ request: JSON.stringify(request), files }));
    this.onReply(request, reply);
    return reply;
  }

  /** Gives up on it, as if it had failed. */
  abort(cause) {
    this.#fail(cause, "aborted");
  }

  /**
   * Once the page is ready: keep the runtime for the next visit, then fetch the rest of what the site
   * could import, so that it works even if the network goes. Resolves once the code that most of the
   * page needs has had time to arrive. Until then, Python would have to stop and wait for it.
   */
  storeAndPrefetch() {
    this.#worker.postMessage({ store: true });
    setTimeout(() => {
      this.#worker.postMessage({ prefetch: {} });
      this.onPrefetch();
    }, PREFETCH_AFTER_MS);
    return new Promise((resolve) => {
      this.#caughtUp = resolve;
      setTimeout(resolve, LONGEST_CATCH_UP_MS);
    });
  }

  /** For a reader's own code, which may import anything. */
  prefetchEverything() {
    const fetchAll = () => this.#worker.postMessage({ prefetch: { everything: true } });
    this.started.then(fetchAll, () => {});
  }

  /** Resolves to the worker once it is free. Whatever is asked here after that is never answered. */
  async handOver() {
    await this.started;
    this.#isHandedOver = true;
    await this.#answer;
    this.check();
    return this.#worker;
  }

  /** Throws if the worker has failed. The error's `kind` says how. */
  check() {
    if (this.#fault) throw this.#fault;
  }

  stop() {
    this.#stopPulse?.();
    this.#watchdog.rest();
    this.#worker?.terminate();
  }

  async #start(manifest, source, { worker, plan }) {
    if (typeof WebAssembly === "undefined") this.#fail("No WebAssembly", "unsupported");
    this.check();
    this.#worker = worker ?? newWorker();
    this.#worker.onerror = (event) => this.#fail(event.message ?? "The worker did not start");
    this.#worker.onmessage = ({ data }) => {
      if (this.#fault) return;
      if ("fault" in data) return this.#fail(data.fault);
      if ("caughtUp" in data) return this.#caughtUp();
      if ("late" in data) return this.#followLateAsset(data.late);
      if ("progress" in data) {
        this.#watchdog.feed();
        return this.onProgress(data.progress);
      }
      this.#watchdog.rest();
      this.#waiting.resolve(data.reply);
    };
    const found = await source;
    this.#folder = found.folder;
    await this.#send(worker ? { plan } : { start: manifest, source: found });
    this.#phase = "stopped";
  }

  /** The time that Python spends waiting for bytes does not count against it. */
  #followLateAsset({ name, state, cause }) {
    if (state === "lost") return this.#fail(cause, "start");
    const feed = () => this.#watchdog.feed();
    feed();
    this.#stopPulse?.();
    if (state === "coming" && this.#folder) this.#stopPulse = takePulse(this.#folder + name, feed);
    if (state === "failed") this.onMissingData();
  }

  async #send(message) {
    this.check();
    if (this.#isHandedOver) return new Promise(() => {});
    this.#worker.postMessage(message);
    this.#watchdog.feed();
    this.#answer = new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
    return this.#answer;
  }

  #fail(cause, kind = this.#phase) {
    this.#fault ??= Object.assign(new Error(cause), { kind });
    this.#waiting?.reject(this.#fault);
    this.onFault();
  }
}

/**
 * A blob inherits the page's content security policy, which a file would not. It is not a module
 * worker, which Chromium refuses to a page with no origin: a file on disk, or a sandboxed frame.
 */
function newWorker() {
  const script = document.getElementById("unroll.worker").textContent;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

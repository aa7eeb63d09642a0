// Sets Python to work on the page, and tells the reader how that goes.

import { Downloads } from "../assets/downloads.js";
import { showFault, showLoading, showReady, showWorkerFault } from "../notices/status.js";
import { steadily } from "../place/anchoring.js";
import { dimAmong } from "../state/dimming.js";
import { Files } from "../state/files.js";
import { say, wiring } from "../wiring.js";
import { Scheduler } from "./scheduler.js";

const screen = {
  dim: (visible) => dimAmong(visible.map((cell) => cell.element)),
  steadily,
  showBusy: (busy) => document.documentElement.toggleAttribute("data-busy", busy),
  showReady,
  afterPaint: (then) => requestAnimationFrame(then),
};

/** Takes what early.js has begun, and the page's inputs, cells, jobs, runs and `own`. */
export function startEngine({ manifest, source, startWorker, firstWorker }, state) {
  const downloads = source.then((found) => new Downloads(found, manifest.sizes));
  const files = new Files(wiring.files, downloads, wiring.packages);
  const scheduler = new Scheduler({ ...state, files, screen });

  async function run(worker) {
    showLoading(0);
    worker.onProgress = showLoading;
    worker.onMissingData = files.onFault;
    worker.onPrefetch = () => files.prefetchPackages();
    state.own.follow(worker);
    for (const editor of document.querySelectorAll("[data-widget=code]")) {
      editor.addEventListener("input", () => worker.prefetchEverything(), { once: true });
    }
    try {
      await scheduler.run(worker);
    } catch (error) {
      worker.stop();
      if (state.own.takeBlame(error)) return run(startWorker());
      console.error(error);
      showWorkerFault(error, () => run(startWorker()));
    }
  }

  files.onFault = () => {
    for (const job of state.jobs.all) if (files.failed(job.files)) job.stall();
    const message = say("Some data did not arrive, so a figure is missing.");
    showFault(message, () => scheduler.retryFiles());
  };
  run(firstWorker);
  return scheduler;
}

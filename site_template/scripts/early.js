// Runs before the first paint, so that neither the stage nor the theme jumps into place, and so
// that Python starts while the browser is still laying the story out.

import { findSource } from "./assets/source.js";
import { isEmbed, prepareEmbed } from "./embed/arrival.js";
import { PythonWorker } from "./python/python_worker.js";
import { isTooOld, sayTooOld } from "./too_old.js";

if (isTooOld()) sayTooOld();
else start();

function start() {
  document.documentElement.classList.add("scripted");
  // A course's main script is a file apart. If it does not come, the story must still be readable.
  document.querySelector("script[defer]")?.addEventListener("error", () => {
    document.documentElement.classList.remove("scripted");
  });
  if (isEmbed) prepareEmbed();
  else recallTheme();

  const manifest = JSON.parse(document.getElementById("unroll.runtime").textContent);
  // For main.js, which is a script of its own, and runs only if this is here.
  window[Symbol.for("unroll.runtime")] = manifest ? startPython(manifest) : {};
}

function recallTheme() {
  try {
    document.documentElement.dataset.theme = localStorage.getItem("unroll.theme") ?? "";
  } catch {
    // Storage is denied, so the theme is the device's.
  }
}

function startPython(manifest) {
  const source = findSource();
  const runtime = { manifest, source };
  runtime.startWorker = (kept) => {
    runtime.latestWorker = new PythonWorker(manifest, source, kept);
    return runtime.latestWorker;
  };
  // When `unroll serve` writes a page anew, it hands on the Python of the one before.
  runtime.firstWorker = runtime.startWorker(window[Symbol.for("unroll.handover")]?.python);
  return runtime;
}

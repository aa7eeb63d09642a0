// Runs Python, and passes the page's requests to it.

import { openSession, replyTo } from "./install.js";
import { finishStarting, prefetchLate, receiveLate, startPython } from "./python.js";

let session;
let replan;

/** `unroll serve` brings a new plan after an edit to prose. Only what was imported stays. */
function prepare(pyodide) {
  replan = (plan) => {
    pyodide.FS.writeFile("/site/plan.json", plan);
    session.destroy();
    session = openSession(pyodide);
    return null;
  };
  return openSession(pyodide);
}

async function handle({ start, source, plan, request, files }) {
  if (plan) return replan(plan);
  if (start) {
    const onProgress = (progress) => postMessage({ progress });
    const onLateAsset = (late) => postMessage({ late });
    session = await startPython(start, source, onProgress, prepare, onLateAsset);
    return null;
  }
  for (const [name, bytes] of files) {
    if (!receiveLate(name, bytes)) session.receive_file(name, bytes);
  }
  return replyTo(request, session);
}

self.onmessage = async ({ data }) => {
  if (data.store) return finishStarting().then(() => postMessage({ caughtUp: true }));
  // If this fails, an import still fetches what it needs when it happens.
  if (data.prefetch) return prefetchLate(data.prefetch).catch(console.warn);
  try {
    postMessage({ reply: await handle(data) });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};

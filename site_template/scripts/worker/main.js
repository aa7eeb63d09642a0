// Runs Python, and passes the page's requests to it.

import { openSession } from "./install.js";
import { finishStarting, prefetchLate, receiveLate, startPython } from "./python.js";

let session;

async function handle({ start, source, request, files }) {
  if (start) {
    const onProgress = (progress) => postMessage({ progress });
    const onLateAsset = (late) => postMessage({ late });
    session = await startPython(start, source, onProgress, openSession, onLateAsset);
    return null;
  }
  for (const [name, bytes] of files) {
    if (!receiveLate(name, bytes)) session.receive_file(name, bytes);
  }
  return session.answer(request);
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

// Boots Pyodide from parts that are already on their way, instead of letting it fetch its own.

import { EMPTY_ZIP } from "./archive.js";
import { EMPTY_WASM, loadInterpreter } from "./linking.js";

const NOWHERE = "file:///pyodide/";
const AS_WASM = { headers: { "Content-Type": "application/wasm" } };

// Pyodide refuses a worker in which this works, taking it for one that cannot import a module.
globalThis.importScripts = undefined;

// wasm-gc crashes the tab on iOS 18, in every browser there. An iPad passes for a Mac, and a worker
// cannot tell them apart, so all of WebKit does without. Only its errors have a `line`, whatever it
// calls itself. `interpreter.py` has Pyodide read this flag.
globalThis.avoidWasmGc =
  "line" in new Error() || /AppleWebKit(?!.*Chrome\/)/.test(navigator.userAgent);

// WebKit runs finalizers in the middle of a synchronous request. Python is then reading a late file
// and has let go of its lock, so Pyodide's finalizer would end it. A timer waits for the request.
globalThis.FinalizationRegistry = class extends FinalizationRegistry {
  constructor(finalize) {
    super((held) => setTimeout(finalize, 0, held));
  }
};

/** Takes what `loadInterpreter` does. */
export async function bootInterpreter(parts, options) {
  // Pyodide always fetches these two, under fixed names. Empty ones satisfy it.
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url, options) => {
    if (String(url) === `${NOWHERE}pyodide.asm.wasm`) return new Response(EMPTY_WASM, AS_WASM);
    if (String(url) === `${NOWHERE}python_stdlib.zip`) return new Response(EMPTY_ZIP);
    return realFetch(url, options);
  };

  try {
    // Without `packageBaseUrl`, it would be a public CDN.
    return await loadInterpreter(parts, { indexURL: NOWHERE, packageBaseUrl: NOWHERE, ...options });
  } finally {
    globalThis.fetch = realFetch;
  }
}

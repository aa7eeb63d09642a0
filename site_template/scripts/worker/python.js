// Starts Python in a worker, from the files that `unroll.runtime.pack` publishes.
import { Downloads } from "../assets/downloads.js";
import { importModule } from "../assets/modules.js";
import { readAll } from "../assets/streams.js";
import { decoderReady, expanded } from "../assets/xz.js";
import { unpack } from "./archive.js";
import { install } from "./install.js";
import { bootInterpreter } from "./interpreter.js";
import { LateAssets } from "./late.js";
import { NativeParts } from "./native_parts.js";

const REPORT_EVERY_MS = 100;

let lateAssets;

/**
 * Keeps what was downloaded for the next visit, and fetches the rest of the native code. During
 * start-up, those would hold Python back.
 */
export let storeCopies;
const mayStore = new Promise((resolve) => {
  storeCopies = resolve;
});

/**
 * Starts Python with NumPy, and resolves to what `prepare` makes of Pyodide. That is the place to
 * import the site. `source` is as for Downloads. `onProgress` hears the downloaded fraction.
 * `onLateAsset` is as for LateAssets.
 */
export async function startPython(manifest, source, onProgress, prepare, onLateAsset) {
  const downloads = new Downloads(source, manifest.sizes, mayStore);
  lateAssets = new LateAssets(downloads, onLateAsset);
  const nativeParts = new NativeParts(manifest.nativeParts, lateAssets);
  const onBytes = progressMeter(manifest, onProgress);
  async function expand(stream) {
    const [bytes] = await Promise.all([readAll(stream), decoderReady]);
    return expanded(bytes);
  }
  const read = (name) => downloads.read(name, expand, onBytes);

  const wasm = read(manifest.wasm).then((bytes) => new WebAssembly.Module(bytes));
  const loader = read(manifest.loader).then(importModule);
  const glue = read(manifest.glue).then(importModule);
  const stdlib = read(manifest.stdlib);
  const archives = manifest.archives.map(read);

  // The interpreter needs only the stdlib, so it boots while NumPy is still arriving.
  async function fsInit(FS) {
    // A failure is reported below. Booting without the stdlib would only add an abort to it.
    unpack(FS, await stdlib.catch(() => new Promise(() => {})));
  }
  const booting = bootInterpreter(
    { loader, glue, wasm, nativeParts },
    { fsInit, lockFileContents: manifest.lockFile, env: { PYTHONPATH: manifest.libraryFolder } },
  );
  const [pyodide, contents] = await Promise.all([
    booting,
    Promise.all(archives),
    wasm,
    glue,
    stdlib,
  ]);

  downloads.forgetOthers();
  mayStore.then(() => nativeParts.fetchAhead());
  return install(pyodide, manifest, contents, { lateAssets, nativeParts }, prepare);
}

/**
 * Fetches the late assets, after which only a late package can need the network. Call it once
 * `startPython` has resolved. If it rejects, each is fetched on demand and it may be called again.
 */
export async function prefetchLate() {
  await lateAssets.prefetch();
}

/** Takes an asset of a late package, which the page has fetched. False for any other file. */
export function receiveLate(name, bytes) {
  lateAssets.receive(name, bytes);
  return Object.hasOwn(lateAssets.downloads.sizes, name);
}

function progressMeter({ loader, glue, wasm, stdlib, archives, sizes }, onProgress) {
  const total = [loader, glue, wasm, stdlib, ...archives].reduce(
    (sum, name) => sum + sizes[name],
    0,
  );
  let received = 0;
  let reportedAt = Number.NEGATIVE_INFINITY;
  return (count) => {
    received += count;
    // Each report repaints the page, and chunks come by the hundred.
    if (received < total && performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    onProgress(Math.min(received / total, 1));
  };
}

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
let fetchWhatIsNext;
let allowStoring;
const mayStore = new Promise((resolve) => {
  allowStoring = resolve;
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
  fetchWhatIsNext = () => [
    nativeParts.fetchAhead(),
    ...manifest.soon.map((name) => lateAssets.fetch(name)),
  ];
  return install(pyodide, manifest, contents, { lateAssets, nativeParts }, prepare);
}

/**
 * Keeps what was downloaded for the next visit, and fetches the rest of the native code and of the
 * site's. During start-up, those would hold Python back. Resolves when they are here or have failed.
 */
export async function finishStarting() {
  allowStoring();
  await Promise.allSettled(fetchWhatIsNext());
}

/**
 * Fetches the late assets that the site's own code could need or, with `everything`, all of them.
 * If it rejects, each is fetched on demand and it may be called again.
 */
export async function prefetchLate(options) {
  await lateAssets.prefetch(options);
}

/** Takes an asset of a late package, which the page has fetched. False for any other file. */
export function receiveLate(name, bytes) {
  lateAssets.receive(name, bytes);
  return Object.hasOwn(lateAssets.downloads.sizes, name);
}

function progressMeter(manifest, onProgress) {
  const { loader, glue, wasm, stdlib, archives, sizes } = manifest;
  const names = [loader, glue, wasm, stdlib, ...archives];
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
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

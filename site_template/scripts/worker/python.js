// Starts Python in a worker, from the files that `unroll.runtime.pack` publishes.
import { Downloads } from "../assets/downloads.js";
import { importModule } from "../assets/modules.js";
import { readAll, streamOf } from "../assets/streams.js";
import { expanded } from "../assets/xz.js";
import { unpack } from "./archive.js";
import { install } from "./install.js";
import { bootInterpreter, wasmResponse } from "./interpreter.js";
import { LateAssets } from "./late.js";

const REPORT_EVERY_MS = 100;

let lateAssets;

/** Keeps what was downloaded for the next visit. During start-up, that would hold Python back. */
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
  const expand = async (stream) => readAll(expanded(streamOf(await readAll(stream))));
  const run = async (stream) => importModule(await readAll(stream));
  const onBytes = progressMeter(manifest, onProgress);
  const compile = (stream) => WebAssembly.compileStreaming(wasmResponse(stream));

  const wasm = downloads.read(manifest.wasm, compile, onBytes);
  const loader = downloads.read(manifest.loader, run, onBytes);
  const glue = downloads.read(manifest.glue, run, onBytes);
  const stdlib = downloads.read(manifest.stdlib, expand, onBytes);
  const archives = manifest.archives.map((name) => downloads.read(name, expand, onBytes));

  // The interpreter needs only the stdlib, so it boots while NumPy is still arriving.
  async function fsInit(FS) {
    // A failure is reported below. Booting without the stdlib would only add an abort to it.
    unpack(FS, await stdlib.catch(() => new Promise(() => {})));
  }
  const booting = bootInterpreter(
    { loader, glue, wasm },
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
  lateAssets = new LateAssets(downloads, onLateAsset);
  return install(pyodide, manifest, contents, lateAssets, prepare);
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

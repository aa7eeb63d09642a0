// Unpacks a late archive just before Python imports one of its modules.
import { unpack } from "./archive.js";

/** `onImport` hears of every module that is looked for. */
export function supplyLateModules(pyodide, assets, modulesByArchive, onImport) {
  const archiveOf = new Map();
  for (const [archive, modules] of Object.entries(modulesByArchive)) {
    assets.expect(archive);
    for (const module of modules) archiveOf.set(module, archive);
  }
  const lzma = pyodide.pyimport("_lzma"); // Built in, so it needs no archive itself.

  // The decoder in `xz.js` is asynchronous, so Python's has to do.
  function inflateNow(bytes) {
    const deflated = pyodide.toPy(bytes);
    const decompressor = lzma.LZMADecompressor();
    const inflated = decompressor.decompress(deflated);
    const result = inflated.toJs();
    for (const proxy of [deflated, decompressor, inflated]) proxy.destroy();
    return result;
  }

  pyodide.pyimport("_late_finder").install((module) => {
    onImport?.();
    const archive = archiveOf.get(module);
    if (!assets.isWaiting(archive)) return false;
    unpack(pyodide.FS, inflateNow(assets.take(archive)));
    return true;
  });
}

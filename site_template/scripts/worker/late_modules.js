// Unpacks a late archive just before Python imports one of its modules.
import { expanded } from "../assets/xz.js";
import { unpack } from "./archive.js";

/** `onImport` hears of every module that is looked for. */
export function supplyLateModules(pyodide, assets, modulesByArchive, nativeParts, onImport) {
  const archiveOf = new Map();
  for (const [archive, modules] of Object.entries(modulesByArchive)) {
    assets.expect(archive);
    for (const module of modules) archiveOf.set(module, archive);
  }

  function unpackArchiveOf(module) {
    onImport?.();
    const archive = archiveOf.get(module);
    if (!assets.isWaiting(archive)) return false;
    unpack(pyodide.FS, expanded(assets.take(archive)));
    return true;
  }
  pyodide.pyimport("_late_finder").install(unpackArchiveOf, (name) => nativeParts.prepareFor(name));
}

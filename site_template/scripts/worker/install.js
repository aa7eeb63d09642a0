// Puts NumPy, the packages and the site into a Pyodide that has just booted.
import { unpack } from "./archive.js";
import { supplyLateFiles } from "./late_files.js";
import { supplyLateModules } from "./late_modules.js";

/** `archives` are the manifest's, inflated. Gives what `prepare` makes of Pyodide. */
export function install(pyodide, manifest, archives, { lateAssets, nativeParts }, prepare) {
  for (const bytes of archives) unpack(pyodide.FS, bytes);
  pyodide.pyimport("sys").path.append(manifest.siteFolder);
  const { deferredImports, notPrefetched } = manifest;
  const onImport = deferredImports && (() => lateAssets.showLife());
  supplyLateModules(pyodide, lateAssets, manifest.lateModules, nativeParts, onImport);
  supplyLateFiles(pyodide.FS, lateAssets, manifest.lateFiles, manifest.sizes);
  lateAssets.leaveOutOfPrefetch(notPrefetched);
  const boot = pyodide.pyimport("sitecustomize");
  boot.import_numpy();
  if (deferredImports) {
    pyodide.pyimport("_deferred_imports").install(pyodide.toPy(deferredImports));
  }
  const prepared = prepare(pyodide);
  boot.end();
  return prepared;
}

export const openSession = (pyodide) =>
  pyodide.pyimport("unroll.live.session").Session("/site/plan.json");

/** Python gives bytes, since Pyodide converts a string one character, and one object, at a time. */
export function replyTo(request, session) {
  const bytes = session.answer(request);
  try {
    return new TextDecoder().decode(bytes.toJs());
  } finally {
    bytes.destroy();
  }
}

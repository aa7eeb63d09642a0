// Under Node, puts another page of a course in the place of the last, which spares a start-up.
import { unpack } from "./archive.js";

const FORGET_MODULES = `
import importlib, sys
for name in [name for name in sys.modules if name.replace("/", ".").split(".")[0] == "content"]:
    del sys.modules[name]
importlib.invalidate_caches()
`;

/** The two manifests differ only in their last archive. `site` is that of the new page. */
export function replaceSite(pyodide, manifest, site) {
  const { FS } = pyodide;
  const empty = (folder) => {
    for (const name of FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name))) {
      const path = `${folder}/${name}`;
      if (FS.isDir(FS.lstat(path).mode)) empty(path);
      else if (!(path in manifest.lateFiles)) FS.unlink(path);
    }
  };
  empty(manifest.siteFolder);
  unpack(FS, site);
  pyodide.runPython(FORGET_MODULES);
}

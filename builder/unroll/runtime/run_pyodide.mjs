// Runs Python scripts in Pyodide under Node. Each line of standard input is a job, as JSON, and the
// first also says how Pyodide is to start.
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// Without a global `require`, Pyodide imports the `ws` package, which only sockets need.
globalThis.require = createRequire(import.meta.url);

async function start({ indexURL, stdLibURL, env, mounts }) {
  const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
  const pyodide = await loadPyodide({ indexURL, stdLibURL, env });
  for (const [path, hostPath] of Object.entries(mounts)) pyodide.mountNodeFS(path, hostPath);
  // At boot Python noted that the folders on PYTHONPATH were missing.
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  return pyodide;
}

try {
  let pyodide;
  for await (const line of createInterface({ input: process.stdin })) {
    const job = JSON.parse(line);
    pyodide ??= await start(job);
    pyodide.runPython(job.script);
    console.log("unroll: done");
  }
} catch (error) {
  // Left uncaught, Node would quote the line that threw: a megabyte of minified code.
  process.stderr.write(`${error.message}\n`, () => process.exit(1));
}

// Answers the page's requests under Node, from the very files that readers get. `node_session.py`
// puts those and `job.json` in the working folder, and reads a reply from each line of `replies`.
import { decoderReady, expanded } from "../assets/xz.js";
import { EMPTY_ZIP, unpack } from "./archive.js";
import { install, openSession } from "./install.js";
import { LateAssets } from "./late.js";
import { EMPTY_WASM, loadInterpreter } from "./linking.js";
import { NativeParts } from "./native_parts.js";

const { appendFileSync, readFileSync, writeFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { runInNewContext } = require("node:vm");

// Without a global `require`, Pyodide imports the `ws` package, which only sockets need.
globalThis.require = require;

const read = (name) => new Uint8Array(readFileSync(name));
const expand = (name) => expanded(read(name));

function importScript(name) {
  writeFileSync(`${name}.mjs`, expand(name));
  return import(pathToFileURL(`${name}.mjs`));
}

async function start(manifest) {
  await decoderReady;
  // Under Node, Pyodide reads these from a folder.
  writeFileSync("pyodide.asm.wasm", EMPTY_WASM);
  writeFileSync("python_stdlib.zip", EMPTY_ZIP);
  const lateAssets = new LateAssets({ readNow: read });
  const nativeParts = new NativeParts(manifest.nativeParts, lateAssets);
  const [loader, glue] = [manifest.loader, manifest.glue].map(importScript);
  const wasm = WebAssembly.compile(expand(manifest.wasm));
  const options = {
    indexURL: process.cwd(),
    lockFileContents: manifest.lockFile,
    env: { PYTHONPATH: manifest.libraryFolder },
    fsInit: (FS) => unpack(FS, expand(manifest.stdlib)),
    stdout: () => {}, // The build has shown what the site prints.
  };
  const pyodide = await loadInterpreter({ loader, glue, wasm, nativeParts }, options);
  const archives = manifest.archives.map(expand);
  return install(pyodide, manifest, archives, { lateAssets, nativeParts }, openSession);
}

async function answerAll({ manifest, files, requests, seconds }) {
  const session = await start(manifest);
  for (const [name, asset] of Object.entries(files)) session.receive_file(name, read(asset));
  const context = {};
  for (const request of requests) {
    context.answer = () => session.answer(JSON.stringify(request));
    try {
      // Nothing but this time limit can stop WebAssembly that never returns.
      const reply = runInNewContext("answer()", context, { timeout: 1000 * seconds });
      appendFileSync("replies", `${reply}\n`);
    } catch (error) {
      const isStuck = error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      const fault = isStuck ? `TimeoutError: no answer in ${seconds} s` : String(error.message);
      return appendFileSync("replies", `${JSON.stringify({ fault })}\n`);
    }
  }
}

answerAll(JSON.parse(readFileSync("job.json", "utf8"))).then(
  () => process.exit(0),
  (error) => {
    // Left uncaught, Node would quote the line that threw: a megabyte of minified code.
    console.error(error.message);
    process.exit(1);
  },
);

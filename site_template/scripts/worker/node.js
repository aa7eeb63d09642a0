// Answers the page's requests under Node, from the very files that readers get. `node_session.py`
// puts those in the working folder, sends a page's job as a line of input, and reads a reply from
// each line of `replies`.
import { decoderReady, expanded } from "../assets/xz.js";
import { EMPTY_ZIP, unpack } from "./archive.js";
import { install, openSession, replyTo } from "./install.js";
import { LateAssets } from "./late.js";
import { EMPTY_WASM, loadInterpreter } from "./linking.js";
import { NativeParts } from "./native_parts.js";
import { replaceSite } from "./next_page.js";

const { appendFileSync, readFileSync, writeFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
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
  const session = install(pyodide, manifest, archives, { lateAssets, nativeParts }, openSession);
  return { pyodide, session };
}

function turnPage({ pyodide, session }, manifest) {
  session.destroy();
  replaceSite(pyodide, manifest, expand(manifest.archives.at(-1)));
  return { pyodide, session: openSession(pyodide) };
}

/** Says whether Python is still fit for another page. */
function answerAll(session, { files, requests, seconds }) {
  for (const [name, asset] of Object.entries(files)) session.receive_file(name, read(asset));
  const context = {};
  for (const request of requests) {
    context.answer = () => replyTo(JSON.stringify(request), session);
    try {
      // Nothing but this time limit can stop WebAssembly that never returns.
      const reply = runInNewContext("answer()", context, { timeout: 1000 * seconds });
      appendFileSync("replies", `${reply}\n`);
    } catch (error) {
      const isStuck = error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      const fault = isStuck ? `TimeoutError: no answer in ${seconds} s` : String(error.message);
      appendFileSync("replies", `${JSON.stringify({ fault })}\n`);
      return false;
    }
  }
  return true;
}

async function answerJobs() {
  let python;
  for await (const line of createInterface({ input: process.stdin })) {
    const job = JSON.parse(line);
    python = python ? turnPage(python, job.manifest) : await start(job.manifest);
    if (!answerAll(python.session, job)) return;
    console.log("unroll: done");
  }
}

answerJobs().then(
  () => process.exit(0),
  (error) => {
    // Left uncaught, Node would quote the line that threw: a megabyte of minified code.
    console.error(error.message);
    process.exit(1);
  },
);

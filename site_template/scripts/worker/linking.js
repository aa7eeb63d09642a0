// Has Pyodide run an interpreter that is already on its way, in a browser or under Node.

/** Pyodide always reads `pyodide.asm.wasm`, and this satisfies it. */
export const EMPTY_WASM = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/** `loader`, `glue` and `wasm` are promises of modules. `options` go to `loadPyodide`. */
export async function loadInterpreter({ loader, glue, wasm, nativeParts }, options) {
  // Pyodide only logs a failure to instantiate or to start, and then waits for ever.
  let fail;
  const failure = new Promise((_, reject) => {
    fail = reject;
  });

  async function createPyodideModule(settings) {
    // `interpreter.py` has Pyodide call this for each shared library.
    settings.instantiate = (module, imports) => nativeParts.instantiate(module, imports);
    // Pyodide's own hook adds to the imports, so let it run on the empty module first.
    const completeImports = settings.instantiateWasm;
    settings.instantiateWasm = (imports, done) =>
      completeImports(imports, () =>
        wasm.then((module) => done(settings.instantiate(module, imports), module)).catch(fail),
      );
    settings.onExit = (status) => fail(new Error(`Python exited with status ${status}`));
    return (await glue).default(settings);
  }

  const { loadPyodide } = await loader;
  return Promise.race([loadPyodide({ createPyodideModule, ...options }), failure]);
}

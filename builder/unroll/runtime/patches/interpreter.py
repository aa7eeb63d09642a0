"""Pyodide's own files, edited so that it starts sooner, and starts on iOS."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from unroll.progress import progress
from unroll.runtime.archives import Files, compress
from unroll.runtime.bytecode.library import Library
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.patches import symbols, wasm
from unroll.runtime.patches.numpy_core import split_numpy
from unroll.runtime.patches.parts.module import Module
from unroll.runtime.patches.parts.plan import modules_leading_to, plan_interpreter
from unroll.runtime.patches.parts.splitting import split
from unroll.runtime.pins import pyodide_folder
from unroll.toolchain.cache import hashed_name

# Chrome optimises a function on guesses about its indirect calls, and compiles it anew whenever one
# fails, as they keep doing in CPython's evaluation loop. After a `catch` it checks its guesses
# instead, so the long functions are given one: try { if (0) throw 0 } catch (...) {}
_IDLE_CATCH = bytes.fromhex("0640 4100 0440 4100 0800 0b 19 0b")
_SLOW_TO_COMPILE = 10_000  # bytes

# Pyodide compiles two small modules that use wasm-gc, and has a fallback for when they do not
# compile. `worker/interpreter.js` sets this flag to take the fallbacks: no bytes never compile.
_UNLESS_AVOIDED = b"globalThis.avoidWasmGc?new Uint8Array:"
_GC_IN_LOADER = b"WebAssembly.compile("
_GC_IN_GLUE = b"getWasmTrampolineModule(){return new WebAssembly.Module("

# `worker/linking.js` takes this over, since NumPy's native code has a late part too.
_LINKS_A_LIBRARY = b"var instance=%b(module,info)"


@dataclass(frozen=True)
class Interpreter:
    files: dict[str, bytes]
    manifest: dict[str, object]


def interpreter_for(library: Library, packages: Files, site_files: Files) -> Interpreter:
    native = _native_code_in(packages)
    whole = symbols.may_look_up_symbols(packages) or symbols.may_look_up_symbols(site_files)

    def write(folder: Path) -> None:
        linked = None if whole else _native_code_in(library.files()) | native
        with progress("Splitting the interpreter"):
            _write(folder, linked, split_numpy(library).compressed_part())

    folder = cached_step("whole-interpreter" if whole else "interpreter", native, write)
    files = {path.name: path.read_bytes() for path in sorted(folder.glob("*.bin"))}
    return Interpreter(files, json.loads((folder / "manifest.json").read_bytes()))


def _native_code_in(files: Files) -> dict[str, bytes]:
    return {path: content for path, content in files.items() if content.startswith(wasm.MAGIC)}


def _replaced(script: bytes, old: bytes, new: bytes) -> bytes:
    before, after = script.split(old)  # Fails if a new release of Pyodide has moved it.
    return before + new + after


def _with_idle_catch(_index: int, function: bytes) -> bytes:
    return wasm.begun_with(function, _IDLE_CATCH) if len(function) > _SLOW_TO_COMPILE else function


def _write(folder: Path, libraries: Files | None, numpy_part: bytes) -> None:
    """It exports what `libraries` need or, for None, everything."""

    def publish(name: str, compressed: bytes) -> str:
        name = hashed_name(f"{name}.bin", compressed)
        (folder / name).write_bytes(compressed)
        return name

    loader, glue, binary, lock = (
        (pyodide_folder() / f"pyodide{end}").read_bytes()
        for end in (".mjs", ".asm.mjs", ".asm.wasm", "-lock.json")
    )
    loader = _replaced(loader, _GC_IN_LOADER, _GC_IN_LOADER + _UNLESS_AVOIDED)
    glue = _replaced(glue, _GC_IN_GLUE, _GC_IN_GLUE + _UNLESS_AVOIDED)
    glue = _replaced(
        glue,
        _LINKS_A_LIBRARY % b"new WebAssembly.Instance",
        _LINKS_A_LIBRARY % b"Module.instantiate",
    )
    module = Module(wasm.edit_functions(binary, _with_idle_catch))
    named = module.exported_functions()
    if libraries is not None:
        glue = symbols.without_unused_bindings(glue, loader)
        module.exports = symbols.used_exports(module.exports, glue + loader, libraries.values())
    core, parts = split(module, *plan_interpreter(module, named))

    with ThreadPoolExecutor(4) as pool:
        core, glue, loader, *others = pool.map(compress, [core, glue, loader, *parts.values()])
    parts = {**dict(zip(parts, others, strict=True)), "numpy": numpy_part}
    manifest = {
        "loader": publish("pyodide-loader", loader),
        "glue": publish("pyodide-glue", glue),
        "wasm": publish("pyodide-core", core),
        "nativeParts": {
            name: {"asset": publish(f"part-{name}", part), "modules": modules_leading_to(name)}
            for name, part in parts.items()
        },
        "lockFile": {"info": json.loads(lock)["info"], "packages": {}},
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))

"""Pyodide's own files, with two edits to its WebAssembly that make it start sooner."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from unroll.runtime import wasm
from unroll.runtime.archives import Files, hashed_name
from unroll.runtime.library import Library
from unroll.runtime.package_files import is_native
from unroll.runtime.pins import pyodide_folder
from unroll.runtime.recipe import cached_step

_CPP_SYMBOL = re.compile(rb"_Z[\w$.]+")

# Chrome optimises a function on guesses about its indirect calls, and compiles it anew whenever one
# fails, as they keep doing in CPython's evaluation loop. After a `catch` it checks its guesses
# instead, so the long functions are given one: try { if (0) throw 0 } catch (...) {}
_IDLE_CATCH = bytes.fromhex("0640 4100 0440 4100 0800 0b 19 0b")
_SLOW_TO_COMPILE = 10_000  # bytes


@dataclass(frozen=True)
class Interpreter:
    files: dict[str, bytes]
    manifest: dict[str, object]


def interpreter_for(library: Library, packages: Files) -> Interpreter:
    native = {path: content for path, content in packages.items() if is_native(path)}
    folder = cached_step("interpreter", native, lambda draft: _write(draft, library, native))
    files = {path.name: path.read_bytes() for path in sorted(folder.glob("pyodide*"))}
    return Interpreter(files, json.loads((folder / "manifest.json").read_bytes()))


def _write(folder: Path, library: Library, packages: Files) -> None:
    def publish(name: str, content: bytes) -> str:
        name = hashed_name(name, content)
        (folder / name).write_bytes(content)
        return name

    stock = pyodide_folder()
    module = _tuned((stock / "pyodide.asm.wasm").read_bytes(), {**library.files(), **packages})
    lock = json.loads((stock / "pyodide-lock.json").read_bytes())
    manifest = {
        # Every host serves .js as JavaScript, which is not true of .mjs.
        "loader": publish("pyodide.js", (stock / "pyodide.mjs").read_bytes()),
        "glue": publish("pyodide-glue.js", (stock / "pyodide.asm.mjs").read_bytes()),
        "wasm": publish("pyodide.wasm", module),
        "lockFile": {"info": lock["info"], "packages": {}},
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))


def _tuned(module: bytes, shipped: Files) -> bytes:
    """Start-up links every export, and two in five are C++ symbols that nothing here uses."""
    libraries = (content for path, content in shipped.items() if is_native(path))
    used = {symbol for content in libraries for symbol in _CPP_SYMBOL.findall(content)}
    module = wasm.keep_exports(module, lambda name: name in used or not _CPP_SYMBOL.match(name))
    return wasm.begin_functions_with(module, _IDLE_CATCH, longer_than=_SLOW_TO_COMPILE)

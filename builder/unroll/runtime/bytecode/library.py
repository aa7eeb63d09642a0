"""The stdlib and NumPy as bytecode, without what only their developers need. Made once."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from unroll.progress import progress
from unroll.runtime.archives import Files, module_name, read_zip, write_zip
from unroll.runtime.bytecode import compile_python
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.guest import guest_source
from unroll.runtime.patches.default_integer import with_64_bit_integers
from unroll.runtime.pins import COMPILER, NUMPY, pyodide_folder, wheel_folder
from unroll.runtime.run_pyodide import run_pyodide

# Not f2py, which `from numpy import *` imports. It goes into a late archive.
_NUMPY_TOOLING = {"tests", "_examples", "_pyinstaller", "conftest.py"}
_LIST_BUILT_INS = """
import json, sys
with open("/job/modules.json", "w") as file:
    json.dump([*sys.builtin_module_names, "js", "pyodide_js"], file)
"""


@dataclass(frozen=True)
class Library:
    folder: Path

    @property
    def stdlib(self) -> Path:
        return self.folder / "stdlib.zip"

    @property
    def numpy(self) -> Path:
        return self.folder / "numpy.zip"

    def modules(self) -> set[str]:
        return set(json.loads((self.folder / "modules.json").read_bytes()))

    def files(self) -> dict[str, bytes]:
        return read_zip(self.stdlib) | read_zip(self.numpy)


def compiled_library() -> Library:
    return Library(cached_step("library", {}, _compile))


def _compile(folder: Path) -> None:
    library = Library(folder)
    stock = pyodide_folder() / "python_stdlib.zip"
    sources = {library.stdlib: _stdlib_sources(stock), library.numpy: _numpy_sources()}

    def compile_to(target: Path, files: Files) -> None:
        write_zip(target, compile_python(files, stdlib=stock, strip=True).in_place_of(files))

    for pin in COMPILER:  # Here, and not from two threads at once.
        wheel_folder(pin)
    with progress("Compiling Python and NumPy for the browser"), ThreadPoolExecutor() as pool:
        list(pool.map(compile_to, sources.keys(), sources.values()))
        run_pyodide(
            _LIST_BUILT_INS,
            doing="listing its modules",
            stdlib=library.stdlib,
            mounts={"/job": folder},
            env={},
        )
    names = {module_name(path) for files in sources.values() for path in files}
    modules = library.modules() | {name for name in names if name}
    (folder / "modules.json").write_text(json.dumps(sorted(modules)))


def _stdlib_sources(stock: Path) -> dict[str, bytes]:
    sources = {path: content for path, content in read_zip(stock).items() if module_name(path)}
    own = {"sitecustomize.py": "boot", "_time_formats.py": "time_formats"}
    return sources | {path: guest_source(name) for path, name in own.items()}


def _numpy_sources() -> dict[str, bytes]:
    root = wheel_folder(NUMPY)
    paths = [path.relative_to(root) for path in (root / "numpy").rglob("*")]
    sources = {
        path.as_posix(): (root / path).read_bytes()
        for path in paths
        if module_name(path.as_posix()) and _NUMPY_TOOLING.isdisjoint(path.parts)
    }
    return with_64_bit_integers(sources)

"""The licences of what a site redistributes."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.metadata import Distribution
from pathlib import Path

from unroll.runtime.pins import PYODIDE, PYTHON_VERSION, numpy_distribution

# Pyodide's npm package holds no licence text, its own or any other. These are upstream's, verbatim.
_TEXTS = Path(__file__).with_name("licence_texts")
_BUILT_IN = (
    "Emscripten",
    "musl",
    "bzip2",
    "Expat",
    "libffi",
    "libmpdec",
    "mimalloc",
    "zlib",
    "Zstandard",
)

_PYODIDE = f"""\
{PYODIDE}, copyright Pyodide contributors and Mozilla.

It is subject to the terms of the Mozilla Public License, version 2.0, which follows. Its source
code is at https://github.com/pyodide/pyodide/tree/{PYODIDE.version}. This site serves its Python
modules as bytecode. Its WebAssembly and its glue script may lack the names of C symbols that the
site does not use. Its WebAssembly lacks functions that nothing calls, and is divided into a core
and parts, which the glue script lets the site link. Its longest functions begin with an exception
handler that never runs, and its scripts can be told not to use WebAssembly's garbage collection.

"""

_HIWIRE = """\
hiwire is built into Pyodide. It is subject to the terms of the Mozilla Public License, version 2.0,
given above. Its source code is at https://github.com/pyodide/hiwire.
"""

_CPYTHON = f"""\
CPython {PYTHON_VERSION}. Its source code is at https://github.com/python/cpython. This site serves
Pyodide's build of it, which is patched to run in a browser, with the standard library as bytecode,
without docstrings and assertions. Its licence follows, and then those of the libraries built into
it. Notices for other code that it incorporates are at
https://docs.python.org/{PYTHON_VERSION}/license.html.

"""

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


@cache
def runtime_licences() -> dict[str, str]:
    return {
        "Pyodide": _PYODIDE + _text("MPL-2.0"),
        "hiwire": _HIWIRE,
        "CPython": _CPYTHON + _text("CPython"),
        **{name: _text(name) for name in _BUILT_IN},
        "xz-decompress": _text("xz-decompress"),
        "NumPy": licence_of(numpy_distribution()),
    }


def _text(name: str) -> str:
    return (_TEXTS / f"{name}.txt").read_text(encoding="utf-8")


def licence_of(distribution: Distribution) -> str:
    """What its metadata declares, then the licence files that it carries."""
    fields = distribution.metadata
    declared = [
        *(fields.get_all("License-Expression") or fields.get_all("License") or []),
        *(line for line in fields.get_all("Classifier", []) if line.startswith("License ::")),
    ]
    texts = [
        f"{'/'.join(file.parts[1:])}\n\n{file.read_binary().decode(errors='replace').strip()}"
        for file in sorted(distribution.files or [], key=str)
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.match(file.parts[1])
    ]
    parts = [*declared, *texts] or ["It declares no licence."]
    return "\n\n".join([f"{distribution.name} {distribution.version}", *parts]) + "\n"


def licence_of_library(name: str, paths: Mapping[str, Path]) -> str:
    """A shared library from Pyodide's distribution has no metadata, and may carry no licence."""
    texts = [
        f"{path}\n\n{file.read_text(encoding='utf-8', errors='replace').strip()}"
        for path, file in sorted(paths.items())
        if _LICENCE_FILE.match(file.name)
    ]
    origin = (
        f"{name}, as built for {PYODIDE}. Its recipe, which names its source code and its licence, "
        f"is at https://github.com/pyodide/pyodide-recipes/tree/main/packages/{name}."
    )
    return "\n\n".join([origin, *texts]) + "\n"

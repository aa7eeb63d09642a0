"""The licences of what a site redistributes."""

import re
from functools import cache
from importlib.metadata import Distribution

from unroll.runtime.pins import NUMPY, PYODIDE, PYTHON_VERSION, wheel_folder

# Pyodide's npm package holds no licence text, neither its own nor CPython's.
_PYODIDE = f"""\
{PYODIDE}, copyright Pyodide contributors and Mozilla.

It is subject to the terms of the Mozilla Public License, version 2.0, which you can obtain at
https://mozilla.org/MPL/2.0/. Its source code is at
https://github.com/pyodide/pyodide/tree/{PYODIDE.version}. This site serves its Python modules as
bytecode. Its WebAssembly and its glue script may lack the names of C symbols that the site does not
use, and its longest WebAssembly functions begin with an exception handler that never runs.

It is built with Emscripten (MIT licence), whose notices, with those of the musl C library, are at
https://github.com/emscripten-core/emscripten/blob/main/LICENSE.
"""

_CPYTHON = f"""\
CPython {PYTHON_VERSION}. Copyright (c) 2001 Python Software Foundation; All Rights Reserved.

It is used under the Python Software Foundation License Version 2. That licence, and those of the
software that CPython incorporates, are at https://docs.python.org/{PYTHON_VERSION}/license.html.
Its source code is at https://github.com/python/cpython. This site serves Pyodide's build of it,
with the standard library as bytecode, without docstrings and assertions.
"""

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


@cache
def runtime_licences() -> dict[str, str]:
    numpy = Distribution.at(wheel_folder(NUMPY) / f"numpy-{NUMPY.version}.dist-info")
    return {"Pyodide": _PYODIDE, "CPython": _CPYTHON, "NumPy": licence_of(numpy)}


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

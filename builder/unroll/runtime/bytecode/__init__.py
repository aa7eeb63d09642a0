"""Compile with pyodide-build inside Pyodide, so that any host Python yields the same bytecode.

`library` does so for the standard library and NumPy, and `site_archive` for the site.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from unroll.runtime.archives import Files, read_zip, write_zip
from unroll.runtime.guest import guest_source
from unroll.runtime.pins import COMPILER, wheel_folder
from unroll.runtime.run_pyodide import pyodide_script, run_pyodide
from unroll.toolchain.node_process import node_process


@dataclass(frozen=True)
class Compiled:
    """Both are keyed by the path of the source."""

    bytecode: dict[str, bytes]
    failures: dict[str, tuple[str, int]]
    """The cause and the line."""

    def in_place_of(self, files: Files) -> dict[str, bytes]:
        """`files`, with a .pyc instead of each .py that compiled."""
        kept = {path: content for path, content in files.items() if path not in self.bytecode}
        return kept | {f"{path}c": content for path, content in self.bytecode.items()}


def python_in(files: Files) -> dict[str, bytes]:
    return {path: content for path, content in files.items() if path.endswith(".py")}


def compile_python(files: Files, *, stdlib: Path, strip: bool) -> Compiled:
    """`strip` drops docstrings and assertions."""
    compiler = guest_source("compiler").decode()
    tools = {f"/tools/{pin.name}": wheel_folder(pin) for pin in COMPILER}
    with node_process("compiler", (stdlib, strip), pyodide_script) as process:
        job = process.folder
        write_zip(job / "files.zip", python_in(files))
        run_pyodide(
            f"{compiler}\ncompile_zip()",
            doing="compiling to bytecode",
            process=process,
            stdlib=stdlib,
            mounts={"/job": job, **tools},
            env={
                "PYTHONPATH": ":".join(tools),
                "PYTHONOPTIMIZE": "2" if strip else "0",
                # Tracebacks keep their lines. Columns would add a fifth to the download.
                "PYTHONNODEBUGRANGES": "1",
                # Keeps the time of day out of each .pyc. A zip file has no dates before 1980.
                "SOURCE_DATE_EPOCH": "1000000000",
            },
        )
        failures = json.loads((job / "failures.json").read_bytes())
        compiled = read_zip(job / "files.zip")
    return Compiled(
        {path.removesuffix("c"): code for path, code in compiled.items() if path.endswith(".pyc")},
        {path: (cause, line or 1) for path, (cause, line) in failures.items()},
    )

"""Run a script in the browser's own Python, under Node."""

from collections.abc import Mapping
from contextlib import closing, nullcontext
from pathlib import Path

from unroll.runtime.pins import pyodide_folder
from unroll.toolchain.node_process import NodeProcess


def pyodide_script(folder: Path) -> Path:
    return Path(__file__).with_suffix(".mjs")


def run_pyodide(
    script: str,
    *,
    doing: str,
    stdlib: Path,
    mounts: Mapping[str, Path],
    env: Mapping[str, str],
    process: NodeProcess | None = None,
) -> None:
    """`stdlib` is a zip file, and `mounts` gives the host's folders a path inside Pyodide.

    A `process` that has run a script before stays as that one left it.
    """
    job = {
        "indexURL": pyodide_folder(),
        "stdLibURL": stdlib,
        "env": {"PYTHONHASHSEED": "0", **env},
        "mounts": mounts,
        "script": script,
    }
    with nullcontext(process) if process else closing(NodeProcess(pyodide_script)) as node:
        node.run(job, f"Pyodide failed while {doing}:")

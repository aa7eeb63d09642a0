"""Find out which modules start-up needs, by importing them in Pyodide under Node.

One trace knows nothing of the page, and settles the archives that all pages share. A second follows
whatever else a page imports.
"""

import json
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from unroll.errors import BuildError
from unroll.progress import progress
from unroll.runtime.archives import Files
from unroll.runtime.bytecode.library import Library
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.errors import BadPackage, MissingImport
from unroll.runtime.guest import guest_source
from unroll.runtime.imports import modules_in, site_imports
from unroll.runtime.packages import FOR_LATE_PACKAGES, Packages
from unroll.runtime.run_pyodide import run_pyodide

START_UP = "start-up"
LATE_PACKAGES = "for-packages"
"""The stage that imports the packages which come from Pyodide's lock, or rest on it."""
OF_PACKAGE = "package-"
"""Begins the name of the stage that imports any other listed package."""
# A traceback needs _colorize even when the network has failed.
_MACHINERY = ("_colorize", "_late_finder")
# Most readers never open a number's working.
_ON_REQUEST = {"unroll.live.summaries", "unroll.live.thumbnails", "unroll.live.working"}
_WITH_MATPLOTLIB = "unroll.live.pyplot"
# `boot.py` keeps it from loading with the rest of numpy.linalg.
_LINEAR_ALGEBRA = "numpy.linalg._umath_linalg"

# Likely late imports. Each stage becomes a small archive that holds what it needs of the stdlib.
LATE_STAGES = {
    "stdlib-zip": ["encodings.cp437", "zipfile"],
    "stdlib-common": [
        *("_pylong", "_strptime", "base64", "colorsys", "csv", "ctypes", "dataclasses", "decimal"),
        *("difflib", "encodings.ascii", "encodings.latin_1", "fractions", "graphlib", "gzip"),
        *("hashlib", "heapq", "html", "json", "logging", "pickle", "pkgutil", "platform", "pprint"),
        *("random", "statistics", "string", "tempfile", "timeit", "tomllib", "traceback"),
        # What the rest of the library imports in the middle of a call.
        *("_ast_unparse", "importlib.readers", "importlib.resources", "urllib.parse"),
    ],
    "numpy-linalg": [_LINEAR_ALGEBRA],
    "numpy-random": ["numpy.random"],
    "numpy-ma": ["numpy.ma"],
    "numpy-fft": ["numpy.fft"],
}


@dataclass(frozen=True)
class Trace:
    stage_of: dict[str, str]
    """The first stage that loads each module."""
    files_read: dict[str, list[str]]
    """The packages' files that each stage opens."""
    plain_modules: set[str] = field(default_factory=set)
    """The modules of late packages that the site imports, if their names mean nothing else."""
    at_hand: set[str] = field(default_factory=set)
    """All that start-up has imported, with what is built in."""

    def loaded_by(self, *stages: str) -> set[str]:
        return {module for module, stage in self.stage_of.items() if stage in stages}


class _Report(TypedDict):
    loaded: dict[str, list[str]]
    files_read: dict[str, list[str]]
    at_hand: list[str]
    hidden: list[str]
    failures: dict[str, str]


def trace_shared(packages: Packages, library: Library, compiled: Sequence[Path]) -> Trace:
    """Import `unroll.live`, then what pages often import, then each listed package.

    `compiled` are the cached zip files of the compiled `packages`.
    """
    always = _always(packages)
    listed = sorted(packages.listed_as.keys() - packages.late.keys())
    stages = {START_UP: always, **LATE_STAGES}
    for module in listed:
        stages.setdefault(OF_PACKAGE + module.lower(), []).append(module)
    report = _run_tracer(f"trace({stages}, reads_npz=False)", library, compiled)
    for module, error in report["failures"].items():
        _refuse_package(module, error, packages)
        if module in always:
            raise BuildError(f"cannot import '{module}' in the browser: {error}")
    return Trace(_stage_of(report), report["files_read"], at_hand=set(report["at_hand"]))


def trace_site(
    site_files: Files, packages: Packages, library: Library, compiled: Sequence[Path], shared: Trace
) -> Trace:
    """Add to `shared` what the site imports, and refuse an import or a package that fails.

    The site's own code is only read, so editing it costs no trace until it imports something new.
    """
    own = modules_in(site_files)
    available = library.modules() | modules_in(packages.files) | own
    imports = [found for found in site_imports(site_files, available) if found.module not in own]
    start_up = {found.module for found in imports if not found.in_function}
    if "numpy.linalg" in start_up:
        start_up.add(_LINEAR_ALGEBRA)
    late = {found.module for found in imports if found.in_function} | packages.listed_as.keys()
    put_off = {name for name in start_up | late if name.partition(".")[0] in packages.late}
    start_up -= put_off | shared.at_hand
    late -= put_off | shared.at_hand | shared.stage_of.keys()
    reads_npz = any(path.endswith((".npz", ".npy")) for path in [*packages.files, *site_files])
    if not (start_up or late or packages.late or reads_npz):
        return shared

    stages = {START_UP: _always(packages) + sorted(start_up)}
    if packages.late:
        stages[START_UP] += FOR_LATE_PACKAGES
        # Straight after start-up, so that one archive has all that they need of the library.
        as_written = [found.module for found in imports if found.module in put_off]
        stages[LATE_PACKAGES] = list(dict.fromkeys(as_written + sorted(put_off)))
    stages["site"] = sorted(late)
    report = _run_tracer(f"trace({stages}, reads_npz={reads_npz})", library, compiled)

    for module, error in report["failures"].items():
        _refuse_package(module, error, packages)
        for found in imports:
            if found.module == module and not found.guarded:
                cause = f"cannot import '{module}' in the browser: {error}"
                raise MissingImport(cause, found.file, found.line)
    stage_of = shared.stage_of | _stage_of(report)
    return Trace(stage_of, report["files_read"], put_off - set(report["hidden"]))


def _always(packages: Packages) -> list[str]:
    own = {name for name in modules_in(packages.files) if name.startswith("unroll.")} - _ON_REQUEST
    return sorted({*_MACHINERY, *(name for name in own if not name.startswith(_WITH_MATPLOTLIB))})


def _refuse_package(module: str, error: str, packages: Packages) -> None:
    if module in packages.listed_as:
        why = f"importing '{module}' fails in the browser with {error}"
        raise BadPackage(packages.listed_as[module], why)


def _stage_of(report: _Report) -> dict[str, str]:
    return {module: stage for stage, modules in report["loaded"].items() for module in modules}


def _run_tracer(call: str, library: Library, packages: Sequence[Path]) -> _Report:
    def run(folder: Path) -> None:
        tracer = guest_source("tracer").decode()
        with progress("Tracing what start-up imports"), tempfile.TemporaryDirectory() as unpacked:
            for path in (library.numpy, *packages):
                with zipfile.ZipFile(path) as archive:
                    archive.extractall(unpacked)
            run_pyodide(
                f"{tracer}\n{call}",
                doing="tracing imports",
                stdlib=library.stdlib,
                mounts={"/job": folder, "/packages": Path(unpacked)},
                env={"PYTHONPATH": "/packages"},
            )

    inputs = {"call": call.encode(), **{path.parent.name: b"" for path in packages}}
    report: _Report = json.loads((cached_step("trace", inputs, run) / "trace.json").read_bytes())
    return report

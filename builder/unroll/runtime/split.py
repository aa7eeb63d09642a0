"""Divide the library and `unroll.live` into archives that are the same for every page.

A page then takes from them what its own imports need.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from unroll.progress import progress
from unroll.runtime.archives import Files, browser_archive, module_name, read_zip
from unroll.runtime.bytecode.library import Library
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.patches.numpy_core import split_numpy
from unroll.runtime.pins import PYTHON_VERSION
from unroll.runtime.trace import LATE_STAGES, START_UP, Trace
from unroll.toolchain.cache import hashed_name

LIBRARY_FOLDER = f"/lib/python{PYTHON_VERSION}"
PACKAGES = "site-packages/"
"""What a package's path begins with, inside that folder."""
_FROZEN = "frozen"
TOOLS = "late-tools"
REST = ("late-stdlib", "late-numpy", TOOLS)
"""The large groups of what no stage of the trace loads."""
# For networks, databases, processes, terminals, debugging and tests, none of which a page has,
# and for kinds of file that few pages open.
_TOOLS = re.compile(
    r"(asyncio|concurrent|multiprocessing|subprocess|selectors|socket|socketserver|ssl|email|http"
    r"|mailbox|(ftp|imap|pop|smtp)lib|urllib.(request|robotparser)|wsgiref|xmlrpc|webbrowser"
    r"|logging.(config|handlers)|importlib.metadata|_pyrepl|_pyio|_pydatetime|pyodide|sqlite3"
    r"|bdb|pdb|pydoc|doctest|unittest|trace|profile|cProfile|pstats|modulefinder|pickletools"
    r"|argparse|optparse|getopt|getpass|cmd|code|pty|tty|rlcompleter|netrc|_ssl|json.tool"
    r"|symtable|compileall|py_compile|pyclbr|tabnanny|zipapp|fileinput|filecmp|tracemalloc"
    r"|xml|tarfile|plistlib|configparser|wave|shelve"
    r"|numpy.(f2py|testing|ma.testutils|linalg.lapack_lite|_configtool|_utils._pep440)"
    r"|numpy._core.(\w+_tests|_simd|_add_newdocs\w*))[./]"
)


@dataclass(frozen=True)
class Archive:
    name: str
    content: bytes
    modules: dict[str, int]
    """The size of each."""

    @property
    def group(self) -> str:
        return self.name.partition(".")[0]

    @property
    def is_late(self) -> bool:
        return self.name.startswith("late-")

    def is_mostly(self, modules: Set[str]) -> bool:
        wanted = sum(size for module, size in self.modules.items() if module in modules)
        return 2 * wanted > sum(self.modules.values())


def archives_of(
    step: str, division: object, files: Callable[[], Files], group_of: Callable[[str], str | None]
) -> list[Archive]:
    """An archive for each group of `files`. `division` is JSON that settles what they all hold."""

    def write(folder: Path) -> None:
        groups: dict[str, dict[str, bytes]] = defaultdict(dict)
        for path, content in sorted(files().items()):
            if group := group_of(path):
                groups[group][path] = content

        def compress(group: str) -> tuple[str, dict[str, int]]:
            archive = browser_archive(groups[group], LIBRARY_FOLDER)
            name = hashed_name(f"{group}.bin", archive)
            (folder / name).write_bytes(archive)
            held = ((module_at(path), len(code)) for path, code in groups[group].items())
            return name, {module: size for module, size in held if module and size}

        with progress("Compressing the runtime"), ThreadPoolExecutor(4) as pool:
            (folder / "modules.json").write_text(json.dumps(dict(pool.map(compress, groups))))

    folder = cached_step(step, {"division": json.dumps(division).encode()}, write)
    listed = json.loads((folder / "modules.json").read_bytes())
    return [Archive(name, (folder / name).read_bytes(), listed[name]) for name in sorted(listed)]


def module_at(path: str) -> str:
    """Empty for data."""
    return module_name(path.removeprefix(PACKAGES)) or ""


def in_packages(files: Files) -> dict[str, bytes]:
    return {PACKAGES + path: content for path, content in files.items()}


def library_archives(library: Library, shared: Trace) -> list[Archive]:
    """`stdlib` boots Python while the larger `numpy` still downloads."""
    loaded = library.modules() & shared.loaded_by(START_UP, *LATE_STAGES)
    stage_of = {module: shared.stage_of[module] for module in sorted(loaded)}
    # The interpreter has its own copy of these, and never looks for a file.
    stage_of |= dict.fromkeys(sorted(shared.at_hand - loaded), _FROZEN)
    return archives_of(
        "split",
        stage_of,
        lambda: library.files() | split_numpy(library).in_place_of_whole(),
        lambda path: _group_of(path, stage_of),
    )


def _group_of(path: str, stage_of: Mapping[str, str]) -> str | None:
    part = "numpy" if path.startswith("numpy/") else "stdlib"
    stage = stage_of.get(module_at(path))
    if stage == _FROZEN:
        return None
    if stage == START_UP:
        # Alone in its archive, native code frees its memory when `boot.py` deletes it.
        return f"{part}-native" if path.endswith(".so") else part
    if stage is None and path.startswith("encodings/"):
        return "late-codecs"
    if stage is None and _TOOLS.match(path):
        return TOOLS
    return f"late-{stage or part}"


def unroll_archives(compiled: Path, shared: Trace) -> list[Archive]:
    """`compiled` is the cached zip file of `unroll.live`, which settles the trace's start-up."""
    early = shared.loaded_by(START_UP)
    return archives_of(
        "unroll-archives",
        compiled.parent.name,
        lambda: in_packages(read_zip(compiled)),
        lambda path: "unroll" if module_at(path) in early or not module_at(path) else "late-unroll",
    )


def held_by(archives: Iterable[Archive]) -> set[str]:
    return {module for archive in archives for module in archive.modules}

"""The site's own files. Its modules keep their source, for tracebacks and `inspect`."""

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from unroll.progress import progress
from unroll.runtime.archives import Files, browser_archive, module_name, read_zip, write_zip
from unroll.runtime.bytecode import compile_python, python_in
from unroll.runtime.bytecode.library import Library
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.errors import BadModule
from unroll.runtime.imports import modules_in
from unroll.runtime.late_files import LateFiles
from unroll.runtime.pins import PYTHON_VERSION
from unroll.toolchain.cache import hashed_name

SITE_FOLDER = "/site"
PLAN = "plan.json"  # Beside the package `content`, where no file of the site's can be.
_WORTH_A_WAIT = 100_000  # Bytes of source, which take about half as many in an archive.


@dataclass(frozen=True)
class SiteArchives:
    files: dict[str, bytes]
    start_up: str
    late_modules: dict[str, list[str]]


def site_archives(
    files: Files, bytecode: Files, opening: Set[str] | None, late: LateFiles
) -> SiteArchives:
    """A long page's code waits in a late archive, apart from the files of its `opening`."""
    later = {
        path: source
        for path, source in python_in(files).items()
        # No `import` can name a folder such as "1. Waves", so none would fetch it.
        if opening is not None and path not in opening and path.count(".") == 1
    }
    if sum(map(len, later.values())) < _WORTH_A_WAIT:
        later = {}
    later |= {cached: bytecode[cached] for cached in map(_cache_path, later) if cached in bytecode}
    first = {path: content for path, content in {**files, **bytecode}.items() if path not in later}
    archive = browser_archive(
        late.take_from(first, SITE_FOLDER, keep={PLAN}), SITE_FOLDER, quickly=True
    )
    name = hashed_name("site.bin", archive)
    if not later:
        return SiteArchives({name: archive}, name, {})

    def compress(folder: Path) -> None:
        (folder / "archive").write_bytes(browser_archive(later, SITE_FOLDER))

    rest = (cached_step("site-archive", later, compress) / "archive").read_bytes()
    rest_name, sources = hashed_name("late-chapters.bin", rest), python_in(later)
    modules = {*filter(None, map(module_name, sources)), *modules_in(sources) - modules_in(first)}
    return SiteArchives({name: archive, rest_name: rest}, name, {rest_name: sorted(modules)})


def site_bytecode(site_files: Files, library: Library) -> dict[str, bytes]:
    """The `__pycache__` folders that spare the browser from compiling the site."""
    sources = python_in(site_files)

    def compile_into(folder: Path) -> None:
        with progress("Compiling the site's Python"):
            compiled = compile_python(sources, stdlib=library.stdlib, strip=False)
        for file, (cause, line) in compiled.failures.items():
            raise BadModule(f"Python {PYTHON_VERSION} cannot compile this: {cause}", file, line)
        cached = {_cache_path(path): code for path, code in compiled.bytecode.items()}
        write_zip(folder / "site.zip", cached)

    return read_zip(cached_step("site", sources, compile_into) / "site.zip") if sources else {}


def _cache_path(source: str) -> str:
    path, tag = PurePosixPath(source), f"cpython-{PYTHON_VERSION.replace('.', '')}"
    return str(path.parent / "__pycache__" / f"{path.stem}.{tag}.pyc")

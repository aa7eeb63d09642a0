"""The site's own files. Its modules keep their source, for tracebacks and `inspect`."""

from pathlib import Path, PurePosixPath

from unroll.progress import progress
from unroll.runtime.archives import Files, browser_archive, read_zip, write_zip
from unroll.runtime.bytecode import compile_python, python_in
from unroll.runtime.bytecode.library import Library
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.errors import BadModule
from unroll.runtime.late_files import LateFiles
from unroll.runtime.pins import PYTHON_VERSION

SITE_FOLDER = "/site"
PLAN = "plan.json"  # Beside the package `content`, where no file of the site's can be.


def site_archive(files: Files, late: LateFiles) -> bytes:
    small = late.take_from(files, SITE_FOLDER, keep={PLAN})
    return browser_archive(small, SITE_FOLDER, quickly=True)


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

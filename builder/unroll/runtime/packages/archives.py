"""Compile the packages, and divide them into archives that are the same for every page."""

from pathlib import Path

from unroll.progress import progress
from unroll.runtime.archives import Files, module_name, top_of, write_zip
from unroll.runtime.bytecode import compile_python
from unroll.runtime.bytecode.library import Library
from unroll.runtime.cached_steps import cached_step
from unroll.runtime.late_files import is_large_data
from unroll.runtime.split import LIBRARY_FOLDER, PACKAGES, Archive, archives_of, in_packages
from unroll.runtime.trace import OF_PACKAGE, Trace

PACKAGES_FOLDER = f"{LIBRARY_FOLDER}/{PACKAGES}".rstrip("/")
_UNROLLS = {"unroll", "_late_finder"}


def compiled_packages(sources: Files, library: Library) -> list[Path]:
    """Zip files: Unroll's own, and that of the listed packages if there are any."""
    own = {path: content for path, content in sources.items() if top_of(path) in _UNROLLS}
    listed = {path: content for path, content in sources.items() if path not in own}
    return [_compiled(files, library) for files in (own, listed) if files]


def _compiled(sources: Files, library: Library) -> Path:
    def compile_into(folder: Path) -> None:
        # Not stripped: the build runs this code too, and both must behave alike.
        with progress("Compiling the site's packages"):
            compiled = compile_python(sources, stdlib=library.stdlib, strip=False)
        write_zip(folder / "packages.zip", compiled.in_place_of(sources))

    return cached_step("packages", sources, compile_into) / "packages.zip"


def package_archives(files: Files, version: str, shared: Trace) -> list[Archive]:
    """What importing each loads, their other modules, and their small files.

    `version` changes whenever the compiled `files` do.
    """
    groups, small = {}, {}
    for path, content in sorted(files.items()):
        stage = shared.stage_of.get(module_name(path) or "", "")
        if not path.endswith(".pyc") and not is_large_data(path, content):
            small[path] = content
        elif stage.startswith(OF_PACKAGE):
            groups[PACKAGES + path] = f"late-{stage}"
        elif path.endswith(".pyc"):
            groups[PACKAGES + path] = "late-packages"
    # Empty files hold the modules' places, for packages that list their own modules.
    small |= {path: b"" for path in files if path.endswith(".pyc")}
    return [
        *archives_of(
            "package-data", [version, list(small)], lambda: in_packages(small), lambda _: "packages"
        ),
        *archives_of("package-code", [version, groups], lambda: in_packages(files), groups.get),
    ]

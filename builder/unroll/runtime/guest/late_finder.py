"""Runs in the browser: puts a module that start-up left out in place just before it is imported."""

import sys
from collections.abc import Callable
from importlib.machinery import PathFinder


class LateFinder:
    """Finds nothing itself. Python's own finder comes next, and meets what has arrived."""

    def __init__(self, unpack_archive_of: Callable[[str], bool]) -> None:
        self._unpack_archive_of = unpack_archive_of

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        try:
            unpacked = self._unpack_archive_of(name)
        except Exception as error:
            # Not ImportError, which callers take to mean "does not exist" and may remember.
            if getattr(error, "name", None) == "LeftOut":  # From `assets/packed.js`.
                cause = f"this offline copy leaves out '{name}', which works on the website"
                raise RuntimeError(cause) from None
            raise ConnectionError(f"could not load the module '{name}': {error}") from None
        if unpacked:
            # This does the work of importlib.invalidate_caches(), which itself imports modules.
            sys.path_importer_cache.clear()


def install(unpack_archive_of: Callable[[str], bool], fetch_part_of: Callable[[str], bool]) -> None:
    sys.meta_path.insert(0, LateFinder(fetch_part_of))  # For the native code of a built-in module.
    # After the finders of built-in and frozen modules, which need no files.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), LateFinder(unpack_archive_of))

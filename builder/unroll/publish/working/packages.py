"""A package ships as bytecode, which holds all of its source apart from the comments."""

import inspect
import io
import sys
import tokenize
from collections.abc import Sequence
from functools import cached_property, lru_cache
from importlib.util import decode_source
from pathlib import Path

from unroll.live.modules import PACKAGE
from unroll.runtime.packages.files import importable_paths, is_native
from unroll.toolchain.cache.hashes import file_hash

_FAMILIAR = {PACKAGE, "numpy", "unroll", *sys.stdlib_module_names}


def package_sources(listed: Sequence[str]) -> dict[str, Path]:
    """The modules of those in pure Python. For any other, the browser has a different build."""
    packages = map(importable_paths, sorted(_import_names(listed) - _FAMILIAR))
    pure = (paths for paths in packages if not any(map(is_native, paths)))
    return {path: file for paths in pure for path, file in paths.items() if path.endswith(".py")}


def package_state(listed: Sequence[str]) -> list[object]:
    """It changes with whatever `package_sources` and `description` can give."""
    sources = {path: file_hash(file) for path, file in package_sources(listed).items()}
    names = sorted(_import_names(listed))
    return [
        sources,
        {name: str(getattr(sys.modules.get(name), "__version__", "")) for name in names},
    ]


@lru_cache(maxsize=1024)
def without_comments(source: bytes) -> bytes:
    """Empty for a module that does not compile, since that is never run."""
    try:
        text = decode_source(source)
        compile(text, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return b""
    lines = dict(enumerate(text.split("\n"), 1))
    for kind, _, (row, column), *_ in tokenize.generate_tokens(io.StringIO(text).readline):
        if kind == tokenize.COMMENT:
            lines[row] = lines[row][:column].rstrip()
            if not lines[row]:
                del lines[row]
    return "\n".join(lines.values()).encode()


def description(dotted: str, listed: Sequence[str]) -> str | None:
    """Its docstring's first paragraph, if that ships. None for what is not worth naming."""
    top, *path = dotted.split(".")
    if top in _FAMILIAR or top not in sys.modules:
        return None
    found: object = sys.modules[top]
    for name in path:
        found = inspect.getattr_static(found, name, None)
    if isinstance(found, property | cached_property):
        found = found.fget if isinstance(found, property) else found.func
    if not (inspect.isroutine(found) or inspect.isclass(found)):
        return None
    home = str(getattr(found, "__module__", "")).partition(".")[0]
    ships = home in _import_names(listed)
    return " ".join((found.__doc__ or "").strip().split("\n\n")[0].split()) if ships else ""


def _import_names(listed: Sequence[str]) -> set[str]:
    return {name.replace("-", "_") for name in listed}

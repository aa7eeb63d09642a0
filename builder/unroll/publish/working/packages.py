"""A package ships as bytecode, so its functions can be named and described but not shown."""

import inspect
import sys
from collections.abc import Sequence
from functools import cached_property

from unroll.live.modules import PACKAGE

_FAMILIAR = {PACKAGE, "numpy", "unroll", *sys.stdlib_module_names}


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
    ships = home in {name.replace("-", "_") for name in listed}
    return " ".join((found.__doc__ or "").strip().split("\n\n")[0].split()) if ships else ""

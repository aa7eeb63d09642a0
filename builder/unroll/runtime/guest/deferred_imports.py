"""Runs in the browser: `import pandas as pd` in the site's code waits until `pd` is first used.

The build says which lines may wait, in `late_packages/uses.py`.
"""

import builtins
import os
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

# `boot.py` leaves out the docstrings and signatures of NumPy's C functions, which packages read.
import_module("numpy._core._add_newdocs")
import_module("numpy._core._add_newdocs_scalars")

_real_import = builtins.__import__
_waiting: dict[str, list[str]] = defaultdict(list)
"""By package, the modules that have been asked for and not yet imported, in order."""
_holders: list[dict[str, Any]] = []


class Deferred(ModuleType):
    """Stands for a module, and passes everything on to the real one."""

    def __getattr__(self, name: str) -> object:
        inner = f"{self.__name__}.{name}"
        if any(f"{each}.".startswith(f"{inner}.") for each in _waiting[_top(inner)]):
            return Deferred(inner)
        # `inspect.signature` and `dataclass` work out annotations, and have no use for them.
        if sys._getframe(1).f_code.co_name == "__annotate__" and _waiting[_top(inner)]:
            return _Annotation()
        return getattr(_real(self), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(_real(self), name, value)

    def __dir__(self) -> list[str]:
        return dir(_real(self))


class _Annotation:
    def _same(self, *_: object) -> "_Annotation":
        return self

    __call__ = __getitem__ = __or__ = __ror__ = _same

    def __getattr__(self, name: str) -> "_Annotation":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


def install(lines: Mapping[str, Sequence[str]]) -> None:
    """`lines` has the statements of each file that may wait, as `LINE MODULE NAME...`."""

    def site_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        file = globals.get("__file__") if isinstance(globals, dict) else None
        if isinstance(file, str) and file in lines and not level:
            statement = " ".join([str(sys._getframe(1).f_lineno), name, *(fromlist or ())])
            if statement in lines[file]:
                _waiting[_top(name)] += [f"{name}.{each}" for each in fromlist or ()] or [name]
                _holders.append(globals)
                return Deferred(name if fromlist else _top(name))
            _catch_up(_top(name))
        return _real_import(name, globals, locals, fromlist, level)

    # Pyodide's own backend draws into a document, and a worker has none.
    os.environ["MPLBACKEND"] = "agg"
    import_module("_narrow_joins").install()
    builtins.__import__ = site_import


def _top(module: str) -> str:
    return module.partition(".")[0]


def _real(deferred: Deferred) -> ModuleType:
    _catch_up(_top(deferred.__name__))
    return import_module(deferred.__name__)


def _catch_up(package: str) -> None:
    """If a module cannot be fetched, it stays on the list for the next use."""
    if not (modules := _waiting.get(package)):
        return
    while modules:
        import_module(modules[0])
        del modules[0]
    for names in _holders:
        for name, value in list(names.items()):
            if type(value) is Deferred and _top(value.__name__) == package:
                names[name] = import_module(value.__name__)

"""Runs in Pyodide as `sitecustomize`, before Pyodide's own modules, and shortens start-up."""

import gc
import sys
from importlib import import_module
from pathlib import Path
from site import getsitepackages
from types import ModuleType


class StandIn(ModuleType):
    """Satisfies an `import` statement, and imports the real module only once it is used."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # The import system's own questions.
            raise AttributeError(name)
        _withdraw(self.__name__)
        return getattr(import_module(self.__name__), name)


# What Pyodide and NumPy import but hardly use, and the little that they ask of it as they start.
DEFERRED: dict[str, dict[str, object]] = {
    "asyncio": {},
    "ctypes": {},
    "numpy._core._add_newdocs": {},
    "numpy._core._add_newdocs_scalars": {},
    "numpy.linalg._umath_linalg": {},
    "pickle": {},
    "platform": {},
    "pyodide._package_loader": {
        "SITE_PACKAGES": Path(getsitepackages()[0]),
        "DSO_DIR": Path("/usr/lib"),
        "init_loaded_packages": lambda: None,
    },
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
}
# `from numpy import *` would fetch half of the library for these, and `zipfile` some native code.
_TAKEN_ALONG = ("compression.zstd", "numpy.f2py", "numpy.testing")


def _withdraw(name: str) -> None:
    if isinstance(sys.modules.get(name), StandIn):
        del sys.modules[name]


def begin() -> None:
    # What start-up creates lives for ever, so looking for garbage in it is wasted, then and later.
    gc.disable()
    for name, answers in DEFERRED.items():
        sys.modules[name] = StandIn(name)
        vars(sys.modules[name]).update(answers)


def import_numpy() -> None:
    """After this, every import gives the real module."""
    import_module("numpy")
    for name in _TAKEN_ALONG:
        package, _, attribute = name.partition(".")
        setattr(import_module(package), attribute, StandIn(name))
    for name in DEFERRED:
        _withdraw(name)


def end() -> None:
    Path(str(sys.modules["numpy._core._multiarray_umath"].__file__)).unlink()  # 4 MB, now loaded.
    gc.freeze()
    gc.enable()


if __name__ == "sitecustomize":
    begin()
    import_module("_time_formats")

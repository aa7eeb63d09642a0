"""Runs in Pyodide under Node: imports modules in stages, and notes the files that each one loads.

It imports little itself before the first stage ends, since that would count as start-up.
"""

import os
import sys

_PACKAGES = "/packages/"


def trace(stages: dict[str, list[str]], reads_npz: bool) -> None:
    loaded: dict[str, list[str]] = {}
    failures: dict[str, str] = {}
    files_read: dict[str, list[str]] = {stage: [] for stage in stages}
    seen: set[str] = set()

    def note_file(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and str(arguments[0]).startswith(_PACKAGES):
            files_read[stage].append(os.path.relpath(str(arguments[0]), _PACKAGES))

    stage = next(iter(stages))
    os.environ["LD_LIBRARY_PATH"] += f":{_PACKAGES}"  # It stands in for site-packages.
    os.environ["MPLBACKEND"] = "agg"  # As in `deferred_imports.py`.
    sys.addaudithook(note_file)
    sys.modules["sitecustomize"].import_numpy()
    for stage, modules in stages.items():
        for module in modules:
            try:
                __import__(module)
            except (Exception, SystemExit) as error:
                failures[module] = f"{type(error).__name__}: {error}{_where(error)}"
        if not loaded:
            _read_data(reads_npz)
            at_hand = sorted(sys.modules)
        specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
        names = {spec.name for spec in specs if spec and spec.has_location}
        loaded[stage] = sorted(names - seen)
        seen |= names

    import json
    from pathlib import Path

    hidden = [name for modules in stages.values() for name in modules if _is_hidden(name)]
    report = {"loaded": loaded, "files_read": files_read, "failures": failures, "hidden": hidden}
    Path("/job/trace.json").write_text(json.dumps({**report, "at_hand": at_hand}))


def _is_hidden(module: str) -> bool:
    """Whether its package gives its name to something else, as SymPy does with `simplify`."""
    package, _, name = module.rpartition(".")
    if not package:
        return False
    found = getattr(sys.modules.get(package), "__dict__", {}).get(name)
    return found is None or found is not sys.modules.get(module) or _is_hidden(package)


def _where(error: BaseException) -> str:
    """The innermost line of a package, which may be a dependency of the one that was imported."""
    where, entry = "", error.__traceback__
    while entry:
        if str(entry.tb_frame.f_globals.get("__file__")).startswith(_PACKAGES):
            where = f" (at {entry.tb_frame.f_code.co_filename}:{entry.tb_lineno})"
        entry = entry.tb_next
    return where


def _read_data(reads_npz: bool) -> None:
    """Opening a data file imports more, and a site that has one opens it as soon as it starts."""
    if "importlib.resources" in sys.modules:
        sys.modules["importlib.resources"].files("numpy")
    if reads_npz:
        import io

        import numpy as np

        file = io.BytesIO()
        np.savez_compressed(file, numbers=np.zeros(1), text=np.array("text"))
        file.seek(0)
        dict(np.load(file))

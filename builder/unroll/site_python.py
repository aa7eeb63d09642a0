"""Import a site's Python, as the package `content`, and trace its faults to their lines."""

import importlib
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from unroll.edits import affected_files
from unroll.errors import BuildError, Place
from unroll.file_guard import only_declared_files
from unroll.live.definitions import Definition
from unroll.live.graph import Graph
from unroll.live.modules import PACKAGE, load, public_names
from unroll.site import Site, entries_in, files_in


@dataclass
class SitePython:
    files: dict[str, bytes]
    """The code and the declared data, by path in the browser."""
    graph: Graph
    is_patched: bool = False
    """Whether some modules were imported again while others stayed."""
    modules: dict[str, ModuleType] = field(default_factory=dict)


def place_of(definition: Definition) -> Place:
    return Place(Path(definition.origin.path), definition.origin.line)


def modules_in(site: Site, folder: Path) -> list[str]:
    return [path.relative_to(site.folder).as_posix() for path in files_in(folder, ".py")]


def site_modules(site: Site) -> list[str]:
    return [module for folder in site.folders for module in modules_in(site, folder)]


def source_files(site: Site) -> dict[str, bytes]:
    def walk(folder: Path) -> Iterator[Path]:
        yield from files_in(folder, ".py")
        for entry in entries_in(folder):
            if entry.is_dir() and not entry.is_symlink() and not (entry / "pyvenv.cfg").exists():
                yield from walk(entry)

    return {
        f"{PACKAGE}/{path.relative_to(site.folder).as_posix()}": (
            site.own_file(path, Place(path, 1)).read_bytes()
        )
        for path in [*walk(site.folder), *site.data_files]
    }


@contextmanager
def imported(site: Site, earlier: SitePython | None = None) -> Iterator[SitePython]:
    """From `earlier`, this site's last build, it takes over whatever no edit has affected.

    The site's modules leave `sys.modules` afterwards, so that the next build may import afresh.
    """
    files = source_files(site)
    spec = ModuleSpec(PACKAGE, None, is_package=True)
    spec.submodule_search_locations = [str(site.folder)]
    others, wrote_bytecode = _take_modules(), sys.dont_write_bytecode
    sys.modules[PACKAGE] = module_from_spec(spec)
    # Cached bytecode would hide an edit made within the same second.
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    public_names.cache_clear()
    try:
        python = _resume(earlier, files, site) or SitePython(files, Graph({}, on_device=False))
        python.graph.redefine(_definitions(site))
        yield python
        python.modules = _take_modules()
    finally:
        _take_modules()
        sys.modules.update(others)
        sys.dont_write_bytecode = wrote_bytecode


def _resume(earlier: SitePython | None, files: dict[str, bytes], site: Site) -> SitePython | None:
    if not earlier or (affected := affected_files(earlier.files, files)) is None:
        return None
    stale = {site.folder / path.removeprefix(f"{PACKAGE}/") for path in affected}
    for name, module in earlier.modules.items():
        parent, _, child = name.rpartition(".")
        if Path(getattr(module, "__file__", None) or "") not in stale:
            sys.modules[name] = module
        elif parent in earlier.modules:
            vars(earlier.modules[parent]).pop(child, None)  # `from … import` would find it there.
    for definition in earlier.graph.definitions.values():
        definition.name = ""
    return SitePython(files, earlier.graph, earlier.is_patched or bool(affected))


def _take_modules() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if re.split("[./]", name)[0] == PACKAGE]
    return {name: sys.modules.pop(name) for name in names}


def _definitions(site: Site) -> dict[str, Definition]:
    """Each is named after the first variable that holds it."""
    found: dict[str, Definition] = {}
    for file in site_modules(site):
        with running(site, site.file.place_of()):
            variables = vars(load(file))
        for name, definition in variables.items():
            if isinstance(definition, Definition) and not definition.name:
                definition.name, definition.home = name, file
                if (first := found.setdefault(name, definition)) is not definition:
                    raise place_of(definition).error(
                        f"'{name}' is already defined at {place_of(first)}"
                    )
    return found


@contextmanager
def running(site: Site, otherwise: Place, context: str = "") -> Iterator[None]:
    """Run the author's Python, with no file that the browser would lack."""
    with blamed(site, otherwise, context), only_declared_files(site.folder, site.data_files):
        yield


@contextmanager
def blamed(site: Site, otherwise: Place, context: str = "") -> Iterator[None]:
    """Report an exception at the innermost line of the author's own code."""
    try:
        yield
    except BuildError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [Place(Path(frame.filename), frame.lineno or 1) for frame in frames]
        cause = str(error)
        if isinstance(error, SyntaxError):
            places.append(Place(Path(error.filename or ""), error.lineno or 1))
            cause = error.msg
        elif isinstance(error, ModuleNotFoundError):
            cause += _import_hint(site, error.name)
        elif cause.startswith("figure() takes 0 positional"):
            cause = 'a figure needs a description: @figure(alt="...")'
        own = [place for place in places if place.path.is_relative_to(site.folder)]
        raise [otherwise, *own][-1].error(f"{type(error).__name__}: {cause}{context}") from error


def _import_hint(site: Site, missing: str | None) -> str:
    own = [name.removesuffix(".py") for name in site_modules(site) if Path(name).stem == missing]
    return f"; your own file is {PACKAGE}.{own[0].replace('/', '.')}" if own else ""

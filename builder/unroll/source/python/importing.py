"""Import a site's Python, as the package `content`."""

import importlib
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from unroll.errors import Place
from unroll.live.baking.declared import Baked
from unroll.live.definitions import Definition, File, Job
from unroll.live.graph import Graph
from unroll.live.inputs import Choice
from unroll.live.language import Language, speaking
from unroll.live.modules import PACKAGE
from unroll.runtime.bytecode import python_in
from unroll.source.baking.baker import Baker
from unroll.source.baking.division import Division
from unroll.source.baking.loading import substituted
from unroll.source.baking.orders import Orders
from unroll.source.language.page import language_of
from unroll.source.location import without_location
from unroll.source.python.blame import place_of, running
from unroll.source.python.definitions import find_definitions
from unroll.source.python.dependencies import Dependencies
from unroll.source.python.library_state import forget_library_state
from unroll.source.python.modules import SiteModules
from unroll.source.python.names import Names
from unroll.source.python.options import offer_options
from unroll.source.python.samples import load_samples
from unroll.source.site import Site


@dataclass
class SitePython:
    modules: SiteModules
    files: dict[str, bytes]
    """The code that the build may run and the declared data, by path in the browser."""
    definitions: dict[str, Definition]
    dependencies: Dependencies
    names: Names
    graph: Graph
    paths: dict[str, Path]
    """Of each `File`, by its name."""
    baker: Baker
    language: Language
    imported: dict[str, ModuleType] = field(default_factory=dict)


@contextmanager
def imported(site: Site, earlier: SitePython | None = None) -> Iterator[SitePython]:
    """If no code or data has changed since `earlier`, its modules and values are used again.

    The site's modules leave `sys.modules` afterwards, so that the next build may import afresh.
    """
    division, language = Division(site), language_of(site)
    # Its values and figures hold text in the language that it had.
    earlier = earlier if earlier and earlier.language == language else None
    modules = division.modules
    files = _files_of(site, modules)
    others, wrote_bytecode = _take_modules(), sys.dont_write_bytecode
    # Cached bytecode would hide an edit made within the same second.
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    loading = ExitStack()
    try:
        loading.enter_context(speaking(language))
        loading.enter_context(substituted(division.code_for))
        if earlier and (earlier.files, earlier.modules.defining) == (files, modules.defining):
            definitions, graph = _resume(earlier)
        else:
            if site.course or earlier:
                forget_library_state()
            _import_package(site)
            definitions, earlier = find_definitions(site, modules), None
            graph = Graph(definitions, on_device=False)
        baker = Baker(
            site, Orders(division, definitions), graph, earlier.baker if earlier else None
        )
        dependencies, names = Dependencies(definitions), Names(site, modules, definitions)
        paths = _load_files(site, graph) | load_samples(site, graph)
        baker.bake(paths)
        offer_options(site, graph, dependencies)
        baker.bake(paths)
        python = SitePython(
            modules, files, definitions, dependencies, names, graph, paths, baker, language
        )
        yield python
        python.imported = _take_modules()
    finally:
        loading.close()
        _take_modules()
        sys.modules.update(others)
        sys.dont_write_bytecode = wrote_bytecode


def _resume(earlier: SitePython) -> tuple[dict[str, Definition], Graph]:
    sys.modules.update(earlier.imported)
    for name, job in earlier.definitions.items():
        if isinstance(job, Job) and job.live:  # Nothing records whether those have changed.
            earlier.graph.restart(name)
    for choice in earlier.definitions.values():
        if isinstance(choice, Choice) and choice.options_from:
            choice.options = {}  # The data may have changed, and a baked figure must wait for them.
    return earlier.definitions, earlier.graph


def _load_files(site: Site, graph: Graph) -> dict[str, Path]:
    paths = {}
    for name, file in graph.definitions.items():
        if isinstance(file, File) and not isinstance(file, Baked):
            paths[name] = site.find(file.path, place_of(file))
            graph.set(name, without_location(paths[name].read_bytes()))
    return paths


def _files_of(site: Site, modules: SiteModules) -> dict[str, bytes]:
    data = {path.relative_to(site.folder).as_posix(): path.read_bytes() for path in site.data_files}
    reached = modules.reached_from([*modules.beside_prose, *python_in(data)])
    code = {file: modules.source(file) for file in reached}
    return {f"{PACKAGE}/{file}": content for file, content in sorted((code | data).items())}


def _import_package(site: Site) -> None:
    """The site's folder is the package `content`, whatever it is called."""
    start = site.folder / "__init__.py"
    spec = spec_from_file_location(PACKAGE, start) if start.is_file() else None
    spec = spec or ModuleSpec(PACKAGE, None, is_package=True)
    spec.submodule_search_locations = [str(site.folder)]
    sys.modules[PACKAGE] = package = module_from_spec(spec)
    if start.is_file() and spec.loader:
        with running(site, Place(start, 1)):
            spec.loader.exec_module(package)


def _take_modules() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if re.split("[./]", name)[0] == PACKAGE]
    return {name: sys.modules.pop(name) for name in names}

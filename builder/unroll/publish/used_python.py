"""Which of a site's Python goes to its readers: what the page's cells reach, and no more."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from unroll.live.definitions import Definition, File
from unroll.live.inputs import Choice
from unroll.live.modules import PACKAGE
from unroll.live.plan import Plan
from unroll.publish.shared_data import may_be_opened
from unroll.render.by_step import Sight
from unroll.render.planner import PlannedCell, Planner
from unroll.source.location import without_location
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython
from unroll.source.python.modules import SiteModules
from unroll.source.python.outline import Binding
from unroll.source.site import Site


@dataclass(frozen=True)
class PublishedPython:
    files: dict[str, bytes]
    """The modules and the declared data, by path in the browser."""
    definitions: dict[str, Definition]
    plan: Plan
    kept_back: frozenset[str] = frozenset()
    """Baked values whose results stay at home. Python is never asked for a cell that needs one."""


class _Variables:
    """Adds to `modules` what the prose's plain variables need.

    Several files may supply one, such as `np`, and one that is published anyway is best. A file
    that only imports it is published as that import alone.
    """

    def __init__(
        self, known: SiteModules, modules: set[str], suppliers: list[dict[str, list[str]]]
    ) -> None:
        self._chosen: dict[tuple[str, ...], str] = {}
        self._imports: dict[str, set[Binding]] = defaultdict(set)
        wanted = {(name, *files) for each in suppliers for name, files in each.items()}
        for name, *files in sorted(wanted, key=lambda option: (len(option), option)):
            file = self._chosen[name, *files] = min(files, key=lambda file: file not in modules)
            binding = known.outline(file).names.get(name)
            if binding and binding.imported:
                self._imports[file].add(binding)
                modules |= known.reached_by(file, binding)
            else:
                modules |= known.reached_from([file])

    def file_for(self, name: str, files: list[str]) -> str:
        return self._chosen[name, *files]

    def stubs(self) -> dict[str, bytes]:
        """Each import keeps its line, for messages."""
        stubs = {}
        for file, bindings in self._imports.items():
            lines = [""] * max(binding.line for binding in bindings)
            for binding in sorted(bindings):
                lines[binding.line - 1] += f"{binding.statement};"
            stubs[file] = "\n".join(lines).encode()
        return stubs


def asked_for(site: Site, python: SitePython, cells: Iterable[PlannedCell]) -> list[str]:
    """The names that these cells need, and those defined in a module that `data` lists."""
    listed = _listed(site)
    needed = (name for cell in cells for name in cell.spec["needs"])
    return [*needed, *(name for name, each in python.definitions.items() if each.home in listed)]


def _listed(site: Site) -> list[str]:
    return [path.relative_to(site.folder).as_posix() for path in site.data_files]


def _kept_back(site: Site, python: SitePython, planner: Planner, also: list[str]) -> set[str]:
    """The baked results of which the build can show all that a reader could ever see.

    `{{ len(people) }}` must not publish the people, because the page has a slider somewhere else.
    """
    results = python.baker.results.keys()
    changing = [cell for cell in planner.cells if not cell.sources <= {STEP, *results}]
    printed = {cell.expression.strip() for cell in planner.cells if cell.spec["kind"] == "text"}
    # A cell's sources include those of the conditions that it stands under.
    needed = python.dependencies.closure([*asked_for(site, python, changing), *also])
    return results - needed.union(printed, *(cell.sources for cell in changing))


def published_python(
    site: Site, python: SitePython, planner: Planner, also: Iterable[str] = ()
) -> PublishedPython:
    """`also` names definitions to publish even if no cell needs them."""
    everything, cells, listed = python.definitions, planner.cells, _listed(site)
    also = [*planner.widgets, *also]
    used = python.dependencies.closure([*asked_for(site, python, cells), *also]) - {STEP}
    roots = [everything[name].home for name in used] + [f for f in listed if f.endswith(".py")]
    modules = python.modules.reached_from(roots)

    variables = _Variables(python.modules, modules, [cell.suppliers for cell in cells])
    specs = [cell.spec.copy() for cell in cells]
    for spec, cell in zip(specs, cells, strict=True):
        spec["variables"] = {
            name: variables.file_for(name, among) for name, among in cell.suppliers.items()
        }

    # The other values in those modules cost nothing, and a site's own tests can ask for them.
    fetched = {n for n, each in everything.items() if isinstance(each, File) or n in python.paths}
    free = {n for n, each in everything.items() if each.home in modules} - fetched
    within_reach = free | used | {STEP}
    definitions = {
        name: definition
        for name, definition in everything.items()
        if name in used or python.dependencies.closure([name]) <= within_reach
    }
    homes = {name: definition.home for name, definition in definitions.items()}
    options = {
        name: list(each.options)
        for name, each in definitions.items()
        if isinstance(each, Choice) and each.options_from
    }
    plan = Plan(homes=homes, steps=planner.steps, cells=specs, options=options)
    shared = {path.relative_to(site.folder).as_posix() for path in site.shared_data}
    reached = may_be_opened(shared, [*map(python.modules.source, modules)]) if shared else []
    data = (f"{PACKAGE}/{file}" for file in listed if file not in shared or file in reached)
    files = {path: without_location(python.files[path]) for path in data}
    files |= {f"{PACKAGE}/{file}": code for file, code in variables.stubs().items()}
    files |= {f"{PACKAGE}/{file}": python.baker.orders.published(file) for file in modules}
    kept_back = frozenset(_kept_back(site, python, planner, also))
    return PublishedPython(files, definitions, plan, kept_back)


def opening_files(
    site: Site,
    python: SitePython,
    planner: Planner,
    published: PublishedPython,
    sights: Mapping[int, Sight],
) -> set[str]:
    """What the cells need as far as the first step's figure. Python starts with these alone."""
    last = max((index for index, sight in sights.items() if sight.own.start <= 1), default=-1)
    cells = [cell for cell in planner.cells if cell.index <= last] or planner.cells
    used = python.dependencies.closure(asked_for(site, python, cells)) - {STEP}
    roots = [python.definitions[name].home for name in used]
    for cell in cells:
        roots += published.plan["cells"][cell.index]["variables"].values()
    # Code may read a listed module as a file, which no import would fetch.
    return {f"{PACKAGE}/{file}" for file in [*python.modules.reached_from(roots), *_listed(site)]}

"""Find the inputs, values and figures in a site's modules, and name them."""

import sys
from pathlib import Path

from unroll.errors import BuildError, Place
from unroll.live.definitions import Definition, Figure
from unroll.live.modules import load
from unroll.source.python.blame import place_of, running
from unroll.source.python.modules import SiteModules
from unroll.source.site import Site


def find_definitions(site: Site, modules: SiteModules) -> dict[str, Definition]:
    """Each is named after the first variable that holds it. A page's own replaces a shared one."""
    found: dict[str, Definition] = {}
    shared: dict[str, Definition] = {}
    for file in modules.defining:
        for name, definition in _variables_of(site, modules, file).items():
            if isinstance(definition, Definition) and not definition.name:
                if lines := modules.outline(file).made_twice.get(name):
                    earlier, later = (Place(site.folder / file, line) for line in lines)
                    raise later.error(f"'{name}' is already defined at {earlier}")
                definition.name, definition.home = name, _home(site, definition, name) or file
                layer = shared if site.is_shared(site.folder / definition.home) else found
                if (first := layer.setdefault(name, definition)) is not definition:
                    raise place_of(definition).error(
                        f"'{name}' is already defined at {place_of(first)}"
                    )
    definitions = shared | found
    for each in shared.values():
        if isinstance(each, Figure):
            each.controls = tuple(definitions.get(it.name, it) for it in each.controls)
    return definitions


def _variables_of(site: Site, modules: SiteModules, file: str) -> dict[str, object]:
    """A script or a test that borrows the site's code may need libraries that the page does not."""
    try:
        with running(site, site.file.place_of()):
            return vars(load(file))
    except BuildError as error:
        is_its_own = error.place and error.place.path == site.folder / file
        lacks_a_library = is_its_own and isinstance(error.__cause__, ModuleNotFoundError)
        if not lacks_a_library or modules.imports_unroll(file):
            raise
        print(f"{error}; so this file is left out", file=sys.stderr)
        return {}


def _home(site: Site, definition: Definition, name: str) -> str | None:
    """The file that makes it, so that a file which only imports it need not be published."""
    path = Path(definition.origin.path)
    if not path.is_relative_to(site.folder):
        return None
    file = path.relative_to(site.folder).as_posix()
    return file if vars(load(file)).get(name) is definition else None

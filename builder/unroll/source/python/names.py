"""What a name in `{{ }}` means. It must mean one thing."""

import builtins
import pickle
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from unroll.errors import Place, suggestion
from unroll.live.definitions import Definition
from unroll.live.modules import PACKAGE, load
from unroll.runtime.archives import module_name
from unroll.source.markdown.nesting import StrayEnd
from unroll.source.python.blame import place_of, running
from unroll.source.python.dependencies import STEP
from unroll.source.python.modules import SiteModules
from unroll.source.python.outline import read_by_functions
from unroll.source.site import Site


class _Meaning(NamedTuple):
    thing: object
    place: Place
    files: list[str]
    """Any of these can supply it. The one that makes it comes first."""


class Names:
    """An expression sees every definition, and the variables of its folder and of the site's."""

    def __init__(
        self, site: Site, modules: SiteModules, definitions: Mapping[str, Definition]
    ) -> None:
        self._site, self._modules, self._definitions = site, modules, definitions
        self._variables = cache(self._find_variables)
        self._suppliers: dict[tuple[str, Path], list[str]] = {}

    def is_definition(self, name: str) -> bool:
        return name == STEP or name in self._definitions

    def files_with(self, name: str, used_at: Place) -> list[str]:
        """The files that can supply a plain variable. None for a definition or a built-in."""
        if (name, used_at.path) not in self._suppliers:
            self._suppliers[name, used_at.path] = self._find_suppliers(name, used_at)
        return self._suppliers[name, used_at.path]

    def _find_suppliers(self, name: str, used_at: Place) -> list[str]:
        meanings = self._variables(name, used_at.path.parent)
        if name == STEP and meanings:
            raise used_at.error(
                f"'{STEP}' is the reader's place on the page, but is also set at "
                f"{meanings[0].place}; rename that"
            )
        if definition := self._definitions.get(name):
            meanings = [_Meaning(definition, place_of(definition), []), *meanings]
        if own := [m for m in meanings if not self._site.is_shared(m.place.path)]:
            # A variable cannot replace what shared functions would still be given, or would read.
            shared = (m for m in meanings if self._site.is_shared(m.place.path))
            read = [m for m in shared if self._is_read_by_functions(name, m.files)]
            meanings = [meanings[0], *own] if definition else [*read, *own]
        for other in meanings[1:]:
            if not _are_alike(meanings[0].thing, other.thing):
                raise used_at.error(
                    f"'{name}' is one thing at {meanings[0].place} and another at {other.place}; "
                    "rename one of them"
                )
        if self.is_definition(name) or (not meanings and hasattr(builtins, name)):
            return []
        if not meanings:
            raise used_at.error(f"unknown name '{name}'{self._suggestion(name, used_at)}")
        if isinstance(alias := meanings[0].thing, Definition):
            raise used_at.error(f"'{name}' is a second name for '{alias.name}'; use that one")
        return [file for meaning in meanings for file in meaning.files]

    @contextmanager
    def explaining_stray_ends(self) -> Iterator[None]:
        try:
            yield
        except StrayEnd as error:
            assert error.place
            definition = self._definitions.get("end")
            places = [each.place for each in self._variables("end", error.place.path.parent)]
            if not (made_at := place_of(definition) if definition else next(iter(places), None)):
                raise
            cause = f"'{{{{ end }}}}' closes an 'if', so it cannot show the 'end' at {made_at}"
            raise error.place.error(f"{cause}; rename that") from None

    def _is_read_by_functions(self, name: str, files: list[str]) -> bool:
        return any(name in read_by_functions(self._modules.source(file)) for file in files)

    def _files_in_view(self, folder: Path) -> list[str]:
        by_folder = self._modules.by_folder
        folders = [folder, *self._site.layers]
        return list(dict.fromkeys(file for each in folders for file in by_folder.get(each, [])))

    def _find_variables(self, name: str, folder: Path) -> list[_Meaning]:
        """Files that import the same thing agree, so only one of them is run to get it."""
        by_origin: dict[str, list[str]] = {}
        for file in [] if name.startswith("_") else self._files_in_view(folder):
            outline, own = self._modules.outline(file), f"{module_name(f'{PACKAGE}/{file}')}.{name}"
            if (binding := outline.names.get(name)) and binding.imported:
                by_origin.setdefault(binding.imported, []).append(file)
            elif binding or outline.may_have_other_names:
                by_origin.setdefault(own, []).insert(0, file)
        return list(filter(None, (self._meaning(name, files) for files in by_origin.values())))

    def _meaning(self, name: str, files: list[str]) -> _Meaning | None:
        # One that is imported already spares running a script that the page has no use for.
        file = min(files, key=lambda file: module_name(f"{PACKAGE}/{file}") not in sys.modules)
        with running(self._site, self._site.file.place_of()):
            variables = vars(load(file))
        binding = self._modules.outline(files[0]).names.get(name)
        # A package has a variable for each of its modules that has been imported.
        if name not in variables or (not binding and _is_submodule(variables, name)):
            return None
        place = Place(self._site.folder / files[0], binding.line if binding else 1)
        return _Meaning(variables[name], place, files)

    def _suggestion(self, name: str, used_at: Place) -> str:
        files = self._files_in_view(used_at.path.parent)
        public = (n for file in files for n in self._modules.outline(file).names if n[0] != "_")
        return suggestion(name, {STEP, *self._definitions, *public} - {name})


def _is_submodule(variables: Mapping[str, object], name: str) -> bool:
    thing = variables[name]
    return isinstance(thing, ModuleType) and thing.__name__ == f"{variables['__name__']}.{name}"


def _are_alike(first: object, second: object) -> bool:
    """Unlike `==`, this tells 1 from 1.0, and copes with arrays."""
    try:
        return first is second or pickle.dumps(first) == pickle.dumps(second)
    except Exception:  # Whatever cannot be pickled is not plain data.
        return False

"""Divide a site's Python into what readers get and what stays in the build."""

import ast
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from unroll.errors import Place
from unroll.live.definitions import Definition
from unroll.source.baking.cutting import cut
from unroll.source.baking.mentions import names_in
from unroll.source.baking.sides import Sides
from unroll.source.baking.statements import Function, Statement
from unroll.source.python.modules import SiteModules
from unroll.source.site import Site
from unroll.source.text_files import read_text


class Recipe(NamedTuple):
    """A baked function."""

    statement: Statement
    stub: Statement
    needs: list[str]
    is_figure: bool
    place: Place


class Division:
    def __init__(self, site: Site) -> None:
        self._site, self._written = site, SiteModules(site)
        files = sorted(self._written.reached_from(self._written.beside_prose))
        self.sources = {file: self._written.source(file) for file in files}
        """Each module as the author wrote it."""
        may_bake = any(b"baked" in source for source in self.sources.values())
        self.sides = Sides(self.sources if may_bake else {})
        self.recipes = self._find_recipes(shared=True) | self._find_recipes(shared=False)
        """A page's own replaces one that the course shares."""
        self.cut: dict[str, bytes] = self._cut() if self.recipes else {}
        """The page's copy of each module that has something to do with a baked function."""
        self.modules = SiteModules(site, self.cut) if self.cut else self._written

    def give_way_to(self, definitions: Mapping[str, Definition]) -> None:
        """Forget each shared recipe whose name the page has taken for something else."""
        is_shared, folder = self._site.is_shared, self._site.folder
        own = {name for name, each in definitions.items() if not is_shared(folder / each.home)}
        for name in own & self.recipes.keys():
            if is_shared(self.recipes[name].place.path):
                del self.recipes[name]

    def code_for(self, path: str) -> CodeType | None:
        """The build's live code is what the browser's will be."""
        folder = self._site.folder
        file = (
            Path(path).relative_to(folder).as_posix() if Path(path).is_relative_to(folder) else ""
        )
        # In a course, a module's imports may have been rewritten.
        source = self.cut.get(file, self.sources.get(file) if self._site.course else None)
        return None if source is None else compile(source, path, "exec", dont_inherit=True)

    def _find_recipes(self, *, shared: bool) -> dict[str, Recipe]:
        recipes: dict[str, Recipe] = {}
        for each in self.sides.all:
            if each.role == "recipe" and isinstance(each.node, ast.FunctionDef):
                stub, name = self.sides.statements[each.file][each.number - 1], each.node.name
                place = Place(self._site.folder / each.file, stub.first_line)
                if self._site.is_shared(place.path) != shared:
                    continue
                if name in recipes:
                    raise place.error(f"'{name}' is already defined at {recipes[name].place}")
                is_figure = isinstance(vars(stub.node)["decorator_list"][0], ast.Call)
                recipes[name] = Recipe(each, stub, _parameters(each.node), is_figure, place)
        return recipes

    def _cut(self) -> dict[str, bytes]:
        sides = self.sides
        baked = sides.baked(each for each in sides.all if each.role == "recipe")
        at_home = {each.file for each in baked}
        # A script that borrows baked code must not publish it.
        while (
            more := {
                each.file
                for each in sides.resting_on({s for f in at_home for s in sides.statements[f]})
            }
            - at_home
        ):
            at_home |= more
        kept = sides.live(self._roots(at_home, baked))
        is_met = partial(sides.is_met, kept=kept)
        return {f: cut(self.sources[f], sides.statements[f], kept, is_met) for f in sorted(at_home)}

    def _roots(self, at_home: set[str], baked: set[Statement]) -> Iterator[Statement]:
        """Whatever the page may ask for by name."""
        sides, site = self.sides, self._site
        makers = [each for each in sides.makers if not each.role]
        figures = [recipe.stub for recipe in self.recipes.values() if recipe.is_figure]
        yield from [*makers, *figures]
        listed = {name.replace("-", "_") for name in site.settings.packages}
        for each in (each for file in at_home for each in sides.statements[file]):
            packages = {name.partition(".")[0] for name in sides.imported_by(each)}
            # A package of the author's may make inputs and values too.
            if each.binds and each not in baked and packages & listed and each.role != "recipe":
                yield each
        defined = {name for each in makers for name in each.binds} | self.recipes.keys()
        asked = {need for each in makers for need in _all_parameters(each.node)}
        for folder, names in self._mentions([*makers, *figures]):
            asked |= names
            for name in names - defined:
                yield from (each for each in self._in_view(name, folder) if each.file in at_home)
        for statement in sides.live(makers) - set(makers):  # A helper may make values.
            asked.update(_inner_parameters(statement.node))
        yield from (recipe.stub for name, recipe in self.recipes.items() if name in asked)

    def _in_view(self, name: str, folder: Path) -> list[Statement]:
        """What a variable may mean to the prose in a folder. A page's own hides a shared one."""
        site, own, shared = self._site, list[Statement](), list[Statement]()
        for file in self.sources:
            path = site.folder / file
            if path.parent in site.layers or folder.is_relative_to(path.parent):
                (shared if site.is_shared(path) else own).extend(self.sides.binding(file, name))
        return own if any(name in each.binds for each in own) else own + shared

    def _mentions(self, makers: list[Statement]) -> Iterator[tuple[Path, set[str]]]:
        for path in self._site.prose_files:
            yield path.parent, names_in(read_text(path))
        for each in self.sides.live(makers):  # A figure's description is prose too.
            for node in ast.walk(each.node):
                if isinstance(node, ast.Constant) and "{{" in str(node.value):
                    yield (self._site.folder / each.file).parent, names_in(str(node.value))


def _parameters(function: Function | ast.Lambda) -> list[str]:
    spec = function.args
    return [each.arg for each in (*spec.posonlyargs, *spec.args, *spec.kwonlyargs)]


def _all_parameters(node: ast.AST) -> Iterator[str]:
    for each in ast.walk(node):
        if isinstance(each, Function | ast.Lambda):
            yield from _parameters(each)


def _inner_parameters(node: ast.AST) -> Iterator[str]:
    return (name for each in getattr(node, "body", []) for name in _all_parameters(each))

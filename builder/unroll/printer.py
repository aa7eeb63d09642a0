"""Gather the page's cells, and print each one's default state."""

import builtins
import symtable
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Literal

from unroll.dependencies import STEP, Dependencies
from unroll.errors import Place, suggestion
from unroll.live.cells import Cells
from unroll.live.definitions import File, Job
from unroll.live.modules import public_names
from unroll.live.plan import Cell, Plan
from unroll.site import Site
from unroll.site_python import SitePython, modules_in, place_of, running


class Printer:
    def __init__(self, site: Site, python: SitePython, steps: list[str]) -> None:
        self._site, self.python = site, python
        self.definitions = definitions = python.graph.definitions
        self.dependencies = Dependencies(definitions)
        self._scopes = {
            folder: folder.relative_to(site.folder).as_posix() for folder in site.folders
        }
        shared = modules_in(site, site.folder)
        scopes = {
            name: list(dict.fromkeys(shared + modules_in(site, folder)))
            for folder, name in self._scopes.items()
        }
        homes = {name: definition.home for name, definition in definitions.items()}
        self.plan = Plan(homes=homes, scopes=scopes, steps=steps, cells=[])
        self.cells = Cells(self.plan, python.graph)
        self.sources: list[frozenset[str]] = []
        """For each cell, all that can change it."""
        self.files: dict[str, Path] = {}
        self.places: list[list[Place]] = []
        """For each cell, where each of its expressions is written."""
        self.rare: set[tuple[int, int]] = set()
        """The arms of branches that the author expects no example to reach."""
        self._guard: tuple[int, int] | None = None
        self._pinned_to: str | None = None
        self._load_files()
        self.finish_jobs()

    def add(
        self,
        kind: Literal["text", "branch", "figure"],
        expressions: Sequence[tuple[str, Place]],
        format: str = "",
    ) -> int:
        """Add a cell, and give its index."""
        place = expressions[0][1]
        scope = self._scopes.get(place.path.parent, ".")
        needs = sorted({need for text, at in expressions for need in self._needs(text, at, scope)})
        written = [text for text, _ in expressions]
        guarding = self.sources[self._guard[0]] if self._guard else frozenset()
        sources = self.dependencies.sources(needs) | guarding
        self.plan["cells"].append(
            Cell(
                kind=kind,
                expressions=written,
                format=format,
                needs=needs,
                scope=scope,
                guard=self._guard,
                pinned_to=self._pinned_to if STEP in sources else None,
            )
        )
        self.sources.append(sources - {STEP} if self._pinned_to else sources)
        self.places.append([at for _, at in expressions])
        return len(self.places) - 1

    @contextmanager
    def inside(self, branch: int, arm: int) -> Iterator[None]:
        """Cells added here are worked out only while this arm is taken."""
        outer, self._guard = self._guard, (branch, arm)
        yield
        self._guard = outer

    @contextmanager
    def pinned(self, step: str) -> Iterator[None]:
        """Cells added here always show their state at this step."""
        self._pinned_to = step
        yield
        self._pinned_to = None

    def follows_step(self, name: str) -> bool:
        return name in self.definitions and STEP in self.dependencies.sources([name])

    def show(self, index: int) -> str | int | None:
        written = " / ".join(self.plan["cells"][index]["expressions"])
        with running(self._site, self.places[index][0], f" (in '{written}')"):
            shown = self.cells.show(index)
            str(shown).encode()  # Half a surrogate pair fails here, where its line is known.
            return shown

    def by_step(self) -> dict[int, list[str | int | None]]:
        """What text that depends on the step alone shows before the first step and at each."""
        tables: dict[int, list[str | int | None]] = {
            index: []
            for index, sources in enumerate(self.sources)
            if sources == {STEP} and self.plan["cells"][index]["kind"] != "figure"
        }
        for step in [None, *self.plan["steps"]]:
            self.cells.go_to(step)
            for index, table in tables.items():
                table.append(self.show(index))
        return tables

    def _needs(self, expression: str, place: Place, scope: str) -> Iterator[str]:
        public = public_names(*self.plan["scopes"][scope])
        try:
            names = _free_names(expression)
        except (SyntaxError, RecursionError, MemoryError) as error:
            cause = error.msg if isinstance(error, SyntaxError) else "it is nested too deeply"
            raise place.error(f"bad expression '{expression[:80]}': {cause}") from None
        for name in names:
            if name == STEP or name in self.definitions:
                yield name
            elif name not in public and not hasattr(builtins, name):
                hint = suggestion(name, [STEP, *self.definitions, *public])
                raise place.error(f"unknown name '{name}'{hint}")

    def _load_files(self) -> None:
        for name, file in self.definitions.items():
            if isinstance(file, File):
                path = self._site.own_file(self._site.folder / file.path, place_of(file))
                self.files[name] = path
                self.cells.graph.set(name, path.read_bytes())

    def finish_jobs(self) -> None:
        for name, job in self.definitions.items():
            if isinstance(job, Job) and job.start is None:
                with running(self._site, place_of(job), f" (in '{name}')"):
                    while not self.cells.graph.run(name).done:
                        self.cells.graph.advance(name)


@lru_cache(maxsize=8192)
def _free_names(expression: str) -> list[str]:
    tables = [symtable.symtable(f"({expression}\n)", "<expression>", "eval")]
    for table in tables:
        tables += table.get_children()
    symbols = (symbol for table in tables for symbol in table.get_symbols())
    return [each.get_name() for each in symbols if each.is_global() and not each.is_assigned()]

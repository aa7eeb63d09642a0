"""Note each cell of the page: what it needs, what can change it, and where it is written."""

import symtable
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from unroll.errors import Place, suggestion
from unroll.live.definitions import Job, Timing
from unroll.live.inputs import Clock, Scroll
from unroll.live.plan import Cell, Plan, steps_among
from unroll.source.python.blame import place_of
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython


@dataclass(frozen=True)
class PlannedCell:
    index: int
    spec: Cell
    """What the browser's Python is told."""
    places: list[Place]
    """Where each of its expressions is written."""
    sources: frozenset[str]
    """All that can change it."""
    suppliers: dict[str, list[str]]
    """Its plain variables, and the files that can supply each."""
    is_timed: bool
    rare_arms: set[int] = field(default_factory=set)
    """The passages of a branch that the author expects no example to reach."""

    @property
    def place(self) -> Place:
        return self.places[0]

    @property
    def expression(self) -> str:
        return self.spec["expressions"][0]


class Planner:
    def __init__(self, python: SitePython, steps: list[str]) -> None:
        """`steps` has every stop: the steps and their beats."""
        self._python, self.steps = python, steps
        self.stops = steps
        """Those that the reader can come to. An embed has only some of its page's."""
        self.scrolls = _scrolls(python, steps_among(steps))
        """The step that each `Scroll` follows."""
        self.cells: list[PlannedCell] = []
        self.widgets: set[str] = set()
        """The inputs, jobs and tours that the reader can work."""
        self.plan = Plan(homes={}, steps=steps, cells=[])
        self._guard: tuple[int, int] | None = None
        self._pinned_to: str | None = None
        self._is_still = False
        self._kept_between: tuple[str, str] | None = None

    def add(
        self,
        kind: Literal["text", "branch", "figure"],
        expressions: Sequence[tuple[str, Place]],
        format: str = "",
    ) -> PlannedCell:
        names, definitions = self._python.names, self._python.definitions
        named = {name: at for text, at in reversed(expressions) for name in _names_in(text, at)}
        needs = sorted(filter(names.is_definition, named))
        suppliers = {
            name: files
            for name, at in sorted(named.items())
            if kind != "figure" and (files := names.files_with(name, at))
        }
        guarding = self.cells[self._guard[0]].sources if self._guard else frozenset()
        sources = self._python.dependencies.sources(needs) | guarding
        at_rest = sorted(sources & self.scrolls.keys()) if self._is_still else []
        sources -= set(at_rest)
        spec = Cell(
            kind=kind,
            expressions=[text for text, _ in expressions],
            format=format,
            needs=needs,
            variables={name: files[0] for name, files in suppliers.items()},
            guard=self._guard,
            pinned_to=self._pinned_to if STEP in sources else None,
            kept_between=self._kept_between if STEP in sources else None,
            at_rest=at_rest,
        )
        cell = PlannedCell(
            index=len(self.cells),
            spec=spec,
            places=[at for _, at in expressions],
            sources=sources - {STEP} if self._pinned_to else sources,
            suppliers=suppliers,
            is_timed=any(isinstance(definitions.get(name), Timing) for name in sources),
        )
        self.plan["cells"].append(spec)
        self.cells.append(cell)
        return cell

    @contextmanager
    def inside(self, branch: PlannedCell, arm: int) -> Iterator[None]:
        """Cells added here are worked out only while this arm is taken."""
        outer, self._guard = self._guard, (branch.index, arm)
        yield
        self._guard = outer

    @contextmanager
    def pinned(self, stop: str | None, *, is_still: bool = False) -> Iterator[None]:
        """Cells added here always show their state at this stop. A still's ignore scrolling too."""
        self._pinned_to, self._is_still = stop, is_still
        yield
        self._pinned_to, self._is_still = None, False

    @contextmanager
    def between(self, first: str, last: str) -> Iterator[None]:
        """Cells added here follow the reader through these stops, and no others."""
        self._kept_between = (first, last)
        yield
        self._kept_between = None

    @property
    def inputs(self) -> set[str]:
        """The names of all that can change a cell, or that has a widget."""
        return self.widgets.union(*(cell.sources for cell in self.cells))

    def check_clocks(self) -> None:
        """Once the page is planned. A reader must be able to stop whatever moves by itself."""
        for name in sorted({name for cell in self.cells for name in cell.sources} - self.widgets):
            if isinstance(clock := self._python.definitions.get(name), Clock) and clock.autoplay:
                advice = f"add it to a figure's controls, or write ':: input {name}'"
                raise place_of(clock).error(f"'{name}' cannot run without its buttons; {advice}")

    def follows_step(self, name: str) -> bool:
        return STEP in self._sources_of(name)

    def follows_scroll(self, name: str) -> bool:
        return not self._sources_of(name).isdisjoint(self.scrolls)

    def _sources_of(self, name: str) -> frozenset[str]:
        python = self._python
        return python.dependencies.sources([name] if name in python.definitions else [])


def _scrolls(python: SitePython, steps: list[str]) -> dict[str, str]:
    scrolls = {name: each for name, each in python.definitions.items() if isinstance(each, Scroll)}
    for scroll in scrolls.values():
        if (step := scroll.step) not in steps:
            raise place_of(scroll).error(f"unknown step '{step}'{suggestion(step, steps)}")
    for job in (each for each in python.definitions.values() if isinstance(each, Job)):
        for name in sorted(python.dependencies.sources(job.needs) & scrolls.keys()):
            raise place_of(job).error(f"every scroll would restart this job, as it needs '{name}'")
    return {name: scroll.step for name, scroll in scrolls.items()}


def _names_in(expression: str, place: Place) -> list[str]:
    try:
        return _free_names(expression)
    except (SyntaxError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it is nested too deeply"
        raise place.error(f"bad expression '{expression[:80]}': {cause}") from None


@lru_cache(maxsize=8192)
def _free_names(expression: str) -> list[str]:
    tables = [symtable.symtable(f"({expression}\n)", "<expression>", "eval")]
    for table in tables:
        tables += table.get_children()
    symbols = (symbol for table in tables for symbol in table.get_symbols())
    return [each.get_name() for each in symbols if each.is_global() and not each.is_assigned()]

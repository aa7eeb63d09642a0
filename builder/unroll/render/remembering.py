"""Work out each figure and number once for each state of what it rests on.

The graph holds only a value's latest result, but a build comes back to a stop again and again, and
`serve` goes through them all at every save.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from unroll.live.cells import Cells
from unroll.live.definitions import Step
from unroll.live.graph import Graph
from unroll.live.inputs import Scroll
from unroll.live.plan import Plan
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython

Made = TypeVar("Made")

_MOST_LETTERS = 50_000_000


class _Memory(dict[Hashable, Any]):
    letters = 0

    def keep(self, key: Hashable, made: object) -> None:
        if self.letters > _MOST_LETTERS:
            self.clear()
            self.letters = 0
        self[key] = made
        self.letters += len(str(made))


# Each lasts as long as its graph, which an edit to Python replaces.
_memories: WeakKeyDictionary[Graph, _Memory] = WeakKeyDictionary()


class RememberingCells(Cells):
    def __init__(self, plan: Plan, python: SitePython) -> None:
        self._dependencies = python.dependencies
        self._known = _memories.setdefault(python.graph, _Memory())
        self._steps: dict[str | None, Step] = {}
        super().__init__(plan, python.graph)

    def go_to(self, stop: str | None) -> None:
        if stop in self._steps:
            self.graph.set(STEP, self._steps[stop])
        else:
            super().go_to(stop)
            self._steps[stop] = self.graph.get(STEP)

    def draw(self, figure: str) -> str:
        draw = super().draw
        return self._once(figure, [figure], lambda: draw(figure))

    def _evaluate(self, index: int) -> str | int:
        cell, evaluate = self._plan["cells"][index], super()._evaluate
        if cell["kind"] == "figure":
            return evaluate(index)
        self.unrounded.pop(index, None)
        written = (cell["kind"], cell["format"], *cell["expressions"], *cell["variables"].items())
        shown, self.unrounded[index] = self._once(
            written, cell["needs"], lambda: (evaluate(index), self.unrounded.get(index))
        )
        return shown

    def _once(self, what: Hashable, needs: Iterable[str], work: Callable[[], Made]) -> Made:
        key = (what, *map(self._state_of, sorted(self._dependencies.sources(needs))))
        if key not in self._known:
            self._known.keep(key, work())
        made: Made = self._known[key]
        return made

    def _state_of(self, source: str) -> Any:
        """The reader's place comes back to where it was, so there the value itself counts."""
        is_place = source == STEP or isinstance(self.graph.definitions[source], Scroll)
        return self.graph.get(source) if is_place else self.graph.last_change(source)

"""Work out what each place on the page shows. The build and the browser both use this."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from types import CodeType

import numpy as np

from unroll.live.definitions import Step, Timing
from unroll.live.formatting import formatted
from unroll.live.graph import Graph
from unroll.live.language import say
from unroll.live.marks import Mark, Shape, svg
from unroll.live.modules import load
from unroll.live.plan import Cell, Plan, step_and_beat, steps_among, stop_name

NO_ARM = -1


@cache
def _compiled(expression: str) -> CodeType:
    return compile(f"({expression}\n)", "<expression>", "eval")


def _as_text(result: object, written_as: str) -> str:
    if isinstance(result, Mark):
        raise TypeError("a figure is not text; show it with ':: figure NAME'")
    return formatted(result, written_as)


def as_mark(drawn: object) -> Mark:
    if not isinstance(drawn, Mark | str):
        hint = "; put it in marks.plot()" if isinstance(drawn, Shape) else ""
        hint = "; is a 'return' missing?" if drawn is None else hint
        raise TypeError(f"a figure must return a mark or SVG, not {type(drawn).__name__}{hint}")
    return svg(drawn) if isinstance(drawn, str) else drawn


class Cells:
    def __init__(self, plan: Plan, graph: Graph) -> None:
        self._plan = plan
        self.graph = graph
        self.unrounded: dict[int, float | None] = {}
        """For each live number that has been shown, its float before it was formatted."""
        self.go_to(None)

    def go_to(self, stop: str | None) -> None:
        stops = self._plan["steps"]
        passed = steps_among(stops[: 0 if stop is None else stops.index(stop) + 1])
        name, beat = (None, 0) if stop is None else step_and_beat(stop)
        self.graph.set("step", Step(name, tuple(passed), beat))

    def show(self, index: int) -> str | int | None:
        """Text, a figure's HTML or a branch's arm. None inside an arm that is not taken."""
        cell = self._plan["cells"][index]
        if cell["guard"] and self.show(cell["guard"][0]) != cell["guard"][1]:
            return None
        stop = self.stop_for(cell)
        if stop is None and not cell["at_rest"]:
            return self._evaluate(index)
        with self.at(stop, cell["at_rest"]):
            return self._evaluate(index)

    def stop_for(self, cell: Cell) -> str | None:
        """The stop that it takes for the reader's, if not their own."""
        if not cell["kept_between"]:
            return cell["pinned_to"]
        (first, last), step = cell["kept_between"], self.graph.get("step")
        place = self._plan["steps"].index
        here = -1 if step.name is None else place(stop_name(step.name, step.beat))
        return first if here < place(first) else last if here > place(last) else None

    def draw(self, figure: str) -> str:
        return as_mark(self.graph.get(figure)).html

    @contextmanager
    def at(self, stop: str | None, at_rest: Sequence[str] = ()) -> Iterator[None]:
        """As if the reader were at this stop, if there is one, with these `Scroll`s at 1."""
        actual = {name: self.graph.get(name) for name in at_rest}
        for name in at_rest:
            self.graph.set(name, 1.0)
        if stop and step_and_beat(stop) != ((step := self.graph.get("step")).name, step.beat):
            actual["step"] = step
            self.go_to(stop)
        try:
            yield
        finally:
            for name, value in actual.items():
                self.graph.set(name, value)

    def _evaluate(self, index: int) -> str | int:
        cell = self._plan["cells"][index]
        if cell["kind"] == "figure":
            return self.draw(cell["needs"][0])
        if cell["kind"] == "text" and any(map(self._awaits_timing, cell["needs"])):
            return say("(still to be measured)")
        return self.graph.use(cell["needs"], partial(self._run_expressions, index))

    def _run_expressions(self, index: int, /, **names: object) -> str | int:
        cell = self._plan["cells"][index]
        names |= {name: vars(load(file))[name] for name, file in cell["variables"].items()}
        results = (eval(_compiled(expression), names) for expression in cell["expressions"])
        if cell["kind"] == "branch":
            return next((arm for arm, holds in enumerate(results) if holds), NO_ARM)
        result = next(results)
        self.unrounded[index] = float(result) if isinstance(result, float | np.floating) else None
        return _as_text(result, cell["format"])

    def _awaits_timing(self, name: str) -> bool:
        return isinstance(self.graph.definitions.get(name), Timing) and self.graph.get(name) is None

"""What a figure may come to draw, since prose can name a part that the defaults leave out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from unroll.live.cells import Cells
from unroll.live.checks import Example
from unroll.live.definitions import File, Job
from unroll.live.graph import Graph
from unroll.live.inputs import Input
from unroll.live.plan import Plan
from unroll.live.session import as_json
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython


def other_drawings(
    python: SitePython, plan: Plan, figure: str, stops: Sequence[str | None]
) -> Iterator[str]:
    """With each example's inputs, and with each control at its ends, as `check` would try."""
    definitions, sources = python.definitions, python.dependencies.sources([figure])
    graph = Graph(definitions, on_device=False)  # The page's own values stay as they are.
    cells = Cells(plan, graph)
    for name in python.dependencies.closure([figure]):
        if isinstance(definitions.get(name), File):
            graph.set(name, python.graph.get(name))
    for chosen in _settings(python, sources):
        for stop in stops if STEP in sources else stops[:1]:
            # A figure need not work for inputs that hide it. `check` reports the real faults.
            with suppress(Exception):
                cells.go_to(stop)
                _set(python, graph, sources, chosen)
                yield cells.draw(figure)


def _settings(python: SitePython, sources: frozenset[str]) -> Iterator[Mapping[str, Any]]:
    yield {}
    for name, definition in python.definitions.items():
        if isinstance(definition, Example) and sources & definition.inputs.keys():
            yield definition.inputs
        elif isinstance(definition, Input) and name in sources:
            yield from ({name: setting} for setting in definition.extremes())


def _set(
    python: SitePython, graph: Graph, sources: frozenset[str], chosen: Mapping[str, Any]
) -> None:
    for name, each in python.definitions.items():
        if isinstance(each, Input) and name in sources:
            graph.set(name, each.accept(as_json(chosen[name])) if name in chosen else each.default)
    for name in python.dependencies.order:
        if isinstance(job := python.definitions[name], Job) and name in sources:
            graph.restart(name)
            for _ in range(int(chosen.get(name, 0)) if job.start else job.steps):
                graph.advance(name)

"""Work out on the author's machine what each cell shows, and give any fault its line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from unroll.live.definitions import Job
from unroll.live.plan import Plan
from unroll.progress import working_at
from unroll.render.planner import PlannedCell
from unroll.render.remembering import RememberingCells
from unroll.render.staging.drawings import other_drawings
from unroll.source.location import without_embedded_locations
from unroll.source.python.blame import place_of, running
from unroll.source.python.dependencies import STEP
from unroll.source.python.importing import SitePython
from unroll.source.site import Site


class Shown(NamedTuple):
    content: str | int | None
    """Text, a figure's HTML or a branch's arm. None inside an arm that is not taken."""
    unrounded: float | None


Showings = dict[tuple[int, str | None], Shown]
"""By cell and, for one that follows the reader, by step."""


class Prerenderer:
    def __init__(self, site: Site, python: SitePython, plan: Plan) -> None:
        self._site, self._python, self._graph = site, python, python.graph
        self._cells, self._plan = RememberingCells(plan, python), plan
        self.step: str | None = None
        self.shown: Showings = {}
        """All that has been shown, for the browser's Python to be held to."""

    def show(self, cell: PlannedCell) -> Shown:
        written = " / ".join(cell.spec["expressions"])
        with working_at(cell.place), running(self._site, cell.place, f" (in '{written}')"):
            content = self._cells.show(cell.index)
            str(content).encode()  # Half a surrogate pair fails here, where its line is known.
        if isinstance(content, str) and "m-foreign" in content:  # It may hold a photograph.
            content = without_embedded_locations(content)
        shown = Shown(content, self._cells.unrounded.get(cell.index))
        self.shown[cell.index, self.step if STEP in cell.sources else None] = shown
        return shown

    def drawing(self, figure: str, stop: str | None) -> str:
        place = place_of(self._python.definitions[figure])
        with running(self._site, place, f" (in '{figure}')"), self._cells.at(stop):
            return self._cells.draw(figure)

    def other_drawings(self, figure: str, stops: Sequence[str | None]) -> Iterator[str]:
        drawings = other_drawings(self._python, self._plan, figure, stops)
        while True:
            with running(self._site, place_of(self._python.definitions[figure])):
                drawing = next(drawings, None)
            if drawing is None:
                return
            yield drawing

    def go_to(self, step: str | None) -> None:
        if step != self.step:
            self.step = step
            self._cells.go_to(step)

    def set_input(self, name: str, value: object) -> None:
        self._graph.set(name, value)

    def value_of(self, name: str) -> object:
        with running(self._site, place_of(self._python.definitions[name])):
            return self._graph.get(name)

    def run_job(self, name: str, steps: int) -> None:
        """From its start."""
        self._graph.restart(name)
        with running(self._site, place_of(self._python.definitions[name]), f" (in '{name}')"):
            for _ in range(steps):
                self._graph.advance(name)

    def finish_jobs(self) -> None:
        """Those that wait for no button."""
        for name in self._python.dependencies.order:
            if isinstance(job := self._python.definitions[name], Job) and job.start is None:
                with running(self._site, place_of(job), f" (in '{name}')"):
                    while not self._graph.run(name).done:
                        self._graph.advance(name)

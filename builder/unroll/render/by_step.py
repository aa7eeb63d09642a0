"""Work out ahead what only the reader's place can change, so that it never waits for Python."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from unroll.errors import BuildError
from unroll.render.chapters import RenderedChapter
from unroll.render.planner import PlannedCell
from unroll.render.prerenderer import Prerenderer


class Sight(NamedTuple):
    """The positions from which a figure can be seen. 0 is before the first step."""

    own: range
    nearby: Sequence[int] = ()
    """It may be on screen here too, though its author need not have thought of that."""


@dataclass
class ByStep:
    positions: int
    changes: dict[int, list[tuple[int, str | int | None]]] = field(default_factory=dict)
    """By cell, each position at which it changes and what it then shows, or which drawing."""
    drawings: list[str | int] = field(default_factory=list)
    """Each is HTML, or a cell of the page that holds it already."""

    def passes_over(self, cell: PlannedCell, position: int) -> bool:
        """Whether it is a figure that readers never see drawn anew at this position."""
        changes = self.changes.get(cell.index) if cell.spec["kind"] == "figure" else None
        return changes is not None and position not in dict(changes)


def sights(chapters: Sequence[RenderedChapter], footer: str) -> dict[int, Sight]:
    """By cell, for those that scroll with the page."""
    found: dict[int, Sight] = {}
    passed = 0
    for part in [*(part for chapter in chapters for part in chapter.parts), footer]:
        if isinstance(part, str):
            sight = Sight(range(passed, passed + 1), [passed - 1, passed + 1])
            found |= dict.fromkeys(_cells_in(part), sight)
            continue
        # A stage scrolls into view before its first step is reached.
        approach = [passed]
        for _, group in groupby(part, key=lambda step: step.shows):
            sharing = list(group)
            stops = sum(len(step.beats) for step in sharing)
            sight = Sight(range(passed + 1, passed + 1 + stops), approach)
            found |= dict.fromkeys(_cells_in(sharing[0].figures), sight)
            passed, approach = passed + stops, []
    return found


def _cells_in(html: str) -> Iterator[int]:
    return map(int, re.findall(r' data-cell="(\d+)"', html))


def by_step(
    wanted: Sequence[PlannedCell],
    cells: Sequence[PlannedCell],
    seen_from: dict[int, Sight],
    prerenderer: Prerenderer,
    steps: Sequence[str],
) -> ByStep:
    """Text is worked out for every position, and a figure for those from which it can be seen."""
    positions = [None, *steps]
    result, numbers = ByStep(len(positions)), dict[str, int]()
    holders: dict[object, int] = {}
    stills: dict[tuple[str, str | None], object] = {}
    for (index, step), shown in prerenderer.shown.items():
        if (cell := cells[index]).spec["kind"] == "figure" and not cell.spec["guard"]:
            holders.setdefault(shown.content, index)
            stills[cell.expression, cell.spec["pinned_to"] or step] = shown.content

    def drawing(cell: PlannedCell, step: str | None) -> int:
        known = None if cell.spec["guard"] else stills.get((cell.expression, step))
        html = str(known or prerenderer.show(cell).content or "")
        if html not in numbers:
            numbers[html] = len(numbers)
            result.drawings.append(holders.get(html, html))
        return numbers[html]

    def note(cell: PlannedCell, position: int) -> None:
        is_figure = cell.spec["kind"] == "figure"
        shown = drawing(cell, positions[position]) if is_figure else prerenderer.show(cell).content
        changes = result.changes.setdefault(cell.index, [])
        if not changes or changes[-1][1] != shown:
            changes.append((position, shown))

    everywhere = Sight(range(len(positions)))
    for position, step in enumerate(positions):
        prerenderer.go_to(step)
        for cell in wanted:
            is_figure = cell.spec["kind"] == "figure"
            sight = seen_from.get(cell.index, everywhere) if is_figure else everywhere
            if position in sight.own:
                note(cell, position)
            elif position in sight.nearby:
                with suppress(BuildError):
                    note(cell, position)
    return result

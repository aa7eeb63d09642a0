"""A network as rows of neurons, read from the top down. One unit is one hidden neuron."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from digitnet import Array
from unroll import Mark, marks

WIDTH = 25
STRIP = 0.7  # The height of the row of pixels.
EDGES_EACH = 3


def across(count: int) -> NDArray[np.float64]:
    """The centres of this many things, spread over the width."""
    return (np.arange(count, dtype=np.float64) + 0.5) * WIDTH / count


@dataclass(frozen=True)
class Row:
    size: int
    y: float

    @property
    def x(self) -> NDArray[np.float64]:
        return across(self.size)

    @property
    def radius(self) -> float:
        return 0.72 if self.size <= 10 else 0.42

    @property
    def centres(self) -> NDArray[np.float64]:
        return np.column_stack([self.x, np.full(self.size, self.y)])


def rows(sizes: list[int], top: float, bottom: float) -> list[Row]:
    """Evenly spaced, with room under the last for its numbers."""
    heights = np.linspace(top + STRIP / 2, bottom - 2.4, len(sizes))
    return [Row(size, y) for size, y in zip(sizes, heights.tolist(), strict=True)]


def strip(picture: Mark, row: Row) -> marks.Shape:
    return marks.place(picture, 0, row.y - STRIP / 2, WIDTH, STRIP)


def signal(
    loads: Array,
    source: Row,
    target: Row,
    name: str,
    *,
    arrived: bool = True,
    spent: bool = False,
    each: int = EDGES_EACH,
    width: float = 2,
) -> list[marks.Shape]:
    """The edges that carry most into each target, with a pulse at the tip of each.

    Until it has arrived, an edge has no length. It waits under its source, and grows from there.
    """
    live = np.flatnonzero(loads.any(axis=1))
    heaviest = live[np.argsort(-np.abs(loads[live]), axis=0, kind="stable")[:each]]
    ranks, targets = np.nonzero(np.take_along_axis(loads, heaviest, axis=0))
    sources = heaviest[ranks, targets]
    tails, carried = source.centres[sources], loads[sources, targets]
    tips = target.centres[targets] if arrived else tails
    opacity = 0.3 if spent else 1
    edges = marks.links(
        tails,
        tips,
        carried,
        curve="down",
        dashed="negative",
        width=width,
        opacity=opacity,
        key=name,
    )
    if spent:
        return [edges]
    return [edges, marks.links(tips, tips, carried, width=8, key=f"{name}, pulses")]


def digit_row(
    row: Row, amounts: ArrayLike, notes: list[str], chosen: int | None, opacity: float = 1
) -> marks.Shape:
    """The ten outputs, each above a note."""
    digits = range(row.size)
    tones = ["accent" if digit == chosen else "muted" for digit in digits]
    return marks.part(
        "outputs",
        marks.nodes(
            row.x, row.y, amounts, radius=row.radius, text=digits, highlight=chosen, opacity=opacity
        ),
        marks.label(row.x, row.y + row.radius + 0.1, notes, side="below", tone=tones),
    )


def share_note(share: float) -> str:
    """At most four characters, which is all that fit under a neuron on a phone."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def caption(row: Row, words: str) -> marks.Shape:
    return marks.label(0, row.y - row.radius, words, side="above-right", boxed=True)

"""How many values fall in each of a row of bins."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unroll.live.marks.base import Mark
from unroll.live.marks.channels import Channels, Options, is_one
from unroll.live.marks.data import Column, Data, Floats, read, texts
from unroll.live.marks.drawing.frame import Frame, Piece, Shape, Shapes
from unroll.live.marks.plot import plot
from unroll.live.marks.scales import round_numbers
from unroll.live.marks.scales.axis import Axis, axis_from
from unroll.live.marks.scales.date_ticks import calendar_edges
from unroll.live.marks.scales.scale import Scale
from unroll.live.marks.shapes.bar import filled, tiles
from unroll.live.marks.shapes.stacking import stacked

MOST_BINS = 2000


@dataclass(frozen=True)
class Histogram(Mark):
    as_shape: Shape = field(compare=False, repr=False)
    """So that it may also stand in a plot."""


def histogram(
    values: Data,
    *shapes: Shapes,
    bins: int | Data | None = None,
    color: Data | None = None,
    tone: Data | None = None,
    label: str | None = None,
    opacity: float = 1,
    x: Axis | str | None = None,
    y: Axis | str | None = None,
    aspect: float | None = None,
) -> Histogram:
    """A whole chart, which may also stand in a `plot`. Groups in `color` stack.

    `bins` is their edges, or about how many to have. A bin holds its lower edge; the last, both.
    """
    groups = None if color is None or is_one(color) else texts(color, "color")
    given = Channels("a histogram", {}, values=read(values, "a histogram's values"), group=groups)
    column, axis = given["values"], axis_from(x)
    if column.kind == "category":
        raise TypeError(column.doubt or "a histogram counts numbers or dates; for text, use bars")
    edges = _edges(column, bins, axis)
    kinds, bins_in, count = _counted(column.values, given.parts, edges)
    low, high = (Column(column.kind, edges[bins_in + side]) for side in (0, 1))
    ranges = _names(Column(column.kind, edges), column, axis)
    names = [ranges[at] for at in bins_in.tolist()]
    options: Options = {"color": None if groups else color, "label": label, "tip": names}
    grouping = {"group": texts(kinds, "color")} if groups else {}
    data = filled("a histogram", options, tone, opacity, x=low, **grouping)
    bottom, top = stacked(bins_in.tolist(), count, np.arange(len(count)))

    def draw(frame: Frame) -> Iterator[Piece]:
        pairs = zip((frame.x, frame.y) * 2, (low, top, high, bottom), strict=True)
        sides = [scale.fraction(each, to_floor=True) for scale, each in pairs]
        ids = [f"{name} {part or ''}" for name, part in zip(names, data.parts, strict=True)]
        return tiles(frame, data, sides, [(frame.y.heading, frame.y, count)], ids)

    shape = Shape(draw, [data], x=[Column(column.kind, edges)], y=[bottom, top], fills="x")
    return Histogram(plot(shape, *shapes, x=x, y=y, aspect=aspect).html, shape)


def _names(edges: Column, values: Column, axis: Axis) -> list[str]:
    """Each bin's range, or the one whole number that it holds."""
    scale = Scale(edges.kind, 0, 1)
    scale.format = axis.format
    if (
        (np.diff(edges.values) == 1).all()
        and edges.values[0] % 1
        and not (values.values % 1 > 0).any()
    ):
        return scale.words(Column("number", np.ceil(edges.values[:-1])))
    return [f"{low} – {high}" for low, high in pairwise(scale.words(edges))]


def _counted(
    values: Floats, groups: list[str | None], edges: Floats
) -> tuple[list[str | None], NDArray[np.intp], Column]:
    """The group, the bin and the count of each column. Only the first group has its empty ones."""
    rank = {group: at for at, group in enumerate(dict.fromkeys(groups) or [None])}
    inside, each = (values >= edges[0]) & (values <= edges[-1]), len(edges) - 1
    bins = np.minimum(np.searchsorted(edges, values[inside], side="right"), each) - 1
    cells = np.array([rank[group] for group in groups], dtype=np.intp)[inside] * each + bins
    counts = np.bincount(cells.astype(np.intp), minlength=each)
    kept = ((counts > 0) | (np.arange(len(counts)) < each)).nonzero()[0]
    names = list(rank)
    return (
        [names[at] for at in (kept // each).tolist()],
        kept % each,
        Column("number", counts[kept].astype(float)),
    )


def _edges(column: Column, bins: Any, axis: Axis) -> Floats:
    if bins is not None and np.ndim(bins):
        # Or a value of 0.3 would fall short of the edge at 3 × 0.1.
        edges = np.array([float(f"{edge:.14g}") for edge in read(bins, "bins").values.tolist()])
        if not 2 <= len(edges) <= MOST_BINS + 1 or not (np.diff(edges) > 0).all():
            raise ValueError(f"bins must be 2 to {MOST_BINS + 1:,} edges, in rising order")
        widths = np.diff(np.log(np.maximum(edges, 1e-300)) if axis.log else edges)
        if widths.max() > 1.15 * widths.min():  # Months are near enough.
            raise ValueError(
                "bins must be equally wide, or a wide one looks like more than it holds; for "
                "unequal ones, draw their densities with marks.rect"
            )
        return edges
    if bins is not None and (isinstance(bins, str) or not 1 <= bins <= MOST_BINS):
        raise ValueError(f"a histogram can have 1 to {MOST_BINS:,} bins, not {bins!r}")
    values = column.values[
        np.isfinite(column.values) & (column.values > (0 if axis.log else -np.inf))
    ]
    ends = [
        read(end, "an axis's end").values[0] for end in (axis.low, axis.high) if end is not None
    ]
    reach = (
        ends if len(ends) == 2 else [*ends, *((values.min(), values.max()) if len(values) else [1])]
    )
    low, high = float(min(reach)), float(max(reach))
    count = int(bins or min(max(2 * len(values) ** (1 / 3), 5), 40))
    if column.kind == "date":
        return np.array(calendar_edges(low, high, count))
    if axis.log:
        return 10 ** _round_edges(math.log10(low), math.log10(high), count, is_whole=False)
    return _round_edges(low, high, count, is_whole=len(ends) < 2 and not (values % 1).any())


def _round_edges(low: float, high: float, count: int, *, is_whole: bool) -> Floats:
    span = high - low if high - low > 1e-12 * abs(high) else abs(high) or 1
    step = max(next(round_numbers.round_steps(span, 1.5 * count)), is_whole)
    if is_whole and step == 1:  # Each whole number gets a bin of its own, with it in the middle.
        return np.arange(math.floor(low) - 0.5, math.ceil(high) + 1)
    edges = round_numbers.multiples(low - 2 * step, high + 2 * step, step)
    first = max(at for at, edge in enumerate(edges) if edge <= low)
    # Whole numbers would otherwise give the last bin one value more than the others.
    last = min(
        at for at, edge in enumerate(edges) if edge > high or (edge == high and not is_whole)
    )
    return np.array(edges[first : max(last, first + 1) + 1])

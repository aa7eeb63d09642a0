"""How many values fall in each of a row of bins."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from unroll.live.marks.base import Mark
from unroll.live.marks.channels import Channels, Options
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
    given = Channels("a histogram", {"color": color}, values=read(values, "a histogram's values"))
    column, axis = given["values"], axis_from(x)
    if column.kind == "category" or given.varies("paint", "amount"):
        raise TypeError("a histogram counts numbers or dates, and its color= names their groups")
    edges = _edges(column, bins, axis)
    groups = list(dict.fromkeys(given.parts)) or [None]
    members = np.array([groups.index(each) for each in given.parts] if len(groups) > 1 else 0)
    counts = [
        _counted(np.where(members == at, column.values, np.nan), edges) for at in range(len(groups))
    ]
    count = Column("number", np.concatenate(counts).astype(float))
    low, high = (
        Column(column.kind, np.tile(each, len(groups))) for each in (edges[:-1], edges[1:])
    )
    names = _names(Column(column.kind, edges), column, axis) * len(groups)
    options: Options = {"color": color, "label": label, "tip": names}
    if "group" in given:
        options["color"] = texts(np.repeat(np.array(groups, object), len(edges) - 1), "color").names
    data = filled("a histogram", options, tone, opacity, x=low)
    bottom, top = stacked(low, count, np.arange(len(count)))

    def draw(frame: Frame) -> Iterator[Piece]:
        pairs = zip((frame.x, frame.y) * 2, (low, top, high, bottom), strict=True)
        sides = [scale.fraction(each, to_floor=True) for scale, each in pairs]
        ids = [f"{name} {part or ''}" for name, part in zip(names, data.parts, strict=True)]
        return tiles(frame, data, sides, [(frame.y.title, frame.y, count)], ids)

    shape = Shape(draw, [data], x=[low, high], y=[bottom, top], fills="x")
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


def _counted(values: Floats, edges: Floats) -> Any:
    inside = values[(values >= edges[0]) & (values <= edges[-1])]
    bins = np.minimum(np.searchsorted(edges, inside, side="right"), len(edges) - 1) - 1
    return np.bincount(bins.astype(np.intp), minlength=len(edges) - 1)


def _edges(column: Column, bins: Any, axis: Axis) -> Floats:
    if bins is not None and np.ndim(bins):
        edges = read(bins, "bins").values
        if not 2 <= len(edges) <= MOST_BINS + 1 or not (np.diff(edges) > 0).all():
            raise ValueError(f"bins must be 2 to {MOST_BINS + 1:,} edges, in rising order")
        widths = np.diff(np.log(np.maximum(edges, 1e-300)) if axis.log else edges)
        if widths.max() > 1.15 * widths.min():  # Months are near enough.
            raise ValueError(
                "bins must be equally wide, or a wide one looks like more than it holds; for "
                "unequal ones, draw their densities with marks.rect"
            )
        return edges
    if bins is not None and not 1 <= bins <= MOST_BINS:
        raise ValueError(f"a histogram can have 1 to {MOST_BINS:,} bins, not {bins}")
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
    return _round_edges(low, high, count, is_whole=not (values % 1).any())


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

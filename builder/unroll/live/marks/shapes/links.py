"""Lines between points: plain, weighted, curved or with a head."""

from collections.abc import Iterator
from typing import Any, Literal, Unpack

import numpy as np

from unroll.live.marks.base import one_of
from unroll.live.marks.channels import Channels, Options, amounts, toned
from unroll.live.marks.data import Column, Data, Floats, as_array, read
from unroll.live.marks.drawing import commands, paint
from unroll.live.marks.drawing.frame import WIDTH, Frame, Piece, Shape
from unroll.live.marks.drawing.readout import Field, readout
from unroll.live.marks.scales.scale import Scale

Direction = Literal["across", "down"]
DIRECTIONS = ("across", "down")

# Round ends on the dashes of hundreds of links take over half as long again to paint.
_DASHES = ";stroke-dasharray:4 4;stroke-linecap:butt"
_STRENGTHS = 4  # Weights are drawn in a few strengths, so that hundreds make a few elements.
_HEAD = 16


def links(
    starts: Data,
    ends: Data,
    weights: Data | None = None,
    *,
    limit: float | None = None,
    curve: Direction | None = None,
    head: bool = False,
    tone: Data | None = None,
    width: Data = 2,
    opacity: Data = 1,
    dashed: bool | Literal["negative"] = False,
    **options: Unpack[Options],
) -> Shape:
    """Lines between two lists of `(x, y)`. One point serves for a whole list.

    `weights` make them thinner and fainter than `width` and `opacity`, which a weight of `limit`
    gets, and green or magenta by their sign. A `curve` leaves and arrives in that direction.
    """
    (x, y), (x2, y2) = _points(starts, "starts"), _points(ends, "ends")
    data = Channels(
        "links",
        options,
        x=x,
        y=y,
        x2=x2,
        y2=y2,
        weight=None if weights is None else amounts(weights, "weights"),
        paint=toned(tone, options),
        width=amounts(width, "width"),
        opacity=amounts(opacity, "opacity"),
    )
    if curve:
        one_of(curve, DIRECTIONS, "curve")

    def draw(frame: Frame) -> Iterator[Piece]:
        across = [frame.x.fraction(data[name]) for name in ("x", "x2")]
        down = [frame.y.fraction(data[name]) for name in ("y", "y2")]
        tail, tip = (a * WIDTH + 1j * (d * frame.height) for a, d in zip(across, down, strict=True))
        outlines = _commands(tail, tip, curve, bool(head))
        fields: list[Field] = []
        if "weight" in data:
            fields = [("", Scale("number", 0, 1), data["weight"])]
            yield "lines", _weighted(frame, data, outlines, limit, dashed)
        else:
            colors = data.colors(frame.colors, "var(--ink)")
            yield "lines", paint.stroked(outlines, colors, data, bool(dashed))
        middles = (across[0] + across[1]) / 2, (down[0] + down[1]) / 2
        yield from readout(frame, data, middles, also=fields, is_data=False)

    return Shape(draw, [data], x=[x, x2], y=[y, y2])


def segments(
    starts: Data,
    ends: Data,
    *,
    tone: Data | None = None,
    width: Data = 1,
    opacity: Data = 1,
    **options: Unpack[Options],
) -> Shape:
    """Many thin, straight links."""
    return links(starts, ends, tone=tone, width=width, opacity=opacity, **options)


def arrow(
    start: Data, end: Data, *, tone: Data = "muted", width: Data = 1.5, **options: Unpack[Options]
) -> Shape:
    """A link with a head."""
    return links(start, end, head=True, tone=tone, width=width, **options)


def _points(points: Any, what: str) -> tuple[Column, Column]:
    table = as_array(points, what)
    if table.size % 2 or (table.ndim > 1 and table.shape[-1] != 2):
        raise ValueError(f"{what} must be points (x, y), not an array of shape {table.shape}")
    x, y = table if table.shape == (2,) else table.reshape(-1, 2).T
    return read(x, f"the x of {what}"), read(y, f"the y of {what}")


def _commands(tail: Any, tip: Any, curve: str | None, head: bool) -> list[str]:
    """The points are complex numbers."""
    pattern, points, way = "M%.1f %.1fL%.1f %.1f", [tail, tip], tip - tail
    if curve:
        way = way.real if curve == "across" else 1j * way.imag
        pattern = "M%.1f %.1fC%.1f %.1f %.1f %.1f %.1f %.1f"
        points = [tail, tail + way / 2, tip - way / 2, tip]
    if head:
        back = -way * np.minimum(0.5, _HEAD / np.maximum(abs(way), 1e-9))
        pattern += "L%.1f %.1f" * 3
        points += [tip + back * (0.9 + 0.5j), tip, tip + back * (0.9 - 0.5j)]
    return commands.filled_in(
        pattern, *(part for each in points for part in (each.real, each.imag))
    )


def _weighted(
    frame: Frame, data: Channels, outlines: list[str], limit: float | None, dashed: object
) -> str:
    weights: Floats = np.nan_to_num(data["weight"].values)
    # Dividing first makes the heaviest exactly 1, so that rounding cannot lift it a level.
    shares = np.minimum(abs(weights) / (limit or abs(weights).max(initial=0) or 1), 1)
    levels = (np.sign(weights) * np.ceil(shares * _STRENGTHS)).astype(int).tolist()
    rows = list(
        zip(
            levels,
            data.colors(frame.colors, ""),
            data.floats("width"),
            data.floats("opacity"),
            strict=True,
        )
    )

    def look(level: int, color: str, width: float, opacity: float) -> str:
        share, sign = abs(level) / _STRENGTHS, "var(--negative)" if level < 0 else "var(--positive)"
        is_dashed = level < 0 if dashed == "negative" else bool(dashed)
        css = paint.style(
            color or sign, width * (0.1 + 0.9 * share), "none", opacity * (0.1 + 0.8 * share)
        )
        return css + _DASHES * is_dashed

    looks = {row: look(*row) for row in sorted(set(rows), key=lambda row: (abs(row[0]), row))}
    outlines = [outline if level else "" for outline, level in zip(outlines, levels, strict=True)]
    if data.varies("key", "label", "group"):
        return paint.paths(outlines, [looks[row] for row in rows], data)
    alike: dict[tuple[int, str, float, float], list[str]] = {row: [] for row in looks if row[0]}
    for row, outline in zip(rows, outlines, strict=True):
        alike.get(row, []).append(outline)
    part = data.parts[0] if data.count else None
    elements = (
        paint.path("".join(own), looks[row], data_id=row[0], data_part=part)
        for row, own in alike.items()
    )
    return paint.grouped("".join(elements), data)

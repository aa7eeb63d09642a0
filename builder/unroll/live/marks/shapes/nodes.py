"""Circles that are filled by their values, as the neurons of a network are."""

from collections.abc import Iterator
from typing import Unpack

import numpy as np

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.base import element
from unroll.live.marks.channels import Channels, Options, amounts, toned
from unroll.live.marks.data import Data, Floats, far_side, read, wordings
from unroll.live.marks.drawing import commands, paint
from unroll.live.marks.drawing.frame import WIDTH, Frame, Piece, Shape
from unroll.live.marks.drawing.readout import readout
from unroll.live.marks.scales.scale import Scale

_LARGEST = 36
_DARKEST_UNDER_TEXT, _DARKEST_BLUE = 0.42, 0.7  # So that what is written on them can be read.


def nodes(
    x: Data,
    y: Data,
    values: Data = 0,
    *,
    limit: float | None = None,
    radius: Data | None = None,
    text: Data | None = None,
    highlight: int | None = None,
    tone: Data | None = None,
    opacity: float = 1,
    **options: Unpack[Options],
) -> Shape:
    """Darker as a value nears `limit`, and blue with a minus sign below zero.

    `radius` is in the units of x; by default they are as large as fits. `text` is written in each,
    and the node at `highlight` has the accent colour.
    """
    centres, highlight = read(x, "x"), from_numpy(highlight)
    data = Channels(
        "nodes",
        options,
        x=centres,
        y=read(y, "y"),
        value=amounts(values, "values"),
        edge=None if radius is None else far_side(centres, radius, "radius"),
        text=None if text is None else wordings(text, "text"),
        paint=toned(tone, options),
    )

    def draw(frame: Frame) -> Iterator[Piece]:
        across, down = frame.x.fraction(data["x"]), frame.y.fraction(data["y"])
        lefts, tops = across * WIDTH, down * frame.height
        radii = (
            abs(frame.x.fraction(data["edge"]) * WIDTH - lefts)
            if "edge" in data
            else _fitting(lefts, tops)
        )
        rims = commands.discs(lefts, tops, radii)
        yield (
            "lines",
            paint.path("".join(rims), paint.style("none", 0, "var(--card)", 1), data_part=data.key),
        )
        yield (
            "lines",
            paint.paths(
                rims,
                _fills(frame, data, limit, highlight, opacity),
                data,
                list(map(str, range(data.count))),
            ),
        )
        if "text" in data:
            yield "html", _texts(data, frame.shows(across, down), across, down, highlight)
        else:
            below = data["value"].values < 0
            bars = (lefts - 0.45 * radii)[below], tops[below], 0.9 * radii[below]
            signs = "".join(commands.filled_in("M%.1f %.1fh%.1f", *bars))
            yield (
                "lines",
                paint.path(
                    signs, paint.style("var(--ink)", 1.5, "none", opacity), data_part=data.key
                ),
            )
        for row in data.picked_rows():
            ring = commands.discs(lefts[[row]], tops[[row]], radii[[row]] * 1.15 + 4)[0]
            yield "lines", f'<path class="m-picked" d="{ring}"></path>'
        shown = [("", Scale("number", 0, 1), data["value"])] if data.varies("value") else []
        yield from readout(frame, data, (across, down), also=shown, is_data=False)

    return Shape(draw, [data], x=[data["x"]], y=[data["y"]], is_scatter=True)


def _fitting(lefts: Floats, tops: Floats) -> Floats:
    """Of the pairs that are next to one another when sorted either way, the nearest decides."""
    points = lefts + 1j * tops
    gaps = np.concatenate([abs(np.diff(np.sort(each))) for each in (points, tops + 1j * lefts)])
    return np.full(len(lefts), min(0.4 * gaps[gaps > 0].min(initial=np.inf), _LARGEST))


def _fills(
    frame: Frame, data: Channels, limit: float | None, highlight: int | None, opacity: float
) -> list[str]:
    values = data["value"].values
    sizes = abs(np.nan_to_num(values))
    shares = np.minimum(sizes / (limit or sizes.max(initial=0) or 1), 1)
    # The least that is not zero must still be told from zero.
    strengths = np.where(sizes > 0, 0.12 + 0.88 * shares, 0)
    if not (data.varies("value") or sizes.any()) and any(data.colors(frame.colors, "")):
        strengths += 1
    strengths *= _DARKEST_UNDER_TEXT if "text" in data else np.where(values < 0, _DARKEST_BLUE, 1)
    rim = f";stroke:var(--muted);stroke-width:1px;stroke-opacity:{opacity:.2f}"
    rows = zip(values.tolist(), strengths.tolist(), data.colors(frame.colors, ""), strict=True)
    fills = [
        f"fill:{color or ('var(--below)' if value < 0 else 'var(--ink)')};"
        f"fill-opacity:{strength * opacity:.2f}{rim}{';stroke-dasharray:2 3' * (value != value)}"
        for value, strength, color in rows
    ]
    if highlight is not None and 0 <= highlight < data.count:
        fills[highlight] = f"fill:var(--accent);fill-opacity:{opacity:.2f}{rim}"
    return fills


def _texts(
    data: Channels, rows: list[int], across: Floats, down: Floats, highlight: int | None
) -> str:
    names = data.names("text")
    return "".join(
        element(
            "b",
            f"m-label m-on m-inside t-{'paper' if row == highlight else 'ink'}",
            names[row],
            data_part=data.key,
            style=f"left:{across[row]:.2%};top:{down[row]:.2%}",
        ).html
        for row in rows
        if names[row]
    )

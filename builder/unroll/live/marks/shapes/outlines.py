"""Shapes with an outline in a `tone`, and a `fill`. Arrays give many at once."""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

import numpy as np

from unroll.live.marks.base import escape
from unroll.live.marks.channels import Channels, Options, amounts, tones
from unroll.live.marks.data import Column, Data, Floats, far_side, read
from unroll.live.marks.drawing import commands, paint
from unroll.live.marks.drawing.frame import WIDTH, Frame, Piece, Shape
from unroll.live.marks.drawing.readout import position, readout
from unroll.live.marks.shapes.curves import Rows, each_series, series_in

_CORNER = 12


def box(
    x: Data,
    y: Data,
    width: Data,
    height: Data,
    *,
    tone: Data | None = "ink",
    fill: Data | None = None,
    line_width: Data = 1.5,
    opacity: Data = 1,
    dashed: bool = False,
    rounded: bool = False,
    **options: Unpack[Options],
) -> Shape:
    """A rectangle from `(x, y)` to `(x + width, y + height)`."""
    left, top = read(x, "x"), read(y, "y")
    far = {"x2": far_side(left, width, "width"), "y2": far_side(top, height, "height")}
    data = _channels("a box", options, tone, fill, line_width, opacity, x=left, y=top, **far)

    def draw(frame: Frame) -> Iterator[Piece]:
        sides = sides_of(frame, data)
        lengths = frame.in_units(sides)
        outlines = _rounded(*lengths) if rounded else commands.rectangles(*lengths)
        yield "lines", paint.paths(outlines, _styles(frame, data, dashed), data)
        yield from readout(frame, data, sides, position(frame, data["x"], data["y"]), is_data=False)

    return Shape(draw, [data], x=[left, far["x2"]], y=[top, far["y2"]])


def circle(
    x: Data,
    y: Data,
    radius: Data,
    *,
    tone: Data | None = "ink",
    fill: Data | None = None,
    line_width: Data = 1.5,
    opacity: Data = 1,
    dashed: bool = False,
    **options: Unpack[Options],
) -> Shape:
    """The radius is in the units of x."""
    centre = {"x": read(x, "x"), "y": read(y, "y")}
    edge = far_side(centre["x"], radius, "radius")
    data = _channels("a circle", options, tone, fill, line_width, opacity, **centre, edge=edge)

    def draw(frame: Frame) -> Iterator[Piece]:
        across, down = frame.x.fraction(data["x"]), frame.y.fraction(data["y"])
        radii = abs(frame.x.fraction(data["edge"]) - across) * WIDTH
        outlines = commands.discs(across * WIDTH, down * frame.height, radii)
        yield "lines", paint.paths(outlines, _styles(frame, data, dashed), data)
        fields = position(frame, data["x"], data["y"])
        yield from readout(frame, data, (across, down), fields, is_data=False)

    near = Column(edge.kind, 2 * data["x"].values - data["edge"].values)
    return Shape(draw, [data], x=[near, edge], y=[centre["y"]])


def polygon(
    x: Data,
    y: Data,
    *,
    tone: Data | None = None,
    fill: Data | None = None,
    line_width: float = 1,
    opacity: float = 1,
    dashed: bool = False,
    **options: Unpack[Options],
) -> Shape:
    """A closed outline through these corners. Keys or groups make several, and so does a gap."""
    corners = {"x": read(x, "x"), "y": read(y, "y")}
    data = _channels("a polygon", options, tone, fill, line_width, opacity, **corners)
    series = series_in(data)

    def draw(frame: Frame) -> Iterator[Piece]:
        across, down = frame.x.fraction(data["x"]), frame.y.fraction(data["y"])
        looks = _styles(frame, data, dashed, "none" if tone is not None else "var(--muted)")
        middles = np.full((2, data.count), np.nan)

        def outline(rows: Rows) -> tuple[str, str]:
            lefts, tops = across[rows] * WIDTH, down[rows] * frame.height
            rings = commands.unbroken(lefts, tops)
            for ring in rings:
                middles[:, rows[ring.start]] = across[rows[ring]].mean(), down[rows[ring]].mean()
            closed = (commands.polyline(lefts[ring], tops[ring]) + "Z" for ring in rings)
            return "".join(closed), looks[rows[0]]

        yield "lines", each_series(data, series, outline)
        yield from readout(frame, data, list(middles), is_data=False)

    return Shape(draw, [data], x=[data["x"]], y=[data["y"]])


def path(
    commands: str,
    *,
    tone: str | None = "ink",
    fill: str | None = None,
    width: float = 1.5,
    opacity: float = 1,
    dashed: bool = False,
    key: str | None = None,
) -> Shape:
    """Any outline, as SVG path commands in the picture's coordinates. Only for straight axes."""
    data = _channels("a path", {"key": key}, tone, fill, width, opacity)

    def draw(frame: Frame) -> Iterator[Piece]:
        if {frame.x.kind, frame.y.kind} != {"number"}:
            raise ValueError("a path needs straight axes of numbers; use marks.polygon or line")
        left, wide = _origin_and_unit(frame.x.start, frame.x.end, WIDTH)
        top, tall = _origin_and_unit(frame.y.start, frame.y.end, frame.height)
        transform = f"matrix({wide:.9g} 0 0 {tall:.9g} {left:.9g} {top:.9g})"
        look = _styles(frame, data, dashed)[0]
        yield "lines", paint.path(escape(str(commands)), look, data_key=key, transform=transform)

    return Shape(draw)


def sides_of(frame: Frame, data: Channels) -> Sequence[Floats]:
    """The fractions of the channels x, y, x2 and y2."""
    pairs = zip((frame.x, frame.y) * 2, ("x", "y", "x2", "y2"), strict=True)
    return [scale.fraction(data[name], to_floor=True) for scale, name in pairs]


def _origin_and_unit(start: float, end: float, length: float) -> tuple[float, float]:
    return 0 - start * length / (end - start), length / (end - start)


def _channels(
    what: str,
    options: Any,
    tone: Data | None,
    fill: Data | None,
    width: Data,
    opacity: Data,
    **columns: Column,
) -> Channels:
    return Channels(
        what,
        options if fill is None else {**options, "color": fill},
        outline=tones(tone),
        width=amounts(width, "the line's width"),
        opacity=amounts(opacity, "opacity"),
        **columns,
    )


def _styles(frame: Frame, data: Channels, dashed: bool, fill: str = "none") -> list[str]:
    strokes = [name or "none" for name in data.names("outline")]
    return paint.styles(data, strokes, data.colors(frame.colors, fill), dashed)


def _rounded(left: Floats, top: Floats, right: Floats, bottom: Floats) -> list[str]:
    wide, tall = abs(right - left), abs(bottom - top)
    r: Any = np.round(np.minimum(np.minimum(wide, tall) / 2, _CORNER), 1)
    corner = "a%.1f %.1f 0 0 1 %.1f %.1f"
    return commands.filled_in(
        f"M%.1f %.1fh%.1f{corner}v%.1f{corner}h%.1f{corner}v%.1f{corner}Z",
        *(np.minimum(left, right) + r, np.minimum(top, bottom), wide - 2 * r, r, r, r, r),
        *(tall - 2 * r, r, r, -r, r, 2 * r - wide, r, r, -r, -r, 2 * r - tall, r, r, r, -r),
    )

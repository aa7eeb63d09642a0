"""Lines right across a picture, and the ranges of measurements."""

from collections.abc import Iterator
from typing import Unpack

from unroll.live.marks.channels import Channels, Options, amounts, toned
from unroll.live.marks.data import Data, read
from unroll.live.marks.drawing import commands, paint
from unroll.live.marks.drawing.frame import WIDTH, Frame, Piece, Shape
from unroll.live.marks.drawing.readout import readout

_CAP = 8


def rule(
    *,
    x: Data | None = None,
    y: Data | None = None,
    tone: Data = "muted",
    width: Data = 1,
    dashed: bool = True,
    **options: Unpack[Options],
) -> Shape:
    """A line right across the picture, at each `x` and at each `y`."""
    look = {"width": amounts(width, "width"), "opacity": amounts(1, "opacity")}
    ways = {
        name: Channels("a rule", options, at=read(at, name), paint=toned(tone, options), **look)
        for name, at in (("x", x), ("y", y))
        if at is not None
    }

    def draw(frame: Frame) -> Iterator[Piece]:
        for name, data in ways.items():
            scale = frame.x if name == "x" else frame.y
            at = scale.fraction(data["at"])
            start, end = 0 * at, 0 * at + 1
            sides = (at, start, at, end) if name == "x" else (start, at, end, at)
            outlines = commands.filled_in("M%.1f %.1fL%.1f %.1f", *frame.in_units(sides))
            colors = data.colors(frame.colors, "var(--muted)")
            yield "lines", paint.stroked(outlines, colors, data, dashed)
            yield from readout(
                frame, data, sides, [(scale.heading, scale, data["at"])], is_data=False
            )

    across, up = ([ways[name]["at"]] if name in ways else [] for name in "xy")
    return Shape(draw, list(ways.values()), x=across, y=up, is_scatter=True)


def error_bars(
    at: Data,
    low: Data,
    high: Data,
    *,
    horizontal: bool = False,
    tone: Data | None = None,
    width: Data = 1.5,
    opacity: Data = 1,
    **options: Unpack[Options],
) -> Shape:
    """A capped line from `low` to `high` at each x or, if `horizontal`, at each y."""
    data = Channels(
        "error bars",
        options,
        at=read(at, "at"),
        low=read(low, "low"),
        high=read(high, "high"),
        paint=toned(tone, options),
        width=amounts(width, "width"),
        opacity=amounts(opacity, "opacity"),
    )
    way = -1 if horizontal else 1

    def draw(frame: Frame) -> Iterator[Piece]:
        (beside, wide), (along, long) = [(frame.x, WIDTH), (frame.y, frame.height)][::way]
        place = beside.fraction(data["at"])
        start, end = (along.fraction(data[name], to_floor=True) for name in ("low", "high"))
        corners = [(0, start), (0, end), (-_CAP, start), (_CAP, start), (-_CAP, end), (_CAP, end)]
        numbers = (n for off, to in corners for n in (place * wide + off, to * long)[::way])
        outlines = commands.filled_in("M%.1f %.1fL%.1f %.1f" * 3, *numbers)
        colors = data.colors(frame.colors, "var(--ink)")
        yield "lines", paint.stroked(outlines, colors, data)
        fields = [
            (beside.heading, beside, data["at"]),
            ("≥", along, data["low"]),
            ("≤", along, data["high"]),
        ]
        yield from readout(frame, data, [*(place, start)[::way], *(place, end)[::way]], fields)

    across, up = [[data["at"]], [data["low"], data["high"]]][::way]
    return Shape(draw, [data], x=across, y=up, is_scatter=True)

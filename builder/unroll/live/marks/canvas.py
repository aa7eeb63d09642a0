"""Pictures without axes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from unroll.live.marks.base import Mark, element
from unroll.live.marks.drawing.frame import WIDTH, Frame, Layer, Shape, Shapes, flattened
from unroll.live.marks.drawing.picture import drawn, picture
from unroll.live.marks.legend import legend_of
from unroll.live.marks.plot import size_scale
from unroll.live.marks.scales.scale import Scale
from unroll.live.marks.tones import Tone, tone_css

Strokes = Sequence[Sequence[Sequence[float]] | NDArray[np.float64]]
_MOST_POINTS = 4000  # More than a picture can show.


def canvas(
    *shapes: Shapes, size: tuple[float, float], framed: bool = False, key: str | None = None
) -> Mark:
    """A diagram. Coordinates run from `(0, 0)` at the top left to `size`. None is left out."""
    return diagram(shapes, *size, framed=framed, data_key=key)


def diagram(
    shapes: Sequence[Shapes],
    width: float,
    height: float,
    aspect: float = 1,
    *,
    framed: bool = False,
    **attributes: object,
) -> Mark:
    """`aspect` is the width over the height of one unit."""
    if not (0 < width < np.inf and 0 < height < np.inf):
        raise ValueError(f"a picture cannot be {width} by {height}")
    found, tall = flattened(shapes), WIDTH * float(height) / float(width) / aspect
    across, down = (
        Scale("number", 0, width, name="a picture's"),
        Scale("number", 0, height, name="a picture's"),
    )
    frame = Frame(across, down, tall, found, size=size_scale(found))
    body = picture(frame, drawn(frame), "m-framed" if framed else "", **attributes)
    key = legend_of(frame)
    return element("div", "m-panel", key, body) if key else body


def fixed(layer: Layer, mark: Mark) -> Shape:
    """A shape that is the same in any frame."""
    return Shape(lambda _: [(layer, mark.html)])


def stroke_commands(drawing: Strokes) -> str:
    """SVG path commands for a drawing, in a square WIDTH units wide."""
    stride = sum(map(len, drawing)) // _MOST_POINTS + 1
    side = float(WIDTH)  # A small NumPy integer cannot be multiplied by a large integer.
    return "".join(
        "M" + "L".join(f"{x * side:.0f} {y * side:.0f}" for x, y in [*each[::stride], each[-1]])
        for each in drawing
    )


def strokes(
    drawing: Strokes,
    *shapes: Shapes,
    tone: Tone = "ink",
    pen: float = 0.06,
    framed: bool = True,
    key: str | None = None,
) -> Mark:
    """A pad's drawing. The pen's width and any shapes are in the pad's units, 0 to 1."""
    style = f"stroke:{tone_css(tone)};stroke-width:{float(pen) * WIDTH:.1f}px"
    ink = element("path", "m-pen", d=stroke_commands(drawing), style=style)
    return canvas(fixed("lines", ink), *shapes, size=(1, 1), framed=framed, key=key)

"""Places to pick, with nothing to see."""

from collections.abc import Iterator
from typing import Unpack

from unroll.live.marks.channels import Channels, Options
from unroll.live.marks.data import Data, far_side, read, wordings
from unroll.live.marks.drawing.frame import Frame, Piece, Shape
from unroll.live.marks.drawing.readout import position, readout
from unroll.live.marks.shapes.outlines import sides_of


def targets(
    x: Data,
    y: Data,
    width: Data | None = None,
    height: Data | None = None,
    *,
    text: Data | None = None,
    **options: Unpack[Options],
) -> Shape:
    """Points, of which a click takes the nearest, or boxes from `(x, y)`.

    Give them a `pick`, a `tip` or both. `text` names each for screen readers.
    """
    if (width is None) != (height is None):
        raise TypeError("targets need both a width and a height, or neither")
    near = {"x": read(x, "x"), "y": read(y, "y")}
    sizes = {"x": width, "y": height}
    far = {
        f"{n}2": far_side(near[n], size, "a size") for n, size in sizes.items() if size is not None
    }
    data = Channels(
        "targets", options, **near, **far, text=None if text is None else wordings(text, "text")
    )

    def draw(frame: Frame) -> Iterator[Piece]:
        points = frame.x.fraction(data["x"]), frame.y.fraction(data["y"])
        places = sides_of(frame, data) if far else points
        return readout(frame, data, places, position(frame, data["x"], data["y"]), is_data=False)

    return Shape(draw, [data], x=[near["x"]], y=[near["y"]], is_scatter=True)

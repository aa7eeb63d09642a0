"""What the reader takes hold of, to move a `Point`."""

import math
from collections.abc import Iterator

from unroll.live.from_numpy import from_numpy
from unroll.live.language.numbers import list_separator
from unroll.live.marks.base import element
from unroll.live.marks.channels import Channels, one_number, toned
from unroll.live.marks.data import Data, read
from unroll.live.marks.drawing.frame import Frame, Piece, Shape


def handle(
    x: Data,
    y: Data,
    *,
    drag: str,
    tone: str = "accent",
    size: float = 16,
    says: str | None = None,
    key: str | None = None,
) -> Shape:
    """A dot that moves the `Point` input named `drag`. It need not be drawn where that point is.

    A screen reader `says` where it has got to: by default, its coordinates.
    """
    if not isinstance(drag := from_numpy(drag), str):
        raise TypeError("give drag= the name of a Point, in quotes")
    data = Channels("a handle", {}, x=read(x, "x"), y=read(y, "y"), paint=toned(tone, {}))
    if data.count != 1:
        raise ValueError("a handle is at one point; draw one for each Point")
    width = one_number(size, "size")

    def draw(frame: Frame) -> Iterator[Piece]:
        if "category" in (frame.x.kind, frame.y.kind):
            raise TypeError("a handle needs axes of numbers or dates; among categories, use a Pick")
        place = [frame.x.fraction(data["x"]).item(), frame.y.fraction(data["y"]).item()]
        if any(map(math.isnan, place)):
            return
        # Beyond the axes it waits at their edge, so that it can be fetched back.
        left, top = (min(max(each, 0), 1) for each in place)
        is_beyond = math.dist(place, (left, top)) > 1e-3
        color = data.colors(frame.colors, "var(--accent)")[0]
        edges = " ".join(f"{edge:.14g}" for edge in (*frame.x.edges, *frame.y.edges))
        dot = element(
            "i",
            "m-dot m-handle" + " m-hollow" * is_beyond,
            style=f"left:{left:.2%};top:{top:.2%};color:{color};width:{width:g}px",
            data_key=key,
            data_id=drag,
            data_input=drag,
            data_handle=f"{frame.x.kind} {frame.y.kind} {edges}",
            data_says=says
            or list_separator().join([*frame.x.words(data["x"]), *frame.y.words(data["y"])]),
            role="application",  # So that a screen reader passes the arrow keys on.
            aria_labelledby=f"point.{drag}",
            tabindex=0,
        )
        yield "html", dot.html

    return Shape(draw, [data], x=[data["x"]], y=[data["y"]], is_scatter=True)

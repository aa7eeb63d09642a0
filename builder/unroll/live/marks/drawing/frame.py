"""Shapes, and the frame that they are drawn in. Scales are chosen first, and only then is drawn."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from unroll.live.marks.channels import Channels, colors_for
from unroll.live.marks.data import Column, Floats
from unroll.live.marks.scales.colors import ColorOption
from unroll.live.marks.scales.scale import Scale

WIDTH = 1000
_HAIR = 1e-3  # What lies on an axis's end is inside, however it was rounded.

Layer = Literal["lines", "cloud", "points", "html", "data"]
"""Paths, paths of dots, circles, what is placed on them, and the numbers behind them."""
Piece = tuple[Layer, str]


class Shape:
    """Something to draw on a canvas, a plot or a heatmap, in that picture's own coordinates."""

    def __init__(
        self,
        draw: Callable[["Frame"], Iterable[Piece]],
        channels: Sequence[Channels] = (),
        *,
        x: Sequence[Column] = (),
        y: Sequence[Column] = (),
        is_scatter: bool = False,
        fills: str | None = None,
    ) -> None:
        """`x` and `y` are what a plot's axes must reach. Bars `fill` one of them to its ends."""
        self.draw, self.channels, self.x, self.y = draw, channels, x, y
        self.is_scatter, self.fills = is_scatter, fills


Shapes = Shape | Iterable[Shape | None] | None


def flattened(shapes: Iterable[object]) -> list[Shape]:
    found = []
    for each in shapes:
        if isinstance(shape := getattr(each, "as_shape", each), Shape):
            found.append(shape)
        elif isinstance(each, list | tuple) or hasattr(each, "__next__"):
            found += flattened(each)  # type: ignore[arg-type]
        elif hasattr(each, "html"):
            raise TypeError(
                "a picture holds shapes, not whole marks; use marks.bar() for bars in a plot, and "
                "marks.place() for any other mark"
            )
        elif getattr(each, "ndim", 0) or each:
            raise TypeError(
                f"expected a shape, such as marks.line(x, y), not {type(each).__name__}"
            )
    return found


class Frame:
    """A picture that is WIDTH units wide. Its `y` scale runs from the top edge to the bottom."""

    def __init__(
        self,
        x: Scale,
        y: Scale,
        height: float,
        shapes: Sequence[Shape],
        *,
        is_plot: bool = False,
        color: ColorOption = None,
        size: Scale | None = None,
    ) -> None:
        self.x, self.y, self.height, self.shapes, self.is_plot = x, y, height, shapes, is_plot
        self.channels = [each for shape in shapes for each in shape.channels]
        self.colors = colors_for(self.channels, color)
        self.size = size
        self.margins = 0.0
        """How many ems of its chart's width are not the picture."""
        self.line_ends: dict[str, tuple[float, float]] = {}
        """Where each named series ends, as fractions, once it has been drawn."""

    def in_units(self, fractions: Iterable[Floats]) -> list[Floats]:
        """From fractions across and down, in turn."""
        return [each * (self.height if at % 2 else WIDTH) for at, each in enumerate(fractions)]

    def shows(self, across: Floats, down: Floats) -> list[int]:
        """Which of these fractions are on the picture."""
        if len(across) == 1:
            return [0] * self.shows_point(across.item(), down.item())
        rows: list[int] = self.shows_point(across, down).nonzero()[0].tolist()
        return rows

    def shows_point(self, across: Any, down: Any) -> Any:
        """A diagram may label its surroundings."""
        reach = 0.5 + (_HAIR if self.is_plot else 0.5)
        return (abs(across - 0.5) <= reach) & (abs(down - 0.5) <= reach)

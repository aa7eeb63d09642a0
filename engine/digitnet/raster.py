"""From strokes to an image prepared as MNIST's were: fitted to 20×20, then centred by mass."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from digitnet.errors import DigitnetError
from digitnet.images import IMAGE_SIZE, Image, shift
from digitnet.ink import dabs_along, draw
from digitnet.strokes import Points, Strokes, frame, join

FITTED_SIZE = 20
MARGIN = (IMAGE_SIZE - FITTED_SIZE) // 2
INK_SPAN = FITTED_SIZE - 1  # leaves half a pixel each way for exact centring
PEN_WIDTH = 2.1  # pixels of the fitted digit, whatever size it was drawn at
THINNEST_PEN = 1.0  # keeps a tiny digit visible where it lies on the pad

# MNIST's centres of mass fall anywhere in the pixel that spans 14 to 15. Of the places in that
# pixel, pen digits are read best from here.
CENTRE = (14.15, 14.4)


class Box(NamedTuple):
    """A rectangle on the pad, from 0 to 1."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, eq=False)
class Stages:
    """Each stage of standardising a drawing."""

    ink: Image
    """28×28: the whole pad, with no fitting or centring."""
    box: Box
    """The bounds of the strokes. On a blank pad, the pad's middle point."""
    fitted: Image
    """20×20: the digit scaled, in proportion, to fit the square."""
    framed: Image
    """28×28: `fitted` with an even margin, before centring."""
    centre_of_mass: tuple[float, float]
    """(x, y) in pixels from the top left corner of `framed`."""
    shift: tuple[int, int]
    """The whole pixels, right and down, that take `framed` to `image`."""
    image: Image
    """28×28: what the networks read."""


def rasterize(strokes: Strokes, pen_width: float = PEN_WIDTH) -> Image:
    """The image that the networks read. It does not depend on the drawing's size or place."""
    framed = _with_margin(_fit(*join(strokes), pen_width))
    return shift(framed, *_centring_shift(centre_of_mass(framed)))


def standardise(strokes: Strokes, pen_width: float = PEN_WIDTH) -> Stages:
    """What `rasterize` does, with every stage kept."""
    points, starts = join(strokes)
    fitted = _fit(points, starts, pen_width)
    framed = _with_margin(fitted)
    centre = centre_of_mass(framed)
    offset = _centring_shift(centre)
    return Stages(
        ink=_as_drawn(points, starts, pen_width),
        box=_bounds(points),
        fitted=fitted,
        framed=framed,
        centre_of_mass=centre,
        shift=offset,
        image=shift(framed, *offset),
    )


def centre_of_mass(image: Image) -> tuple[float, float]:
    """Where the ink balances, as (x, y) in pixels from the top left. If blank, the middle."""
    columns, rows = image.sum(axis=0), image.sum(axis=1)
    total = float(rows.sum())
    if total == 0:
        return len(columns) / 2, len(rows) / 2
    x = float((columns * np.arange(len(columns))).sum()) / total
    y = float((rows * np.arange(len(rows))).sum()) / total
    return x + 0.5, y + 0.5


def _fit(points: Points, starts: NDArray[np.bool_], pen_width: float) -> Image:
    if not len(points):
        return np.zeros((FITTED_SIZE, FITTED_SIZE), dtype=np.uint8)
    if not 0 < pen_width < INK_SPAN:
        raise DigitnetError(f"the pen's width must be between 0 and {INK_SPAN}, not {pen_width}")
    middle, extent = frame(points)
    placed = (points - middle) * ((INK_SPAN - pen_width) / extent) + FITTED_SIZE / 2
    dabs = dabs_along(placed, starts)
    # The image can move only by whole pixels, so the strokes make up the fraction beforehand.
    centre = centre_of_mass(_with_margin(draw(dabs, FITTED_SIZE, pen_width)))
    fraction = np.subtract(CENTRE, centre) - _centring_shift(centre)
    return draw(dabs + fraction.clip(-0.5, 0.5)[:, None], FITTED_SIZE, pen_width)


def _as_drawn(points: Points, starts: NDArray[np.bool_], pen_width: float) -> Image:
    if not len(points):
        return np.zeros((IMAGE_SIZE, IMAGE_SIZE), dtype=np.uint8)
    scale = min(frame(points)[1], 1) * IMAGE_SIZE / (INK_SPAN - pen_width)
    dabs = dabs_along(points * IMAGE_SIZE, starts)
    return draw(dabs, IMAGE_SIZE, max(pen_width * scale, THINNEST_PEN))


def _bounds(points: Points) -> Box:
    if not len(points):
        return Box(0.5, 0.5, 0.5, 0.5)
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def _with_margin(fitted: Image) -> Image:
    framed = np.zeros((IMAGE_SIZE, IMAGE_SIZE), dtype=np.uint8)
    framed[MARGIN:-MARGIN, MARGIN:-MARGIN] = fitted
    return framed


def _centring_shift(centre: tuple[float, float]) -> tuple[int, int]:
    """Never more than the margin, so a lopsided drawing loses no ink."""
    dx, dy = (max(-MARGIN, min(MARGIN, round(CENTRE[axis] - centre[axis]))) for axis in (0, 1))
    return dx, dy

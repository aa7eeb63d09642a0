"""How a drawing is posed as MNIST's digits were, and what happens without the centring."""

import math

import numpy as np

import digitnet
from digitnet import Image, Network, Stages, Strokes, Trace
from digitnet.images import IMAGE_SIZE
from digitnet.raster import CENTRE, FITTED_SIZE, INK_SPAN, MARGIN, PEN_WIDTH
from digitnet.strokes import SMALLEST_EXTENT, Points
from unroll import claim, value


@value
def stages(drawing: Strokes) -> Stages:
    """The drawing after each stage of cropping, scaling and centring."""
    return digitnet.standardise(drawing)


@value
def extent(stages: Stages) -> float:
    """The longer side of the box around the ink, as a share of the pad."""
    left, top, right, bottom = stages.box
    return max(right - left, bottom - top)


@value
def speck(extent: float, blank: bool) -> bool:
    """A tap of the pen, which is not blown up to fill the square."""
    return not blank and extent < SMALLEST_EXTENT


@value
def magnification(extent: float) -> float:
    """How many times larger the digit is in its frame than it was on the pad."""
    return (INK_SPAN - PEN_WIDTH) / IMAGE_SIZE / max(extent, SMALLEST_EXTENT)


@value
def cornered_strokes(drawing: Strokes, stages: Stages, magnification: float) -> list[Points]:
    """The pen's line, scaled to fit the square in the corner of the frame."""
    middle = np.reshape(stages.box, (2, 2)).mean(axis=0)
    square_middle = FITTED_SIZE / 2 / IMAGE_SIZE
    return [(np.array(stroke) - middle) * magnification + square_middle for stroke in drawing]


@value
def slide(stages: Stages) -> tuple[int, int]:
    """The pixels, right and down, from the corner to where the ink balances."""
    right, down = stages.shift
    return MARGIN + right, MARGIN + down


@value
def centred_strokes(cornered_strokes: list[Points], slide: tuple[int, int]) -> list[Points]:
    return [stroke + np.divide(slide, IMAGE_SIZE) for stroke in cornered_strokes]


def in_corner(stages: Stages) -> Image:
    return digitnet.shift(stages.framed, -MARGIN, -MARGIN)


@value
def cornered(stages: Stages) -> Image:
    """The scaled digit, left in the frame's top left corner."""
    return in_corner(stages)


@value
def cornered_trace(dense: Network, cornered: Image) -> Trace:
    return dense.trace(cornered)


@value
def verdict_survives(cornered_trace: Trace, dense_guess: int) -> bool:
    return cornered_trace.guess == dense_guess


@value
def samples_lost_in_corner(dense: Network) -> int:
    """How many of the pad's sample digits are misread without the centring."""
    images = [in_corner(digitnet.standardise(digitnet.SAMPLES[digit])) for digit in range(10)]
    return sum(dense.trace(image).guess != digit for digit, image in enumerate(images))


@claim
def all_but_a_speck_fills_the_square(stages: Stages, speck: bool, blank: bool) -> bool:
    span = max(int(np.ptp(places)) + 1 if places.size else 0 for places in stages.fitted.nonzero())
    return speck or blank or span >= FITTED_SIZE - 2


@claim
def centring_balances_the_ink(image: Image, blank: bool) -> bool:
    """To within a pixel, since the digit moves only by whole ones."""
    return blank or math.dist(digitnet.centre_of_mass(image), CENTRE) < 1

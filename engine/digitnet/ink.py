"""Anti-aliased ink: a round nib pressed down at close intervals along the strokes."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from digitnet.images import Image
from digitnet.strokes import Points

Dabs: TypeAlias = NDArray[np.float64]
"""A row of x and a row of y. NumPy is slow where the last axis is short."""

DAB_SPACING = 0.25  # pixels
DAB_BUDGET = 4096
EDGE_WIDTH = 1.0  # pixels over which ink fades to paper


def dabs_along(points: Points, starts: NDArray[np.bool_]) -> Dabs:
    """The points, and enough more between them to make a solid line. Both are in pixels."""
    rows = np.ascontiguousarray(points.T)
    tails, heads = rows[:, :-1], rows[:, 1:]
    lengths = np.sqrt(np.square(heads - tails).sum(axis=0)) * ~starts[1:]
    # A scribble long enough to stretch the spacing has inked its area many times over.
    spacing = max(DAB_SPACING, float(lengths.sum()) / (16 * DAB_BUDGET))
    counts = (lengths / spacing).astype(np.intp)

    parts = (counts + 1.0).repeat(counts)
    done = np.arange(1.0, len(parts) + 1) - (counts.cumsum() - counts).repeat(counts)
    # Symmetric in head and tail, so a stroke drawn backwards leaves exactly the same ink.
    between = tails.repeat(counts, axis=1) * (parts - done) + heads.repeat(counts, axis=1) * done
    return np.concatenate([rows, between / parts], axis=1)


def draw(dabs: Dabs, size: int, pen_width: float) -> Image:
    """Ink on a square canvas. Dabs and pen are measured in pixels from its top left corner."""
    reach = (pen_width + EDGE_WIDTH) / 2
    if dabs.min() <= -reach or dabs.max() >= size + reach:
        dabs = dabs.compress(((dabs > -reach) & (dabs < size + reach)).all(axis=0), axis=1)
    if dabs.shape[1] > DAB_BUDGET:
        dabs = _merge_neighbours(dabs, size, reach)

    # Each dab touches only a small window of pixels. Axes: place in the window, x or y, dab.
    window = np.arange(math.ceil(2 * reach))[:, None, None]
    pixels = np.ceil(dabs - reach - 0.5).astype(np.intp) + window
    pixels = np.minimum(np.maximum(pixels, 0), size - 1)
    squares = np.square(pixels + 0.5 - dabs)
    indices = pixels[:, None, 1] * size + pixels[:, 0]
    distances = squares[:, None, 1] + squares[:, 0]

    nearest = np.full(size * size, reach**2)
    np.minimum.at(nearest, indices.ravel(), distances.ravel())
    coverage = np.minimum((reach - np.sqrt(nearest)) / EDGE_WIDTH, 1)
    return np.asarray(np.rint(255 * coverage), dtype=np.uint8).reshape(size, size)


def _merge_neighbours(dabs: Dabs, size: int, reach: float) -> Dabs:
    """One dab for each occupied cell of a fine grid, which bounds the cost of a scribble."""
    x, y = ((dabs + reach) / DAB_SPACING).astype(np.intp)
    side = int((size + 2 * reach) / DAB_SPACING) + 1
    occupied = np.zeros(side * side, dtype=np.bool_)
    occupied[x * side + y] = True
    cells: Dabs = np.array(np.divmod(np.flatnonzero(occupied), side), dtype=np.float64)
    return (cells + 0.5) * DAB_SPACING - reach

"""A drawing as the pad reports it, and as arrays."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from digitnet.errors import DigitnetError

Points: TypeAlias = NDArray[np.float64]
"""One [x, y] a row."""

Strokes: TypeAlias = Sequence[Sequence[Sequence[float]] | Points]
"""Strokes in the order drawn, each a sequence of [x, y] from 0 to 1 with y pointing down."""

# A mark smaller than this share of the pad is a tap, whose tremor should not be magnified.
SMALLEST_EXTENT = 0.02


def join(strokes: Strokes) -> tuple[Points, NDArray[np.bool_]]:
    """All the points in order, and for each whether it starts a stroke."""
    try:
        lines = [_points_of(stroke) for stroke in strokes if len(stroke)]
    except (TypeError, ValueError) as error:
        raise DigitnetError("a drawing is a list of strokes, each a list of [x, y]") from error
    if any(line.shape[1:] != (2,) for line in lines):
        raise DigitnetError("a drawing is a list of strokes, each a list of [x, y]")
    if not lines:
        return np.zeros((0, 2)), np.zeros(0, dtype=np.bool_)

    points = np.concatenate(lines)
    if not np.abs(points).max() < 1e9:
        raise DigitnetError("a drawing's coordinates must be finite numbers, normally from 0 to 1")
    starts = np.zeros(len(points), dtype=np.bool_)
    starts[np.cumsum([0] + [len(line) for line in lines[:-1]])] = True
    return points, starts


def _points_of(stroke: Sequence[Sequence[float]] | Points) -> Points:
    if isinstance(stroke, np.ndarray) or set(map(len, stroke)) != {2}:
        return np.asarray(stroke, dtype=np.float64)
    # NumPy takes three times as long to discover the shape of nested lists for itself.
    return np.fromiter(chain.from_iterable(stroke), np.float64).reshape(-1, 2)


def frame(points: Points) -> tuple[Points, float]:
    """The middle of the points' bounding box, and its longer side."""
    rows = np.ascontiguousarray(points.T)
    low, high = rows.min(axis=1), rows.max(axis=1)
    return (low + high) / 2, max(float((high - low).max()), SMALLEST_EXTENT)

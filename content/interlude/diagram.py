"""The small network as rows of neurons, read from the top down. One unit is one hidden neuron."""

import numpy as np
from numpy.typing import NDArray

from content.interlude.specimens import Panel
from unroll import marks

WIDTH, HEIGHT = 25, 13
ROWS = (0.6, 3.7, 7.2, 10.6)  # The pixels, then each panel.
RADII = (0, 0.42, 0.42, 0.72)
EDGES_EACH = 3


def across(count: int) -> NDArray[np.float64]:
    """The centres of this many things, spread over the width."""
    return (np.arange(count, dtype=np.float64) + 0.5) * WIDTH / count


def edges(panel: Panel, row: int, opacity: float, only: int | None) -> marks.Shape:
    """The connections that carry most into each neuron of a row, or more into `only` one."""
    products = panel.products
    shown = np.arange(panel.size) if only is None else np.array([only])
    most = EDGES_EACH if only is None else WIDTH
    inked = np.flatnonzero(panel.inputs)
    ranks = np.argsort(-np.abs(products[inked][:, shown]), axis=0, kind="stable")[:most]
    sources, targets = (each.ravel() for each in np.broadcast_arrays(inked[ranks], shown))
    top, bottom = ROWS[row - 1] + RADII[row - 1], ROWS[row] - RADII[row]
    return marks.links(
        [(x, top) for x in across(len(products))[sources].tolist()],
        [(x, bottom) for x in across(panel.size)[targets].tolist()],
        products[sources, targets],
        curve="down",
        dashed="negative",
        opacity=opacity,
        key=f"edges into row {row}",
    )

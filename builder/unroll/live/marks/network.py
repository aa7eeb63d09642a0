"""Layers of nodes joined by weighted edges."""

from collections.abc import Sequence

import numpy as np

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.base import Mark, one_of
from unroll.live.marks.canvas import diagram
from unroll.live.marks.data import Data, Floats, numbers
from unroll.live.marks.drawing.frame import Shape, Shapes
from unroll.live.marks.naming import part
from unroll.live.marks.shapes.links import DIRECTIONS, Direction, links
from unroll.live.marks.shapes.nodes import nodes
from unroll.live.marks.shapes.targets import targets


def network(
    layers: Sequence[Data],
    edges: Sequence[Data | None],
    *shapes: Shapes,
    direction: Direction = "across",
    aspect: float = 1.3,
    most_edges: int = 80,
    edge_width: float = 2.2,
    curved: bool = False,
    text: Sequence[Data | None] = (),
    highlight: int | None = None,
    pick: str | None = None,
    picked: int | None = None,
) -> Mark:
    """Each layer is a line of `nodes`, filled by their values, and may have a `text` for each.

    `edges[k][i, j]` joins node i of layer k to node j of the next, and only the `most_edges`
    strongest of each are drawn. `highlight` and `pick` count the nodes through all the layers.
    For shapes, layer k stands at x = k + 0.5, and node i of n at y = (i + 0.5) / n; going down,
    x and y change places. Its parts are "layer 0", "edges 0" and so on.
    """
    values = [numbers(layer, "a layer").ravel() for layer in layers]
    way = 1 if one_of(direction, DIRECTIONS, "direction") == "across" else -1
    aspect, highlight, picked = float(aspect), from_numpy(highlight), from_numpy(picked)
    width, height = (len(values), 1)[::way]
    places = [
        np.stack(
            [np.full(len(layer), at + 0.5), (np.arange(len(layer)) + 0.5) / len(layer)][::way], 1
        )
        for at, layer in enumerate(values)
    ]
    drawn: list[Shape] = []
    for at, weights in enumerate(edges):
        if weights is not None:
            strongest = _strongest(numbers(weights, "edges"), places[at : at + 2], most_edges)
            joined = links(*strongest, curve=direction if curved else None, width=edge_width)
            drawn.append(part(f"edges {at}", joined))
    first = 0
    for at, (layer, points) in enumerate(zip(values, places, strict=True)):
        # As a share of the side along which the nodes lie, and then in the units of x.
        radius = min(0.4 / max(len(layer), 1), 0.04) * (width / aspect if way == 1 else 1)
        chosen = None if highlight is None else highlight - first
        words = text[at] if at < len(text) else None
        index = first + np.arange(len(layer))
        circles = nodes(
            points[:, 0],
            points[:, 1],
            layer,
            radius=radius,
            text=words,
            highlight=chosen,
            index=index,
            picked=picked,
        )
        drawn.append(part(f"layer {at}", circles))
        first += len(layer)
    if pick:
        names = [
            f"{at + 1}: {row + 1}" for at, layer in enumerate(values) for row in range(len(layer))
        ]
        drawn.append(targets(*np.concatenate(places).T, text=names, pick=pick, picked=picked))
    return diagram([*drawn, *shapes], width, height, aspect * height / width)


def _strongest(
    weights: Floats, places: Sequence[Floats], most: int
) -> tuple[Floats, Floats, Floats]:
    """Their starts, their ends and their weights."""
    if weights.shape != (sizes := tuple(map(len, places))):
        raise ValueError(f"edges between layers of {sizes} nodes cannot be {weights.shape}")
    strongest = np.argsort(-np.abs(weights), axis=None, kind="stable")[:most]
    sources, ends = np.unravel_index(strongest, weights.shape)
    return places[0][sources], places[1][ends], weights[sources, ends]

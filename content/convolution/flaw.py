"""Two neighbouring pixels that a dense layer holds apart."""

import numpy as np

import digitnet
from content.pixels.grid import SIDE
from content.style import verdict
from digitnet import Image, Labels, Network, Trace
from unroll import Mark, Toggle, claim, figure, marks, value

UPPER, LOWER = 407, 435
_NAMES = [marks.strong(pixel, "accent") for pixel in (UPPER, LOWER)]
_SHUFFLE = digitnet.Noise(50).permutation(SIDE * SIDE)

shuffled = Toggle(label="Shuffle pixels and weights alike")


@value
def pixel_order(shuffled: bool) -> Labels:
    return _SHUFFLE if shuffled else np.arange(SIDE * SIDE)


@value
def reordered_dense(dense: Network, pixel_order: Labels) -> Network:
    network = dense.copy()
    network["hidden1"].weights[:] = dense["hidden1"].weights[pixel_order]
    return network


@value
def pixel_list(image: Image, pixel_order: Labels) -> Image:
    return image.ravel()[pixel_order]


@value
def reordered_trace(reordered_dense: Network, pixel_list: Image) -> Trace:
    return reordered_dense.trace(pixel_list)


@claim
def shuffling_changes_no_score(reordered_trace: Trace, dense_trace: Trace) -> bool:
    return np.allclose(reordered_trace.logits, dense_trace.logits, atol=1e-3)


def _grid(pixels: Image, order: Labels, places: Labels) -> Mark:
    rows, columns = np.divmod(places, SIDE)
    has_room = columns < 19  # For its tag, to the right.
    edges = np.column_stack([columns + has_room, rows + 0.5])
    x, y = columns + np.where(has_room, 6, -5), (rows + np.array([-1.5, 2.5])).clip(2, SIDE - 2)
    return marks.heatmap(
        pixels.reshape(SIDE, SIDE),
        marks.links(edges, np.column_stack([x, y]), tone="accent", width=1.5),
        marks.box(columns, rows, 1, 1, tone="accent", line_width=2, key=["upper", "lower"]),
        marks.label(x, y, _NAMES, tone="accent", boxed=True),
        limit=255,
        lines=True,
        key="digit",
        order=order,
    )


def _list(pixels: Image, places: Labels) -> Mark:
    """The whole list as a bar code, above a close view of the stretch between the two pixels."""
    first, last = sorted(places.tolist())
    start, stop = max(first - 2, 0), min(last + 3, len(pixels))
    cell = len(pixels) / (stop - start)
    close = marks.heatmap(pixels[None, start:stop], limit=255, lines=stop - start < 60)
    ends = (places - start) * cell
    return marks.canvas(
        marks.polygon([start, stop, 784, 0], [46, 46, 96, 96], fill="accent", opacity=0.12),
        marks.place(marks.heatmap(pixels[None], limit=255), 0, 0, 784, 46),
        marks.place(close, 0, 96, 784, 26),
        marks.box(start, 0, stop - start, 46, tone="accent"),
        marks.box(ends, 96, cell, 26, tone="accent", line_width=2.5),
        marks.label((ends + cell / 2).clip(32, 752), 122, _NAMES, side="below"),
        marks.label(392, 122, f"{last - first} places apart", side="below"),
        size=(784, 165),
    )


@figure(
    alt="Pixels {{ UPPER }} and {{ LOWER }} touch in the grid and lie apart in the list. Shuffled "
    "or not, the verdict is {{ reordered_trace.guess }}.",
    controls=[shuffled],
)
def parted_neighbours(
    pixel_list: Image, pixel_order: Labels, reordered_trace: Trace, shuffled: bool
) -> Mark:
    places = np.argsort(pixel_order)[[UPPER, LOWER]]
    grid = _grid(pixel_list, pixel_order, places)
    reading = verdict(reordered_trace.guess, reordered_trace.confidence)
    return marks.column(
        marks.row(
            marks.panel("Shuffled" if shuffled else "What you see", grid),
            marks.panel("Verdict", reading, centred=True),
            widths=[3, 2],
        ),
        marks.panel("What the network gets", _list(pixel_list, places)),
    )

"""The layer as one product, drawn to scale and timed on the reader's device."""

from collections.abc import Callable

import numpy as np

import digitnet
from content.neuron.picker import neuron_strip
from content.style import spelt, vivid
from digitnet import Array, Image, Network, Trace
from unroll import Button, Mark, figure, marks, timing, value

GPU_MULTIPLY_ADDS = 10**15  # A second, at an H100's peak with 8-bit numbers.

# One unit is one weight. The two lists are one number thick, and are widened so that they show.
_THICK, _GAP, _PICTURE = 26, 44, 130

layer_retimings = Button(label="Time it again")


@timing
def layer_seconds(dense: Network, layer_retimings: int) -> Callable[[], object]:
    """Measured afresh at each press, since a busy moment can spoil one measurement."""
    weights = dense["hidden1"].weights
    pixels = np.ones((1, len(weights)), dtype=np.float32)
    return lambda: digitnet.product(pixels, weights)


@value
def gpu_digits(dense: Network) -> float:
    """How many digits a second the GPU could put through the layer."""
    return GPU_MULTIPLY_ADDS / dense["hidden1"].multiply_adds


@value
def weight_table(dense: Network) -> Mark:
    weights = dense["hidden1"].weights.T
    return marks.heatmap(weights, scale="weight", limit=3 * float(weights.std()))


def _unrolled(picture: Mark, top: float, edge: float, row: float, length: int) -> list[marks.Shape]:
    """A square picture, with a fan from its `edge` to the row that it unrolls into."""
    return [
        marks.polygon([0, _PICTURE, length, 0], [edge, edge, row, row], fill="faint", opacity=0.6),
        marks.place(picture, 0, top, _PICTURE),
    ]


def _product(image: Image, portrait: Array, table: Mark, sums: Array, neuron: int) -> Mark:
    length, rows = image.size, len(sums)
    list_top = _PICTURE + _GAP
    table_top = list_top + _THICK + _GAP
    table_end, sums_left = table_top + rows, length + _GAP / 2
    portrait_top, beside = table_end + _GAP, _PICTURE + 20
    folded = marks.heatmap(vivid(portrait), scale="weight", limit=1)
    pixels_note = marks.strong("x"), f": your {length} pixels,\nunrolled into a list"
    weights_note = (
        *(marks.strong("W"), f": {rows} portraits, one to a row.\n"),
        marks.strong(f"Row {neuron} gives z = {marks.number(sums[neuron], '.2f')}", "accent"),
    )
    return marks.canvas(
        *_unrolled(marks.heatmap(image, limit=255, key="digit"), 0, _PICTURE, list_top, length),
        *_unrolled(folded, portrait_top, portrait_top, table_end, length),
        marks.place(marks.heatmap(image.reshape(1, -1), limit=255), 0, list_top, length, _THICK),
        marks.place(table, 0, table_top, length),
        marks.place(marks.heatmap(sums[:, None], scale="sum"), sums_left, table_top, _THICK, rows),
        marks.box(0, table_top + neuron - 2, sums_left + _THICK, 5, tone="accent", key="row"),
        marks.label(length / 2, table_top - _GAP / 2, "×", size="large"),
        marks.label(
            sums_left + _THICK + 14, table_top - _GAP / 2, "+ b = ", marks.strong("z"), side="left"
        ),
        marks.label(beside, _PICTURE / 2, *pixels_note, side="right", size="normal"),
        marks.label(
            beside, portrait_top + _PICTURE / 2, *weights_note, side="right", size="normal"
        ),
        size=(sums_left + _THICK + 4, portrait_top + _PICTURE),
    )


def _device_speed(seconds: float | None) -> Mark:
    if seconds is None:
        return marks.stat("…", "your device: still to be measured")
    return marks.stat(f"{1 / seconds:,.0f}", "your device, just now", tone="accent")


@figure(
    alt="Your {{ image.size }} pixels times a table of weights give {{ len(portraits) }} sums. "
    "Row {{ neuron }} gives {{ dense_trace.sums[0][neuron]:z.2f }}.",
    controls=[layer_retimings],
)
def layer_product(
    image: Image,
    weight_table: Mark,
    portraits: Array,
    dense_trace: Trace,
    neuron: int,
    layer_seconds: float | None,
    gpu_digits: float,
) -> Mark:
    speeds = marks.row(
        _device_speed(layer_seconds),
        marks.stat(spelt(round(gpu_digits, -9)), "one H100, in theory"),
        align="start",
    )
    return marks.column(
        _product(image, portraits[neuron], weight_table, dense_trace.sums[0], neuron),
        neuron_strip(dense_trace.sums[0], neuron),
        marks.panel("Digits a second through this layer", speeds),
    )

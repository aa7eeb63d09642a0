"""Every feature map and neuron of LeNet as it reads the digit, from the top down."""

import numpy as np

from content.convolution.race import sideways
from digitnet import Array, Trace
from unroll import Mark, figure, marks

# How many of a layer's maps go in a row.
_COLUMNS = {"maps1": 6, "pool1": 6, "maps2": 8, "pool2": 16}


def _limit(activations: Array) -> float:
    """One scale for a whole layer, which does not blow a faint one up."""
    return max(float(activations.max()), 1)


def _maps(maps: Array, columns: int) -> Mark:
    down, across = np.divmod(np.arange(len(maps)), columns)
    frames = marks.box(across, down, 1, 1, tone="muted", line_width=0.75, opacity=0.5)
    return marks.gallery(maps, frames, columns=columns, limit=_limit(maps))


def _dense(first: Array, second: Array) -> Mark:
    """Two rows of cells for each layer, with the narrower layer centred."""
    wide, narrow = (
        marks.heatmap(each.reshape(2, -1), limit=_limit(each)) for each in (first, second)
    )
    width, indent = len(first) / 2, (len(first) - len(second)) / 4
    return marks.canvas(
        marks.place(wide, 0, 0, width),
        marks.place(narrow, indent, 4, width - 2 * indent),
        size=(width, 6),
    )


@figure(
    alt="LeNet's feature maps shrink from layer to layer, and it reads {{ slid_traces[0].guess }}.",
    controls=[sideways],
)
def lenet_at_work(slid_traces: list[Trace]) -> Mark:
    trace = slid_traces[0]
    digits = np.arange(10)
    outputs = marks.nodes(digits + 0.5, 0.4, radius=0.38, text=digits, highlight=trace.guess)
    first, second = trace["relu1"], trace["relu2"]
    sizes = ["{1}×{2}".format(*trace[layer].shape) for layer in _COLUMNS]
    return marks.stages(
        marks.heatmap(trace.input, limit=1, key="digit"),
        *(_maps(trace[layer], columns) for layer, columns in _COLUMNS.items()),
        _dense(first, second),
        marks.canvas(outputs, size=(10, 0.8)),
        names=["Your digit", "Convolve", "Pool", "Convolve", "Pool", "Dense", "Verdict"],
        notes=[None, *sizes, f"{first.size}, {second.size}", None],
        widths=[0.16, *[0.9] * 6],
        direction="down",
    )

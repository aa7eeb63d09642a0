"""The control that chooses which hidden neuron the chapter follows."""

from digitnet import Array
from unroll import Mark, marks

_COLUMNS = 32


def neuron_strip(sums: Array, neuron: int) -> Mark:
    """A square for each neuron, shaded by its sum."""
    row, column = divmod(neuron, _COLUMNS)
    squares = marks.heatmap(
        sums.reshape(-1, _COLUMNS),
        marks.box(column, row, 1, 1, tone=["paper", "accent"], line_width=[6, 3]),
        scale="sum",
        limit=1.3 * float(abs(sums).max()),
        lines=True,
        pick="picked_neuron",
        picked=neuron,
    )
    title = marks.text(marks.strong(f"Neuron {neuron}", "accent"), f" of {len(sums)}. Pick any")
    key = marks.legend({"ink": "z > 0", "below": "z < 0"}, align="end")
    return marks.column(marks.row(title, key, widths=[1, 0]), squares, tight=True)

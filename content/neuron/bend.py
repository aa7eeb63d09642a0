"""ReLU, and the single layer that two layers become without it."""

from itertools import pairwise, product

import numpy as np

import digitnet
from digitnet import Array, Network, Trace
from unroll import Mark, Toggle, claim, figure, marks, value

relu_bend = Toggle(label="ReLU", default=True)


@value
def merged_layer(dense: Network) -> tuple[Array, Array]:
    """The weights and biases of the two layers, multiplied out."""
    hidden, output = dense["hidden1"], dense["output"]
    weights = digitnet.product(hidden.weights, output.weights)
    return weights, hidden.biases @ output.weights + output.biases


@value
def merged_scores(merged_layer: tuple[Array, Array], dense_trace: Trace) -> Array:
    weights, biases = merged_layer
    return dense_trace.input.ravel() @ weights + biases


@value
def stacked_scores(dense: Network, dense_trace: Trace, relu_bend: bool) -> Array:
    if relu_bend:
        return dense_trace.logits
    return dense["output"].forward(dense_trace.sums[0]).output


@value
def merging_gap(stacked_scores: Array, merged_scores: Array) -> float:
    return float(abs(stacked_scores - merged_scores).max())


@claim
def layers_merge_only_without_relu(merging_gap: float, relu_bend: bool) -> bool:
    return (merging_gap > 0.001) == relu_bend


def _bent_line(sums: Array, neuron: int, bent: bool) -> Mark:
    """Every neuron's sum is a dot on the line."""
    reach = float(np.ceil(abs(sums).max() * 1.1))
    outputs = sums.clip(min=0) if bent else sums
    z, output = float(sums[neuron]), float(outputs[neuron])
    floor, below = -reach * (0.3 if bent else 1), sums <= 0
    tones, names = np.where(below, "below", "ink"), [f"Neuron {each}" for each in range(len(sums))]
    reading = f"Neuron {neuron}\n{marks.number(z, '.2f')} in, {marks.number(output, '.2f')} out"
    silenced = marks.label(-reach, 0, f"{below.sum()} silenced", side="above-right", tone="below")
    return marks.plot(
        marks.line([-reach, 0], [-reach * (not bent), 0], tone="below", width=2.5),
        marks.line([0, reach], [0, reach], width=2.5),
        marks.dots(sums, outputs, tone=tones, size=11, opacity=0.3, tip=names),
        marks.line([z, z], [floor, output], tone="accent", width=1, dashed=True),
        marks.dot(z, output, size=17, key="neuron", tip=False),
        marks.label(
            -reach, reach, marks.strong(reading, "accent"), side="below-right", size="normal"
        ),
        silenced if bent else None,
        x=marks.Axis(-reach, reach, "The sum, z", ticks=[-reach, 0, reach]),
        y=marks.Axis(floor, reach, ticks=[0, reach]),
        aspect=2.5,
    )


def _wiring(*sizes: int, bent: bool = False) -> Mark:
    """A thumbnail of a network. A hidden neuron shows the line that it follows."""
    layers = [
        [(x, 8 + (row - (size - 1) / 2) * (2.8 if size > 4 else 4.2)) for row in range(size)]
        for x, size in zip(np.linspace(1, 23, len(sizes)), sizes, strict=True)
    ]
    edges = np.concatenate([list(product(*pair)) for pair in pairwise(layers)])
    outer_x, outer_y = np.transpose(layers[0] + layers[-1])
    x, y = np.reshape(layers[1:-1], (-1, 2)).T
    across, down = ([-1.1, 0.1, 1], [0.5, 0.5, -0.7]) if bent else ([-0.9, 0, 0.9], [0.9, 0, -0.9])
    return marks.canvas(
        marks.links(edges[:, 0], edges[:, 1], tone="muted", width=0.6, opacity=0.6),
        marks.circle(outer_x, outer_y, 0.7, tone=None, fill="ink"),
        marks.circle(x, y, 1.9, fill="paper", line_width=1),
        marks.line(x[:, None] + across, y[:, None] + down, tone="accent", width=1.5),
        size=(24, 16),
    )


@value
def wiring_thumbnails(relu_bend: bool) -> tuple[Mark, Mark]:
    return _wiring(6, 4, 3, bent=relu_bend), _wiring(6, 3)


@figure(
    alt="With ReLU {{ 'on' if relu_bend else 'off' }}, the scores of two layers and of the single "
    "layer made from them differ by at most {{ merging_gap:.1f }}. Neuron {{ neuron }} has the sum "
    "{{ weighing.z:z.2f }}.",
    controls=[relu_bend],
)
def bend_and_merge(
    dense_trace: Trace,
    neuron: int,
    relu_bend: bool,
    stacked_scores: Array,
    merged_scores: Array,
    wiring_thumbnails: tuple[Mark, Mark],
) -> Mark:
    sums = dense_trace.sums[0]
    both = np.concatenate([stacked_scores, merged_scores, dense_trace.logits, [0]])
    span = (float(both.min()), float(both.max()))

    def scores(title: str, wiring: Mark, values: Array) -> Mark:
        best = int(values.argmax())
        chart = marks.columns(values, span=span, aspect=6.5, format=None, highlight=best)
        return marks.panel(title, marks.row(wiring, chart, widths=[1, 3.6]))

    outcome = "different scores" if relu_bend else "the very same scores"
    return marks.column(
        marks.panel(
            "With ReLU, the output is max(0, z)" if relu_bend else "With no bend, the output is z",
            _bent_line(sums, neuron, relu_bend),
        ),
        scores("Two layers score the ten digits", wiring_thumbnails[0], stacked_scores),
        scores(f"Merged into one: {outcome}", wiring_thumbnails[1], merged_scores),
    )

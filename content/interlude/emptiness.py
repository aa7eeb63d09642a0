"""A digit faded until only the biases are left."""

import numpy as np

import digitnet
from content.interlude.specimens import panels_of, specimen_digit
from content.style import verdict
from digitnet import Array, Examples, Network, Trace
from unroll import Mark, Slider, figure, marks, value

ink_left = Slider(0, 100, default=0, label="Ink", unit="%")


@value
def faded_trace(small: Network, digit_examples: Examples, ink_left: int) -> Trace:
    return small.trace(digitnet.to_input(digit_examples.clean.image) * (ink_left / 100))


def _sums(sums: Array, biases: Array) -> Mark:
    """Each sum as a bar, and its bias as a dot."""
    neurons, tones = range(len(sums)), np.where(sums < 0, "below", "muted")
    return marks.plot(
        marks.bar(neurons, sums, tone=tones, opacity=0.65, tip="Sum"),
        marks.dots(neurons, biases, size=5, tip="Bias"),
        x=marks.Axis(ticks=[], format=lambda neuron: f"neuron {neuron:.0f}"),
        aspect=4.4,
    )


@figure(
    alt="With {{ ink_left }}% of a digit's ink, the network answers {{ faded_trace.guess }}, with "
    "{{ percent(faded_trace.confidence) }} confidence.",
    controls=[ink_left, specimen_digit],
)
def fading_out(small: Network, faded_trace: Trace) -> Mark:
    first, second, _ = panels_of(small, faded_trace)
    shares, guess = faded_trace.probabilities, faded_trace.guess
    return marks.column(
        marks.row(
            marks.heatmap(faded_trace.input, limit=1),
            marks.columns(shares, span=(0, 1), highlight=guess, format=None, aspect=3.8),
            verdict(guess, faded_trace.confidence),
            widths=[1.3, 3.8, 1],
        ),
        marks.panel("Layer 1: sums (bars) and biases (dots)", _sums(first.sums, first.biases)),
        marks.panel("Layer 2", _sums(second.sums, second.biases)),
    )

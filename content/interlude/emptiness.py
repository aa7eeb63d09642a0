"""A digit faded until only the biases are left."""

import numpy as np

import digitnet
from content.interlude.specimens import panels_of, specimen_digit
from content.style import verdict
from digitnet import Array, Examples, Network, Trace
from unroll import Mark, Slider, Step, claim, figure, marks, value

ink_left = Slider(0, 100, default=0, label="Ink", unit="%")


@value
def faded_trace(small: Network, digit_examples: Examples, ink_left: int) -> Trace:
    """The pass for a clean digit, with every pixel turned down by the same factor."""
    return small.trace(digitnet.to_input(digit_examples.clean.image) * (ink_left / 100))


@value
def empty_trace(small: Network, digit_examples: Examples) -> Trace:
    return small.trace(0 * digit_examples.clean.image)


@claim
def ink_dwarfs_the_biases(trio_traces: dict[str, Trace], empty_trace: Trace) -> bool:
    return bool(abs(trio_traces["clean"].sums[0]).mean() > 5 * abs(empty_trace.sums[0]).mean())


def _sums(sums: Array, biases: Array, aspect: float) -> Mark:
    """Each sum as a bar, and its bias as a dot."""
    neurons, tones = range(len(sums)), np.where(sums < 0, "below", "muted")
    return marks.plot(
        marks.part("sums", marks.bar(neurons, sums, tone=tones, opacity=0.65, tip="Sum")),
        marks.part("biases", marks.dots(neurons, biases, size=5, tip="Bias")),
        x=marks.Axis(ticks=[], format=lambda neuron: f"neuron {neuron:.0f}"),
        aspect=aspect,
    )


@figure(
    alt="With {{ ink_left }}% of a digit's ink, the network answers {{ faded_trace.guess }}, with "
    "{{ percent(faded_trace.confidence) }} confidence.",
    controls=[specimen_digit],
)
def fading_out(
    step: Step,
    small: Network,
    trio_traces: dict[str, Trace],
    empty_trace: Trace,
    faded_trace: Trace,
) -> Mark:
    trace = [trio_traces["clean"], empty_trace, faded_trace][step.beat]
    first, second, _ = panels_of(small, trace)
    picture = marks.heatmap(trace.input, limit=1, key="clean")
    title = "Layer 1: sums (bars) and biases (dots)"
    if step.beat < 2:
        return marks.column(
            marks.row(None, picture, None),
            marks.panel(title, _sums(first.sums, first.biases, aspect=2.2)),
        )
    shares = marks.columns(
        trace.probabilities, span=(0, 1), highlight=trace.guess, format=None, aspect=3.8
    )
    return marks.column(
        marks.row(
            picture,
            marks.part("shares", shares),
            marks.part("verdict", verdict(trace.guess, trace.confidence)),
            widths=[1.3, 3.8, 1],
        ),
        marks.panel(title, _sums(first.sums, first.biases, aspect=4.4)),
        marks.part("layer 2", marks.panel("Layer 2", _sums(second.sums, second.biases, 4.4))),
    )

"""A second-layer neuron of the small network, opened into the neurons that feed it."""

from collections.abc import Iterator

import numpy as np

from content.style import firing_text, inked_portrait
from digitnet import Array, Digits, Image, Network, Trace
from unroll import Mark, Pick, figure, marks, value

_EACH_WAY = 3  # How many of the highest weights are drawn, and how many of the lowest.
_FAVOURITES = 8
_PORTRAIT, _EDGES_FROM, _NODES_AT = 15.5, 30, 52
_HEADING = 6

picked_deep_neuron = Pick(25)


@value
def deep_trace(small: Network, image: Image) -> Trace:
    return small.trace(image)


@value
def deep_neuron(picked_deep_neuron: int | None, small: Network, deep_trace: Trace) -> int:
    """Until the reader picks one, the neuron that adds most to the small network's guess."""
    if picked_deep_neuron is not None:
        return picked_deep_neuron
    return int((deep_trace.activations[1] * small["output"].weights[:, deep_trace.guess]).argmax())


@value
def deep_sum(deep_trace: Trace, deep_neuron: int) -> float:
    return float(deep_trace.sums[1][deep_neuron])


@value
def deep_test_sums(sample_trace: Trace) -> Array:
    return sample_trace.sums[1]


@value
def deep_favourites(deep_test_sums: Array, deep_neuron: int, test_digits: Digits) -> Digits:
    return test_digits[np.argsort(-deep_test_sums[:, deep_neuron], kind="stable")[:_FAVOURITES]]


@value
def deep_kinds(deep_favourites: Digits) -> str:
    """Their labels in words: "all 7s", or "a mixture of 2s, 3s and 7s"."""
    *others, last = (f"{kind}s" for kind in sorted(set(deep_favourites.labels.tolist())))
    return f"a mixture of {', '.join(others)} and {last}" if others else f"all {last}"


def _first_layer(
    small: Network, image: Image, outputs: Array, weights: Array, target: float
) -> Iterator[marks.Shape]:
    """The neurons with the highest and the lowest weights, each joined to the opened one."""
    ranked = np.argsort(-weights)
    feeders = np.append(ranked[:_EACH_WAY], ranked[-_EACH_WAY:])
    outputs, weights = outputs[feeders], weights[feeders]
    lefts = np.linspace(0, 100 - _PORTRAIT, len(feeders))
    middles, strengths = lefts + _PORTRAIT / 2, np.where(outputs > 0, 1, 0.35)
    for feeder, left, strength in zip(feeders, lefts, strengths, strict=True):
        portrait = inked_portrait(small["hidden1"].weights[:, feeder].reshape(image.shape), image)
        yield marks.place(
            portrait, left, _HEADING, _PORTRAIT, opacity=strength, key=f"feeder {feeder}"
        )
    starts, end = [(x, _EDGES_FROM) for x in middles], (target, _NODES_AT - 2)
    yield marks.links(starts, end, weights, curve="down", width=4, opacity=strengths)
    signals = [f"{output:.2f}\n" if output else "silent\n" for output in outputs]
    factors = [
        marks.strong(f"× {marks.number(weight, '+.2f')}", "positive" if weight > 0 else "negative")
        for weight in weights
    ]
    yield marks.label(middles, _HEADING + _PORTRAIT + 4.4, signals, factors)


@figure(
    alt="First-layer portraits feed neuron {{ deep_neuron }} of the second layer, whose sum for "
    "your drawing is {{ deep_sum:z.2f }}."
)
def opened_neuron(
    small: Network,
    image: Image,
    deep_trace: Trace,
    deep_neuron: int,
    deep_sum: float,
    deep_favourites: Digits,
) -> Mark:
    first, second = deep_trace.activations
    weights = small["hidden2"].weights[:, deep_neuron]
    pitch = 100 / len(second)
    across = (np.arange(len(second)) + 0.5) * pitch
    names = [f"Neuron {index}" for index in range(len(second))]
    wiring = marks.canvas(
        marks.label(
            0, _HEADING, marks.strong("What it wants most", "positive"), side="above-right"
        ),
        marks.label(
            100, _HEADING, marks.strong("What it wants least", "negative"), side="above-left"
        ),
        *_first_layer(small, image, first, weights, across[deep_neuron]),
        marks.nodes(across, _NODES_AT, second, radius=1.5),
        marks.circle(across[deep_neuron], _NODES_AT, 2, tone="accent", line_width=3, key="opened"),
        marks.targets(
            across - pitch / 2,
            _NODES_AT - 2,
            pitch,
            4,
            text=names,
            pick="picked_deep_neuron",
            picked=deep_neuron,
        ),
        size=(100, _NODES_AT + 2),
    )
    state = f"fires at {firing_text(deep_sum)}" if deep_sum > 0 else "is silent"
    return marks.column(
        marks.panel(f"First layer: {2 * _EACH_WAY} of its {len(first)} neurons", wiring),
        marks.text(
            marks.strong("Second layer: "),
            marks.strong(f"neuron {deep_neuron} {state}", "accent"),
            ". Pick any circle",
        ),
        marks.panel(
            "The test digits that excite it most",
            marks.gallery(deep_favourites.images, columns=_FAVOURITES, limit=255),
        ),
    )

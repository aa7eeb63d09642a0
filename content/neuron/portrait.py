"""A neuron's weights as a picture, and the test digits that suit them best."""

from dataclasses import dataclass, replace

import numpy as np

import digitnet
from content.neuron.picker import neuron_strip
from content.neuron.summing import SIGN_KEY, Weighing
from content.shared import drawing
from digitnet import Array, Digits, Network, Trace
from unroll import Mark, Pick, figure, marks, value

FAVOURITES = 9

tried_favourite = Pick(FAVOURITES, reset_by=drawing)


@dataclass(frozen=True)
class Tastes:
    """How one neuron answers the page's test digits."""

    favourites: Digits
    fires_for: int

    @property
    def commonest(self) -> int:
        return int(np.bincount(self.favourites.labels).argmax())

    @property
    def commonest_count(self) -> int:
        return int(np.bincount(self.favourites.labels).max())


@value
def tastes(dense: Network, neuron: int, test_lists: Array, test_digits: Digits) -> Tastes:
    layer = dense["hidden1"]
    sums = test_lists @ layer.weights[:, neuron] + layer.biases[neuron]
    return Tastes(test_digits[np.argsort(-sums, kind="stable")[:FAVOURITES]], int((sums > 0).sum()))


@value
def sitter(weighing: Weighing, tastes: Tastes, tried_favourite: int | None) -> Weighing:
    """The image that lies over the portrait: the reader's, or a favourite that they are trying."""
    if tried_favourite is None:
        return weighing
    return replace(weighing, pixels=digitnet.to_input(tastes.favourites.images[tried_favourite]))


@value
def sitter_name(tastes: Tastes, tried_favourite: int | None) -> str:
    if tried_favourite is None:
        return "your ink"
    return f"that {tastes.favourites.labels[tried_favourite]}"


def _ink_outline(pixels: Array) -> list[marks.Shape]:
    """The border of the ink, which leaves the weights beneath it in view."""
    inked = np.pad(pixels > pixels.max() / 3, 1).T
    level = np.argwhere(inked[1:-1, 1:] != inked[1:-1, :-1])
    upright = np.argwhere(inked[1:, 1:-1] != inked[:-1, 1:-1])
    starts = np.concatenate([level, upright])
    ends = starts + np.repeat([(1, 0), (0, 1)], [len(level), len(upright)], axis=0)
    return [
        marks.links(starts, ends, tone="paper", width=5, opacity=0.7),
        marks.links(starts, ends),
    ]


def _account(weighing: Weighing) -> Mark:
    gained, lost = weighing.printed
    entries: list[tuple[str, str, marks.Tone]] = [
        (marks.number(gained, "+.2f"), "ink on green", "positive"),
        (marks.number(-lost, "+.2f"), "on magenta", "negative"),
        (marks.number(weighing.bias, "+.2f"), "bias", "muted"),
        (f"{weighing.activation:.2f}", "after ReLU", "accent" if weighing.fires else "below"),
    ]
    *terms, result = (marks.stat(*words, tone=tone, align="center") for *words, tone in entries)
    return marks.row(*terms, marks.symbol("→"), result, widths=[1, 1, 1, 0, 1])


@figure(
    alt="The weights of neuron {{ neuron }} under the outline of {{ sitter_name }}, which gives "
    "it an activation of {{ sitter.activation:.2f }}. The test digits with its highest sums are "
    "labelled {{ ', '.join(map(str, tastes.favourites.labels)) }}."
)
def neuron_portrait(
    sitter: Weighing,
    sitter_name: str,
    tastes: Tastes,
    tried_favourite: int | None,
    dense_trace: Trace,
    neuron: int,
) -> Mark:
    images, labels = tastes.favourites.images, tastes.favourites.labels
    portrait = marks.heatmap(
        sitter.weights, _ink_outline(sitter.pixels), scale="weight", limit=sitter.full_colour
    )
    favourites = [
        marks.pickable(
            marks.panel(None, marks.heatmap(image, limit=255), str(label), centred=True),
            pick="tried_favourite",
            index=index,
            label=f"Try favourite {index + 1}, labelled {label}",
            picked=index == tried_favourite,
        )
        for index, (image, label) in enumerate(zip(images, labels, strict=True))
    ]
    title = "Its favourites" if tastes.fires_for >= FAVOURITES else "Its highest sums"
    return marks.column(
        marks.row(
            marks.panel(f"The weights, under {sitter_name}", portrait, SIGN_KEY),
            marks.panel(title, marks.grid(favourites, columns=3), "Pick one to try it on"),
            widths=[7, 5],
            align="start",
        ),
        _account(sitter),
        neuron_strip(dense_trace.sums[0], neuron),
    )

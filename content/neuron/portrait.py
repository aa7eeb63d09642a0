"""A neuron's weights as a picture, under the reader's ink and beside its favourites."""

import numpy as np

from content.neuron.picker import neuron_strip
from content.neuron.summing import SIGN_KEY, full_colour
from content.neuron.tastes import FAVOURITES, Tastes
from content.neuron.weighing import Weighing
from digitnet import Array, Trace
from digitnet.images import IMAGE_SIZE
from unroll import Mark, Step, figure, marks, value

ACCOUNTED, AMONG_FAVOURITES = 1, 3


@value
def portrait_beat(step: Step) -> int:
    return min(step.beat, AMONG_FAVOURITES)


def _ink_outline(pixels: Array, key: str | None) -> Mark:
    """The border of the ink, which leaves the weights beneath it in view."""
    inked = np.pad(pixels > pixels.max() / 3, 1).T
    level = np.argwhere(inked[1:-1, 1:] != inked[1:-1, :-1])
    upright = np.argwhere(inked[1:, 1:-1] != inked[:-1, 1:-1])
    starts = np.concatenate([level, upright])
    ends = starts + np.repeat([(1, 0), (0, 1)], [len(level), len(upright)], axis=0)
    return marks.canvas(
        marks.links(starts, ends, tone="paper", width=5, opacity=0.7),
        marks.links(starts, ends),
        size=(IMAGE_SIZE, IMAGE_SIZE),
        key=key,
    )


def _account(weighing: Weighing) -> Mark:
    gained, lost = weighing.printed
    entries: list[tuple[str, str, marks.Tone]] = [
        (marks.number(gained, "+.2f"), "ink on green", "positive"),
        (marks.number(-lost, "+.2f"), "on magenta", "negative"),
        (marks.number(weighing.bias, "+.2f"), "bias", "muted"),
        (f"{weighing.activation:.2f}", "after ReLU", "accent" if weighing.fires else "below"),
    ]
    *terms, result = (
        marks.part(name, marks.stat(amount, name, tone=tone, align="center"))
        for amount, name, tone in entries
    )
    return marks.row(*terms, marks.symbol("→"), result, widths=[1, 1, 1, 0, 1])


def _favourites(tastes: Tastes, tried: int | None) -> Mark:
    images, labels = tastes.favourites.images, tastes.favourites.labels
    buttons = [
        marks.pickable(
            marks.panel(None, marks.heatmap(image, limit=255), str(label), centred=True),
            pick="tried_favourite",
            index=index,
            label=f"Try favourite {index + 1}, labelled {label}",
            picked=index == tried,
        )
        for index, (image, label) in enumerate(zip(images, labels, strict=True))
    ]
    title = "Its favourites" if tastes.fires_for >= FAVOURITES else "Its highest sums"
    return marks.panel(title, marks.grid(buttons, columns=3), "Pick one to try it on")


@figure(
    alt="The weights of neuron {{ neuron }} under the outline of {{ sitter_name }}, which gives "
    "it an activation of {{ sitter.activation:.2f }}."
    "{{ if portrait_beat == AMONG_FAVOURITES }} The test digits with its highest sums are "
    "labelled {{ ', '.join(map(str, tastes.favourites.labels)) }}.{{ end }}"
)
def neuron_portrait(
    portrait_beat: int,
    sitter: Weighing,
    sitter_name: str,
    tastes: Tastes,
    tried_favourite: int | None,
    dense_trace: Trace,
    neuron: int,
) -> Mark:
    """The weights in the shape of the image; what the ink earns from them; what earns most."""
    outline = _ink_outline(sitter.pixels, "digit" if tried_favourite is None else None)
    weights = marks.heatmap(
        sitter.weights,
        marks.part("ink", marks.place(outline, 0, 0, IMAGE_SIZE)),
        scale="weight",
        limit=full_colour(sitter.weights),
        key="portrait",
    )
    title = f"The weights, under {sitter_name}" if sitter.pixels.any() else "The weights"
    portrait = marks.panel(title, weights, SIGN_KEY)
    if portrait_beat < AMONG_FAVOURITES:
        account = _account(sitter) if portrait_beat >= ACCOUNTED else None
        return marks.column(marks.row("", portrait, "", widths=[1, 6, 1]), account)
    favourites = marks.part("favourites", _favourites(tastes, tried_favourite))
    return marks.column(
        marks.row(portrait, favourites, widths=[7, 5], align="start"),
        _account(sitter),
        neuron_strip(dense_trace.sums[0], neuron),
    )

"""Which neurons fire for a clean example of each digit, and for the reader's."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

import digitnet
from content.interlude.diagram import WIDTH, across
from digitnet import Image, Network, Trace
from unroll import Choice, Mark, claim, figure, marks, value

Firing = NDArray[np.bool_]
PITCH, THUMBNAIL, RADIUS = 1.8, 1.8, 0.36

roll_layer = Choice({0: "Layer 1", 1: "Layer 2"}, label="Show", default=0)


@value
def clean_trace(small: Network) -> Trace:
    return small.trace(np.stack([examples.clean.image for examples in digitnet.load_examples()]))


@value
def clean_firing(clean_trace: Trace, roll_layer: int) -> Firing:
    """Digits × neurons."""
    return clean_trace.sums[roll_layer] > 0


@value
def clean_silences(clean_firing: Firing) -> list[int]:
    counts: list[int] = (~clean_firing).sum(axis=1).tolist()
    return counts


@claim
def every_neuron_fires_for_some_clean_digit(clean_trace: Trace) -> bool:
    return all((sums > 0).any(axis=0).all() for sums in clean_trace.sums)


@value
def your_firing(small: Network, image: Image, roll_layer: int) -> Firing:
    return small.trace(image).sums[roll_layer] > 0


def _roll(image: ArrayLike, firing: Firing, tone: marks.Tone, key: str | None = None) -> Mark:
    xs, y = across(WIDTH) + PITCH, PITCH / 2
    return marks.canvas(
        marks.place(marks.heatmap(image, framed=False, key=key), 0, y - THUMBNAIL / 2, THUMBNAIL),
        marks.circle(xs[~firing], y, RADIUS, tone="muted", line_width=1, opacity=0.6),
        marks.circle(xs[firing], y, RADIUS, tone=tone, fill=tone, line_width=1),
        marks.label(WIDTH + 2 * PITCH, y, str((~firing).sum()), side="left", tone=tone),
        size=(WIDTH + 2 * PITCH, PITCH),
    )


@value
def clean_rolls(clean_trace: Trace, clean_firing: Firing) -> Mark:
    rolls = (_roll(*each, "ink") for each in zip(clean_trace.input, clean_firing, strict=True))
    return marks.column(*rolls, tight=True)


@figure(
    alt="Each digit silences its own set of neurons. Your drawing silences "
    "{{ (~your_firing).sum() }} in layer {{ roll_layer + 1 }}.",
    controls=[roll_layer],
)
def roll_call(clean_rolls: Mark, image: Image, your_firing: Firing) -> Mark:
    heading = marks.row(
        marks.text(marks.strong("One neuron per column. "), "Filled ones fire."),
        marks.text("Silent", tone="muted", size="small"),
        widths=[1, 0],
        align="end",
    )
    yours = marks.panel("Your drawing", _roll(image, your_firing, "accent", key="digit"))
    return marks.column(heading, clean_rolls, yours, tight=True)

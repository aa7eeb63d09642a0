"""Which neurons fire for a clean example of each digit, and for the reader's."""

import numpy as np
from numpy.typing import NDArray

import digitnet
from content.interlude.diagram import WIDTH, across
from digitnet import Image, Network, Trace
from unroll import Choice, Mark, Step, claim, figure, marks, value

Firing = NDArray[np.bool_]
PITCH, RADIUS = 2, 0.36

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
    """A neuron fires if its sum is above zero."""
    return small.trace(image).sums[roll_layer] > 0


def _rolls(firing: Firing, tone: marks.Tone, *pictures: marks.Shape) -> Mark:
    """A row of neurons for each image, and a count of the silent."""
    middles = (np.arange(len(firing)) + 0.5) * PITCH
    x, y = np.meshgrid(across(WIDTH) + PITCH, middles)
    empty = marks.circle(x[~firing], y[~firing], RADIUS, tone="muted", line_width=1, opacity=0.6)
    counts = marks.label(WIDTH + 2 * PITCH, middles, (~firing).sum(axis=1), side="left", tone=tone)
    return marks.canvas(
        marks.part("silent", empty, counts),
        marks.circle(x[firing], y[firing], RADIUS, tone=tone, fill=tone, line_width=1),
        *pictures,
        size=(WIDTH + 2 * PITCH, len(firing) * PITCH),
    )


@value
def clean_rolls(clean_trace: Trace, clean_firing: Firing) -> Mark:
    pictures = marks.place(marks.gallery(clean_trace.input, columns=1), 0, 0, PITCH)
    return marks.part("clean digits", _rolls(clean_firing, "ink", pictures))


@figure(
    alt="Each digit silences its own set of neurons. Your drawing silences "
    "{{ (~your_firing).sum() }} in layer {{ roll_layer + 1 }}.",
    controls=[roll_layer],
)
def roll_call(step: Step, clean_rolls: Mark, image: Image, your_firing: Firing) -> Mark:
    digit = marks.heatmap(image, limit=255, framed=step.beat == 0, key="digit")
    heading = marks.row(
        marks.text(marks.strong("One neuron per column. "), "Filled ones fire."),
        marks.text("Silent", tone="muted", size="small"),
        widths=[1, 0],
        align="end",
    )
    if step.beat == 0:
        above = marks.canvas(marks.place(digit, 2, 0, 5), size=(9, 5.4)), heading
        yours = _rolls(your_firing[None], "accent")
    else:
        above = heading, clean_rolls
        yours = _rolls(your_firing[None], "accent", marks.place(digit, 0, 0, PITCH))
    return marks.column(
        *above, marks.keyed("your row", marks.panel("Your drawing", yours)), tight=True
    )

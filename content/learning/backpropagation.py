"""The newborn's error on the reader's digit, passed backwards."""

import numpy as np

from content.learning.newborn import as_portraits
from content.shared import meant
from digitnet import Array, Gradients, Labels, Network, Trace
from unroll import Choice, Mark, claim, figure, marks, value

BLAMED_NEURONS = 6

blame_pretence = Choice(range(10), label="Pretend it is", reset_by=meant)


@value
def wanted_digit(blame_pretence: int | None, truth: int) -> int:
    """For this step alone."""
    return truth if blame_pretence is None else blame_pretence


@value
def blame(newborn_network: Network, newborn_trace: Trace, wanted_digit: int) -> Gradients:
    return newborn_network.backward(newborn_trace, wanted_digit)


@claim
def output_errors_cancel(blame: Gradients) -> bool:
    return bool(abs(blame["output"].sum()) < 1e-6)


@value
def blamed_neurons(blame: Gradients) -> Labels:
    """Those with most blame, and for contrast the one with least."""
    ranked = np.argsort(-np.abs(blame["hidden1"]), kind="stable")
    return np.sort(np.append(ranked[: BLAMED_NEURONS - 1], ranked[-1]))


def steepest(slopes: Array) -> float:
    return float(np.abs(slopes).max()) or 1


def _backward_flow(network: Network, gradients: Gradients, shown: Labels, truth: int) -> Mark:
    """Each weight is as thick as the error that it carries back. None reaches a silent neuron."""
    errors, blames = gradients["output"], gradients["hidden1"][shown]
    loads = network["output"].weights[shown].T * np.outer(abs(errors), blames != 0)
    return marks.network(
        [errors, blames],
        [loads],
        _amounts(errors, 0.22),
        _amounts(blames, 1.78),
        marks.label(0.5, 1, marks.strong("2. Errors flow back as blame"), boxed=True),
        direction="down",
        aspect=1.65,
        edge_width=4,
        text=[range(len(errors))],
        highlight=truth,
    )


def _amounts(amounts: Array, y: float) -> marks.Shape:
    texts = [marks.number(amount, ".2f") if amount else "silent" for amount in amounts]
    tones = np.select([amounts < 0, amounts > 0], ["below", "ink"], "muted")
    return marks.label((np.arange(len(amounts)) + 0.5) / len(amounts), y, texts, tone=tones)


@figure(
    alt="Error flows back from the ten outputs to the hidden neurons and their weights. The error "
    "at the true digit, {{ wanted_digit }}, is {{ blame['output'][wanted_digit]:.2f }}.",
    controls=[blame_pretence],
)
def blame_flow(
    newborn_network: Network, blame: Gradients, blamed_neurons: Labels, wanted_digit: int
) -> Mark:
    portraits = as_portraits(blame.weights["hidden1"][:, blamed_neurons], BLAMED_NEURONS)
    slopes = marks.gallery(
        portraits, columns=BLAMED_NEURONS, scale="sum", limit=steepest(portraits)
    )
    return marks.column(
        marks.panel(
            "1. Each output has an error",
            _backward_flow(newborn_network, blame, blamed_neurons, wanted_digit),
        ),
        marks.panel(
            "3. Blame × pixels = a slope for every weight",
            slopes,
            "A few of the hidden neurons. Blue is below zero.",
        ),
        tight=True,
    )

"""The newborn's error on the reader's digit, passed backwards."""

import numpy as np

from content.shared import meant
from digitnet import Array, Network, Trace
from unroll import Choice, claim, value

blame_pretence = Choice(range(10), label="Pretend it is", reset_by=meant)
slopes_hunch = Choice(
    {"static": "Static", "drawing": "My drawing", "nothing": "Nothing"}, label="The slopes show"
)


@value
def wanted_digit(blame_pretence: int | None, truth: int) -> int:
    """For this step alone."""
    return truth if blame_pretence is None else blame_pretence


@value
def output_errors(newborn_trace: Trace, wanted_digit: int) -> Array:
    """The probability that each output gave, minus what it should have given."""
    wanted = np.arange(10) == wanted_digit
    return np.asarray(newborn_trace.probabilities - wanted)


@value
def blame(newborn_network: Network, newborn_trace: Trace, output_errors: Array) -> Array:
    """Each hidden neuron adds up the errors through its weights. A silent one takes none."""
    fired = newborn_trace.sums[0] > 0
    return np.asarray(newborn_network["output"].weights @ output_errors * fired)


@value
def culprit(blame: Array) -> int:
    """The hidden neuron that takes most blame."""
    return int(np.abs(blame).argmax())


@value
def culprit_slopes(newborn_trace: Trace, blame: Array, culprit: int) -> Array:
    """A weight's slope is its neuron's blame times its pixel."""
    return np.asarray(blame[culprit] * newborn_trace.input)


@value
def slopes_look(culprit_slopes: Array) -> str:
    return "drawing" if culprit_slopes.any() else "nothing"


@claim
def output_errors_cancel(output_errors: Array) -> bool:
    return bool(abs(output_errors.sum()) < 1e-6)


@claim
def these_are_the_slopes_that_training_uses(
    newborn_network: Network,
    newborn_trace: Trace,
    wanted_digit: int,
    culprit: int,
    culprit_slopes: Array,
) -> bool:
    slopes = newborn_network.backward(newborn_trace, wanted_digit).weights["hidden1"]
    return np.allclose(slopes[:, culprit], culprit_slopes.ravel(), atol=1e-6)

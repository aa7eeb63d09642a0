"""What the three networks say, and how long each takes to say it."""

from collections.abc import Callable

import digitnet
from digitnet import Network
from unroll import timing, value

READERS = ("the dense network", "LeNet", "the LSTM")


@timing
def lenet_pass_seconds(lenet: Network) -> Callable[[], object]:
    """The digit is fixed, here and below, so that drawing does not restart the clock."""
    seven = digitnet.rasterize(digitnet.SAMPLES[7])
    return lambda: lenet.trace(seven).probabilities


@timing
def lstm_pass_seconds(lstm: Network) -> Callable[[], object]:
    seven = digitnet.trajectory(digitnet.SAMPLES[7])
    return lambda: lstm.trace(seven).probabilities


@value
def final_guesses(dense_guess: int, lenet_guess: int, lstm_guess: int) -> list[int]:
    return [dense_guess, lenet_guess, lstm_guess]


@value
def majority_guess(final_guesses: list[int]) -> int:
    return max(final_guesses, key=final_guesses.count)


@value
def dissenter(final_guesses: list[int]) -> int:
    """Which network is alone in its answer, when the other two agree."""
    return final_guesses.index(min(final_guesses, key=final_guesses.count))

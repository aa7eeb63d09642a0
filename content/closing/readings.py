"""The three networks side by side: what each looks at, what it says and what it costs."""

from collections.abc import Callable

import digitnet
from content.gesture.pen import spots, square
from content.gesture.vanishing import magnitude
from content.style import verdict
from digitnet import Gesture, Image, Network, Trace
from unroll import Mark, figure, marks, timing, value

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


def _fact(amount: str, meaning: str) -> Mark:
    return marks.stat(amount, meaning, size="normal", align="center")


def _reading(name: str, view: Mark, network: Network, trace: Trace, seconds: float | None) -> Mark:
    return marks.column(
        marks.panel(name, view, centred=True),
        verdict(trace.guess, trace.confidence),
        _fact(f"{network.parameter_count:,}", "parameters"),
        _fact(f"{network.multiply_adds:,}", "multiply-adds"),
        _fact("—", "time still to be measured")
        if seconds is None
        else _fact(f"{magnitude(seconds * 1e3)} ms", "on this device"),
    )


@figure(
    alt="The dense network reads {{ dense_guess }}, LeNet reads {{ lenet_guess }} and the LSTM "
    "reads {{ lstm_guess }}. Under each are its parameters, multiply-adds and time."
)
def three_readings(
    image: Image,
    gesture: Gesture,
    dense: Network,
    dense_trace: Trace,
    dense_seconds: float | None,
    lenet: Network,
    lenet_trace: Trace,
    lenet_pass_seconds: float | None,
    lstm: Network,
    lstm_trace: Trace,
    lstm_pass_seconds: float | None,
) -> Mark:
    pixels = marks.heatmap(image, limit=255, key="digit")
    maps = square(marks.place(marks.gallery(lenet_trace["pool1"][:4], columns=2), 0, 0, 1))
    places = spots(gesture)
    path = square(
        marks.line(*places.T, tone="muted", width=1),
        marks.dots(*places[~gesture.lifted].T, size=4),
        marks.dot(*places[-1], size=9),
    )
    return marks.row(
        _reading("Dense", pixels, dense, dense_trace, dense_seconds),
        _reading("LeNet", maps, lenet, lenet_trace, lenet_pass_seconds),
        _reading("LSTM", path, lstm, lstm_trace, lstm_pass_seconds),
        align="start",
    )

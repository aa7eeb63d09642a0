"""The three networks side by side: what each looks at, what it says and what it costs."""

from content.gesture.pen import spots, square
from content.gesture.vanishing import magnitude
from content.style import verdict
from digitnet import Gesture, Image, Network, Trace
from unroll import Mark, figure, marks


def _fact(amount: str, meaning: str) -> Mark:
    return marks.part(meaning, marks.stat(amount, meaning, size="normal", align="center"))


def _reading(name: str, view: Mark, network: Network, trace: Trace, seconds: float | None) -> Mark:
    facts = marks.column(
        marks.panel(name, view, centred=True),
        marks.part("verdicts", verdict(trace.guess, trace.confidence)),
        _fact(f"{network.parameter_count:,}", "parameters"),
        _fact(f"{network.multiply_adds:,}", "multiply-adds"),
        _fact("—", "time still to be measured")
        if seconds is None
        else _fact(f"{magnitude(seconds * 1e3)} ms", "on this device"),
    )
    return marks.part(name, facts)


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

"""A plain recurrent network reads the gesture, one point at a time."""

from dataclasses import replace

import numpy as np

import digitnet
from content.gesture.pen import POINTS, TIME_AXIS, replay
from content.style import share_axis, verdict
from digitnet import Array, Gesture, Network, Trace
from digitnet.gesture import STEPS
from unroll import Mark, Player, figure, marks, value

_CURVES = [[f"Belief in {digit}"] for digit in range(10)]

reading_frame = Player(STEPS, label="Time", default=STEPS // 2 - 1)


@value
def rnn() -> Network:
    return digitnet.load("rnn")


@value
def memory_size(rnn: Network) -> int:
    return len(rnn["output"].weights)


@value
def rnn_trace(rnn: Network, gesture: Gesture) -> Trace:
    return rnn.trace(gesture.sequence)


@value
def belief_so_far(rnn_trace: Trace, reading_frame: int) -> Array:
    belief: Array = rnn_trace.beliefs[reading_frame]
    return belief


@value
def rnn_settles(rnn_trace: Trace) -> int:
    """The point from which the favourite digit never changes again."""
    wavering = POINTS[rnn_trace.beliefs.argmax(axis=1) != rnn_trace.guess]
    return int(wavering.max(initial=0)) + 1


def _peak_labels(beliefs: Array, favourite: int) -> marks.Shape:
    """Names each digit that has been in the running at its peak, where there is room."""
    peaks: dict[int, tuple[int, float]] = {}
    for digit in [favourite, *np.argsort(-beliefs.max(axis=0)).tolist()]:
        point, share = int(beliefs[:, digit].argmax()) + 1, float(beliefs[:, digit].max())
        crowded = any(abs(point - x) < 5 and abs(share - y) < 0.3 for x, y in peaks.values())
        if not peaks or (share > 0.2 and not crowded):
            peaks[digit] = point, share
    points, shares = np.transpose(list(peaks.values()))
    names = [marks.strong(digit, "accent" if digit == favourite else "muted") for digit in peaks]
    keys = [f"peak of {digit}" for digit in peaks]
    return marks.label(points.clip(min=2), shares, names, side="above", key=keys)


def _belief_chart(beliefs: Array) -> Mark:
    points, favourite = POINTS[: len(beliefs)], int(beliefs[-1].argmax())
    return marks.plot(
        marks.rule(x=len(beliefs)),
        marks.line(points, beliefs.T, tone="muted", width=1.2, key=_CURVES),
        marks.line(points, beliefs[:, favourite], tone="accent", width=3, tip=False),
        _peak_labels(beliefs, favourite),
        x=TIME_AXIS,
        y=replace(share_axis(), high=1.15),  # With room for a name above a peak.
        aspect=2.5,
    )


def _memory(title: str, numbers: Array) -> Mark:
    return marks.panel(title, marks.heatmap(numbers.reshape(16, -1), scale="sum", limit=1))


@figure(
    alt="The pen at point {{ reading_frame + 1 }}, the network's memory before and after it, and "
    "its belief in each digit so far. The favourite is {{ belief_so_far.argmax() }}.",
    controls=[reading_frame],
)
def running_memory(
    gesture: Gesture, rnn_trace: Trace, belief_so_far: Array, reading_frame: int
) -> Mark:
    memories = rnn_trace["memory.hidden"]
    after = memories[reading_frame]
    before = memories[reading_frame - 1] if reading_frame else np.zeros_like(after)
    pen = marks.keyed("digit", replay(gesture, reading_frame))
    return marks.column(
        marks.column(
            marks.row(
                marks.panel(f"Point {reading_frame + 1}", pen),
                marks.symbol("+"),
                _memory("Memory", before),
                marks.symbol("→"),
                _memory("Updated", after),
                widths=[2, 0, 1, 0, 1],
            ),
            marks.legend({"ink": "+ above zero", "below": "− below zero"}, align="end"),
            tight=True,
        ),
        marks.panel(
            "Belief in each digit so far",
            marks.row(
                _belief_chart(rnn_trace.beliefs[: reading_frame + 1]),
                verdict(int(belief_so_far.argmax()), float(belief_so_far.max())),
                widths=[4.5, 1],
            ),
        ),
    )

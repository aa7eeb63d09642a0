"""The drawing as a movement, and how this chapter pictures one."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

import digitnet
from digitnet import Array, Gesture, Strokes
from digitnet.gesture import STEPS
from unroll import Mark, marks, value

POINTS = np.arange(1, STEPS + 1)
TIME_AXIS = marks.Axis(1, STEPS, "Point", ticks=[1, 20, 40, STEPS])


@value
def gesture(drawing: Strokes) -> Gesture:
    """Sixty evenly spaced points along the pen's path."""
    return digitnet.resample(drawing)


def spots(gesture: Gesture) -> Array:
    """The points as the network gets them, placed in a unit square with room for labels."""
    return 0.5 + 0.36 * gesture.sequence[:, :2]


def square(*shapes: marks.Shape | list[marks.Shape] | None, key: str | None = None) -> Mark:
    return marks.canvas(*shapes, size=(1, 1), framed=True, key=key)


def beads(
    places: Array, radius: ArrayLike = 0.012, fill: marks.Tone = "ink", opacity: float = 1
) -> marks.Shape:
    x, y = places.T
    return marks.circle(x, y, radius, tone=None, fill=fill, opacity=opacity)


def trail(places: Array, lifted: NDArray[np.bool_], frame: int) -> list[marks.Shape]:
    """The path up to a frame, with the pen at its tip. Points in the air are hollow."""
    read, aloft = places[: frame + 1], lifted[: frame + 1]
    inked = ~aloft[1:]
    return [
        marks.part(
            "points",
            beads(places[frame + 1 :], 0.008, "muted", 0.35),
            marks.segments(read[:-1][inked], read[1:][inked], width=1.5),
            beads(read[~aloft]),
        ),
        marks.part(
            "air", marks.circle(read[aloft, 0], read[aloft, 1], 0.011, tone="muted", line_width=1)
        ),
        _start_label(places),
        marks.dot(*places[frame], key="pen"),
    ]


def path_in_full(gesture: Gesture) -> Mark:
    """The reader's digit, for a figure in which it is small."""
    places = spots(gesture)
    return square(beads(places[~gesture.lifted], 0.025), key="digit")


def _start_label(places: Array) -> marks.Shape:
    """On the side that the pen moves away from."""
    x, y = places[0].tolist()
    rises = places[3, 1] < y - 0.02
    return marks.label(x, y, "start", side="below" if rises else "above", tone="muted")

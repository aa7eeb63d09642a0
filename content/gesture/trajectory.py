"""The same ink laid down in other orders: one picture, many sequences."""

import numpy as np

import digitnet
from content.gesture.pen import POINTS, TIME_AXIS, replay
from digitnet import Gesture, Image, Strokes
from digitnet.gesture import STEPS
from unroll import Choice, Mark, Player, claim, figure, marks, value

pen_order = Choice(
    {"drawn": "As drawn", "backwards": "Backwards", "reordered": "Reordered"},
    label="Order",
    default="drawn",
)
replay_frame = Player(STEPS, label="Replay", default=STEPS - 1, seconds=0.05)


def backwards(drawing: Strokes) -> Strokes:
    return [stroke[::-1] for stroke in drawing[::-1]]


def reordered(drawing: Strokes) -> Strokes:
    """The last stroke first. A lone stroke is cut in two, and its second half goes first."""
    if len(drawing) != 1:
        return drawing[::-1]
    stroke, half = drawing[0], len(drawing[0]) // 2
    return [stroke[half:], stroke[: half + 1]]


@value
def redrawn(drawing: Strokes, pen_order: str) -> Strokes:
    if pen_order == "drawn":
        return drawing
    return backwards(drawing) if pen_order == "backwards" else reordered(drawing)


@value
def redrawn_gesture(redrawn: Strokes) -> Gesture:
    return digitnet.resample(redrawn)


@value
def redrawn_image(redrawn: Strokes) -> Image:
    return digitnet.rasterize(redrawn)


@value
def changed_pixels(image: Image, redrawn_image: Image) -> int:
    return int((image != redrawn_image).sum())


@claim
def the_picture_forgets_the_order(changed_pixels: int) -> bool:
    return changed_pixels == 0


@value
def changed_points(gesture: Gesture, redrawn_gesture: Gesture) -> int:
    return int((np.abs(gesture.sequence - redrawn_gesture.sequence) > 1e-4).any(axis=1).sum())


def _track(title: str, ends: dict[float, str], axis: int, *gestures: Gesture, frame: int) -> Mark:
    """One coordinate through time, over its course as first drawn."""
    original, shown = (each.sequence[:, axis] for each in gestures)
    aloft = gestures[-1].lifted & (frame + 1 >= POINTS)
    low, high = ends
    chart = marks.plot(
        marks.line(POINTS, original, tone="muted", width=1.5, dashed=True, tip=False),
        marks.line(POINTS[: frame + 1], shown[: frame + 1], tip=False),
        marks.dots(POINTS[aloft], shown[aloft], size=6, tip=False),
        marks.dots(POINTS[aloft], shown[aloft], tone="paper", size=3.5, tip=False),
        marks.dot(frame + 1, shown[frame], size=10, tip=False),
        x=marks.Axis(1, STEPS, ticks=TIME_AXIS.ticks),
        y=marks.Axis(1.1 * low, 1.1 * high, ticks=ends),
        aspect=2.6,
    )
    return marks.panel(title, chart)


@figure(
    alt="Your drawing as a path of {{ STEPS }} points, beside its pixels. In this order, "
    "{{ changed_points }} points and {{ changed_pixels }} pixels differ from what you drew.",
    controls=[pen_order, replay_frame],
)
def pen_replay(
    gesture: Gesture,
    redrawn_gesture: Gesture,
    redrawn_image: Image,
    changed_points: int,
    changed_pixels: int,
    replay_frame: int,
) -> Mark:
    both = gesture, redrawn_gesture
    return marks.column(
        marks.row(
            marks.panel(
                "The movement",
                replay(redrawn_gesture, replay_frame),
                f"{changed_points} of {STEPS} points differ",
            ),
            marks.panel(
                "The picture",
                marks.heatmap(redrawn_image, limit=255, key="digit"),
                f"{changed_pixels} of {redrawn_image.size} pixels differ",
            ),
        ),
        marks.row(
            _track("Across, by point", {-1: "left", 1: "right"}, 0, *both, frame=replay_frame),
            _track("Down, by point", {1: "base", -1: "top"}, 1, *both, frame=replay_frame),
            align="start",
        ),
    )

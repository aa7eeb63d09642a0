"""The same ink laid down in other orders: one picture, many sequences."""

import numpy as np

import digitnet
from digitnet import Gesture, Image, Strokes
from unroll import Choice, claim, value

pen_order = Choice(
    {"drawn": "As drawn", "backwards": "Backwards", "reordered": "Reordered"},
    label="Order",
    default="drawn",
)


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

"""The digit moved off its mark, and how far it must go to change the verdict."""

from dataclasses import dataclass

import numpy as np

import digitnet
from content.shared import drawing
from digitnet import Image, Network, Trace
from unroll import Choice, Drag, Pick, value

REACH = 6
HEADINGS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
UPSET_HUNCHES = ("1 or 2", "3 or 4", "More")

upset_hunch = Choice(UPSET_HUNCHES, label="Pixels to change the verdict", reset_by=drawing)
nudge_frame = Pick(REACH + 1, default=0, reset_by=drawing)
nudge_drag = Drag(limit=REACH, reset_by=nudge_frame)


@dataclass(frozen=True)
class Upset:
    """A straight move that changes the verdict."""

    pixels: int
    heading: str
    guess: int


def along(heading: str, pixels: int) -> tuple[int, int]:
    right, down = HEADINGS[heading]
    return right * pixels, down * pixels


@value
def nudge_heading(upset: Upset | None) -> str:
    return upset.heading if upset else "left"


@value
def nudge_offset(
    nudge_drag: tuple[int, int], nudge_heading: str, nudge_frame: int
) -> tuple[int, int]:
    """A drag starts from the picked frame of the film."""
    right, down = along(nudge_heading, nudge_frame)
    return nudge_drag[0] + right, nudge_drag[1] + down


@value
def nudged(image: Image, nudge_offset: tuple[int, int]) -> Image:
    return digitnet.shift(image, *nudge_offset)


@value
def nudged_trace(dense: Network, nudged: Image) -> Trace:
    return dense.trace(nudged)


@value
def upset(dense: Network, image: Image, dense_guess: int) -> Upset | None:
    """The shortest within reach, if there is one."""
    moves = [(pixels, heading) for pixels in range(1, REACH + 1) for heading in HEADINGS]
    moved = np.stack([digitnet.shift(image, *along(way, pixels)) for pixels, way in moves])
    results = zip(moves, dense.trace(moved).guesses.tolist(), strict=True)
    return next((Upset(*move, guess) for move, guess in results if guess != dense_guess), None)


@value
def upset_answers(upset: Upset | None, blank: bool) -> list[str]:
    """The right prediction. There is none for an empty pad, which cannot be moved."""
    pixels = upset.pixels if upset else REACH
    return [] if blank else [UPSET_HUNCHES[(pixels - 1) // 2]]


@value
def nudged_errors(dense: Network) -> int:
    """Mistakes on the test set moved two pixels: the mean of the four directions."""
    return round(dense.record.test_count * (1 - dense.record.two_pixel_accuracy))


@value
def frame_in_view(nudge_offset: tuple[int, int], nudge_heading: str) -> int | None:
    """The frame of the film where the digit stands, unless it has been dragged off them all."""
    return next((by for by in range(REACH + 1) if along(nudge_heading, by) == nudge_offset), None)


@value
def moved_frames(image: Image, nudge_heading: str) -> Image:
    """The digit leaving its mark, a pixel at a time."""
    return np.stack([digitnet.shift(image, *along(nudge_heading, by)) for by in range(REACH + 1)])


@value
def moved_guesses(dense: Network, moved_frames: Image) -> list[int]:
    guesses: list[int] = dense.trace(moved_frames).guesses.tolist()
    return guesses

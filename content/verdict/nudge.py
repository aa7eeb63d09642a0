"""The digit moved off its mark, and how far it must go to change the verdict."""

from dataclasses import dataclass

import numpy as np

import digitnet
from content.shared import drawing
from content.style import percent, plural
from digitnet import Image, Network, Trace
from unroll import Drag, Mark, Pick, figure, marks, value

REACH = 6
HEADINGS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

nudge_frame = Pick(REACH + 1, default=0, reset_by=drawing)
nudge_drag = Drag(limit=REACH, reset_by=nudge_frame)


@dataclass(frozen=True)
class Upset:
    """A straight move that changes the verdict."""

    pixels: int
    heading: str
    guess: int


def _along(heading: str, pixels: int) -> tuple[int, int]:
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
    right, down = _along(nudge_heading, nudge_frame)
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
    moved = np.stack([digitnet.shift(image, *_along(way, pixels)) for pixels, way in moves])
    results = zip(moves, dense.trace(moved).guesses.tolist(), strict=True)
    return next((Upset(*move, guess) for move, guess in results if guess != dense_guess), None)


@value
def nudged_errors(dense: Network) -> int:
    """Mistakes on the test set moved two pixels: the mean of the four directions."""
    return round(dense.record.test_count * (1 - dense.record.two_pixel_accuracy))


@value
def frame_in_view(nudge_offset: tuple[int, int], nudge_heading: str) -> int | None:
    """The frame of the film where the digit stands, unless it has been dragged off them all."""
    return next((by for by in range(REACH + 1) if _along(nudge_heading, by) == nudge_offset), None)


@value
def nudge_film(dense: Network, image: Image, nudge_heading: str, frame_in_view: int | None) -> Mark:
    """The digit leaving its mark a pixel at a time, with the verdict under each frame."""
    moved = np.stack([digitnet.shift(image, *_along(nudge_heading, by)) for by in range(REACH + 1)])
    guesses: list[int] = dense.trace(moved).guesses.tolist()

    def frame(by: int, guess: int) -> Mark:
        changed = guess != guesses[0]
        reading = marks.text(
            marks.strong(str(guess), "accent") if changed else str(guess),
            size="large",
            align="center",
        )
        picture = marks.heatmap(moved[by], scale="accent" if changed else "ink", limit=255)
        return marks.pickable(
            marks.column(picture, reading, tight=True),
            pick="nudge_frame",
            index=by,
            label=f"{_whereabouts(*_along(nudge_heading, by))}, read as {guess}",
            picked=by == frame_in_view,
        )

    return marks.panel(
        f"Its verdict, moving {nudge_heading} a pixel at a time",
        marks.grid([frame(*each) for each in enumerate(guesses)], columns=len(guesses)),
    )


def _whereabouts(right: int, down: int) -> str:
    legs = ((right, "right" if right > 0 else "left"), (down, "down" if down > 0 else "up"))
    moves = [f"{abs(by)} {plural(abs(by), 'pixel')} {way}" for by, way in legs if by]
    return ", ".join(moves) or "On its mark"


@figure(
    alt="Your drawing, to be dragged off centre. Where it stands, it is read as "
    "{{ nudged_trace.guess }} with {{ percent(nudged_trace.confidence) }} confidence.",
)
def nudging(
    image: Image,
    nudged: Image,
    nudge_offset: tuple[int, int],
    nudged_trace: Trace,
    nudge_film: Mark,
) -> Mark:
    home = marks.heatmap(image, scale="accent", limit=255, framed=False)
    ghost = marks.place(home, 0, 0, len(image), opacity=0.22 if any(nudge_offset) else 0)
    beliefs = marks.bars(
        nudged_trace.probabilities,
        span=(0, 1),
        highlight=nudged_trace.guess,
        format=percent,
        thickness=2.9,
    )
    return marks.column(
        marks.row(
            marks.panel(
                "Drag your digit",
                marks.heatmap(nudged, ghost, limit=255, lines=True, key="digit", drag="nudge_drag"),
                _whereabouts(*nudge_offset) + ("; ink lost" if nudged.sum() < image.sum() else ""),
            ),
            marks.panel(f"Read as {nudged_trace.guess}", beliefs),
            widths=[5, 4],
            align="start",
        ),
        nudge_film,
    )

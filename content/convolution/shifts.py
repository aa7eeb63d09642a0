"""The dense network's verdict on every small shift of the digit."""

from dataclasses import dataclass

import numpy as np

import digitnet
from content.pixels.grid import SIDE
from content.shared import drawing
from content.style import verdict
from digitnet import Array, Image, Labels, Network, Trace
from unroll import Mark, Pick, Step, figure, marks, value

SHIFT_REACH = 4
SHIFTS_ACROSS = 2 * SHIFT_REACH + 1
SHIFTS = [
    (right, down)
    for down in range(-SHIFT_REACH, SHIFT_REACH + 1)
    for right in range(-SHIFT_REACH, SHIFT_REACH + 1)
]

picked_shift = Pick(len(SHIFTS), default=SHIFTS.index((0, 0)), reset_by=drawing)


@dataclass(frozen=True)
class ShiftSurvey:
    """For each shift: the verdict, and the belief left in the unshifted verdict."""

    guesses: Labels
    beliefs: Array
    kept: int


@value
def shift_survey(dense: Network, image: Image, dense_guess: int) -> ShiftSurvey:
    """The network reads the digit once in each position."""
    trace = dense.trace(np.stack([digitnet.shift(image, *move) for move in SHIFTS]))
    kept = int((trace.guesses == dense_guess).sum())
    return ShiftSurvey(trace.guesses, trace.probabilities[:, dense_guess], kept)


@value
def shifted_trace(dense: Network, image: Image, picked_shift: int) -> Trace:
    return dense.trace(digitnet.shift(image, *SHIFTS[picked_shift]))


def _chart(survey: ShiftSurvey, guess: int, picked: int) -> Mark:
    row, column = divmod(picked, SHIFTS_ACROSS)
    upsets = np.flatnonzero(survey.guesses != guess)
    y, x = np.divmod(upsets, SHIFTS_ACROSS)
    keys = [f"shift {upset}" for upset in upsets]
    return marks.heatmap(
        survey.beliefs.reshape(SHIFTS_ACROSS, -1),
        marks.box(column, row, 1, 1, line_width=2.5),
        marks.part(
            "upsets", marks.label(x + 0.5, y + 0.5, survey.guesses[upsets], size="normal", key=keys)
        ),
        scale="accent",
        limit=1.7,  # Pale enough to write on.
        lines=True,
        pick="picked_shift",
        picked=picked,
        key="positions",
    )


def _positions_on_the_digit() -> marks.Shape:
    """A dot for each place that the middle of the frame is moved to."""
    y, x = np.indices((SHIFTS_ACROSS, SHIFTS_ACROSS)).reshape(2, -1) + 0.5
    dots = marks.canvas(
        marks.box(0, 0, SHIFTS_ACROSS, SHIFTS_ACROSS, tone="accent"),
        marks.circle(x, y, 0.2, tone="paper", fill="accent", line_width=1),
        size=(SHIFTS_ACROSS, SHIFTS_ACROSS),
        key="positions",
    )
    corner = (SIDE - SHIFTS_ACROSS) / 2
    return marks.place(dots, corner, corner, SHIFTS_ACROSS)


def _in_words(right: int, down: int) -> str:
    moves = ((right, "left", "right"), (down, "up", "down"))
    words = [f"{abs(far)} {on if far > 0 else back}" for far, back, on in moves if far]
    return ", ".join(words) or "Not moved"


@figure(
    alt="A map of your drawing's shifts. The verdict {{ dense_guess }} holds in "
    "{{ shift_survey.kept }} of {{ len(SHIFTS) }} positions."
)
def shift_map(
    shift_survey: ShiftSurvey, shifted_trace: Trace, dense_guess: int, picked_shift: int, step: Step
) -> Mark:
    if step.beat == 0:
        return marks.heatmap(shifted_trace.input, _positions_on_the_digit(), limit=1, key="digit")
    moved = marks.heatmap(shifted_trace.input, limit=1, key="digit")
    return marks.row(
        marks.panel(
            f"Where it still reads {dense_guess}",
            _chart(shift_survey, dense_guess, picked_shift),
            "Each square is one position. A numeral is what it reads there instead.",
        ),
        marks.column(
            marks.panel(None, moved, _in_words(*SHIFTS[picked_shift]), centred=True),
            verdict(shifted_trace.guess, shifted_trace.confidence),
        ),
        widths=[3, 1],
    )

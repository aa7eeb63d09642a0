"""A working imitation of the Mark I Perceptron, with wiring of our own and one response unit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import digitnet
from digitnet import Digits, Image, Labels, Noise
from unroll import Player, value

RETINA = 20
ASSOCIATION_UNITS = 512
WIRES_OF_EACH_SIGN = 6
THRESHOLD = 2
LESSONS = 160

Lit = NDArray[np.bool_]

perceptron_lesson = Player(LESSONS + 1, label="Lessons", default=LESSONS, seconds=0.06)


@dataclass(frozen=True)
class Response:
    photocells: Lit
    active: Lit
    knobs: Labels

    @property
    def says_yes(self) -> bool:
        return bool(self.knobs[self.active].sum() > 0)


def on_retina(image: Image) -> Lit:
    """The photocells, row by row, that the ink covers when its outline is centred on them."""
    if not image.any():
        return np.zeros(RETINA**2, dtype=bool)
    columns, rows = (np.flatnonzero(image.any(axis=axis)) for axis in (0, 1))
    left, top = (int(span[0] + span[-1] + 1 - RETINA) // 2 for span in (columns, rows))
    return digitnet.shift(image, -left, -top)[:RETINA, :RETINA].ravel() > 127


def associate(photocells: Lit, wiring: Labels) -> Lit:
    """A unit wakes if enough more of its exciting photocells are lit than of the others."""
    exciting, inhibiting = photocells[wiring].sum(axis=1, dtype=np.int8)
    active: Lit = exciting - inhibiting >= THRESHOLD
    return active


@value
def plugboard() -> Labels:
    """The photocells that excite each association unit, then those that inhibit it."""
    shape = (2, WIRES_OF_EACH_SIGN, ASSOCIATION_UNITS)
    return (Noise(1960).uniform(*shape) * RETINA**2).astype(np.intp)


@value
def lesson_digits(test_digits: Digits, truth: int) -> Digits:
    """Examples of the reader's digit, alternating with other digits."""
    alike = test_digits.labels == truth
    halves = [np.resize(np.flatnonzero(kind), LESSONS // 2) for kind in (alike, ~alike)]
    return test_digits[np.stack(halves, axis=1).ravel()]


@value
def knob_history(lesson_digits: Digits, truth: int, plugboard: Labels) -> Labels:
    """The knobs at the start, and after each lesson."""
    history = [np.zeros(ASSOCIATION_UNITS, dtype=np.intp)]
    retinas = np.stack([on_retina(example) for example in lesson_digits.images])
    # The wiring never learns, so every lesson's units can be worked out at once.
    units = np.ascontiguousarray(associate(np.ascontiguousarray(retinas.T), plugboard).T)
    for photocells, active, label in zip(retinas, units, lesson_digits.labels, strict=True):
        response = Response(photocells, active, history[-1])
        # Rosenblatt's rule: only a mistake turns knobs, and only those of the active units.
        turn = int(label == truth) - int(response.says_yes)
        history.append(response.knobs + turn * response.active)
    return np.stack(history)


@value
def mark_one(
    image: Image, plugboard: Labels, knob_history: Labels, perceptron_lesson: int
) -> Response:
    """What the machine makes of the reader's digit, after so many lessons."""
    photocells = on_retina(image)
    return Response(photocells, associate(photocells, plugboard), knob_history[perceptron_lesson])

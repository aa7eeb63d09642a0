"""A cheque with the reader's digit in its amount. LeNet reads the very strokes that are shown."""

from dataclasses import dataclass

import numpy as np

import digitnet
from digitnet import Image, Network, Strokes, Trace
from unroll import Slider, value

PAYING_BELIEF = 0.9
_OUR_DIGITS = (2, 4, 6, 5)
YOUR_PLACE = 2  # The reader's digit counts the single dollars.

tremor = Slider(0, 10, default=0, label="Shake the pen")


@dataclass(frozen=True)
class Numeral:
    """One figure of the amount: as written, as scanned and as read."""

    strokes: Strokes
    scan: Image
    guess: int
    confidence: float


@dataclass(frozen=True)
class Reading:
    numerals: list[Numeral]
    amount: str
    belief: float
    """The product of the five confidences."""


def _written(strokes: Strokes, tremor: int) -> Strokes:
    """The strokes, made to fill a unit square, from a hand that shakes as it goes."""
    paths = [np.asarray(stroke, dtype=float) for stroke in strokes]
    if not paths:
        return []
    points = np.concatenate(paths)
    middle, extent = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0).max()
    paths = [(path - middle) / max(extent, 0.05) + 0.5 for path in paths]
    return [(_shaken(path, tremor) if tremor else path).tolist() for path in paths]


def _shaken(path: np.ndarray, tremor: int) -> np.ndarray:
    travelled = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
    along = np.linspace(0, travelled[-1], min(int(travelled[-1] * 50) + 1, 400))
    steady = np.stack([np.interp(along, travelled, axis) for axis in path.T], axis=1)
    shaken: np.ndarray = steady + 0.009 * tremor * np.sin(along[:, None] * (19, 13) + path[0] * 9)
    return shaken


def _read(lenet: Network, strokes: Strokes) -> Numeral:
    scan = digitnet.rasterize(strokes)
    trace = lenet.trace(scan)
    return Numeral(strokes, scan, trace.guess, trace.confidence)


@value
def our_numerals(lenet: Network, tremor: int) -> list[Numeral]:
    return [_read(lenet, _written(digitnet.SAMPLES[digit], tremor)) for digit in _OUR_DIGITS]


@value
def your_numeral(
    lenet: Network, drawing: Strokes, image: Image, lenet_trace: Trace, tremor: int
) -> Numeral:
    strokes = _written(drawing, tremor)
    if tremor:
        return _read(lenet, strokes)
    return Numeral(strokes, image, lenet_trace.guess, lenet_trace.confidence)


@value
def cheque(our_numerals: list[Numeral], your_numeral: Numeral) -> Reading:
    """The amount is right only if all five figures are, so their confidences multiply."""
    numerals = [*our_numerals[:YOUR_PLACE], your_numeral, *our_numerals[YOUR_PLACE:]]
    amount = "${}{}{}.{}{}".format(*(numeral.guess for numeral in numerals))
    return Reading(numerals, amount, float(np.prod([each.confidence for each in numerals])))


@value
def owed_digit(meant: int | None, lenet_guess: int) -> int:
    """The digit that the reader meant or, until they say, LeNet's reading of it."""
    return lenet_guess if meant is None else meant


@value
def owed(owed_digit: int) -> str:
    return "${}{}{digit}.{}{}".format(*_OUR_DIGITS, digit=owed_digit)

"""A cheque with the reader's digit in its amount. LeNet reads the very strokes that are shown."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

import digitnet
from content.convolution.stationery import AMOUNT_BOX, CHEQUE_SIZE
from content.style import percent
from digitnet import Image, Network, Strokes, Trace
from unroll import Mark, Slider, figure, marks, value

PAYING_BELIEF = 0.9
_OUR_DIGITS = (2, 4, 6, 5)
_YOURS = 2  # The reader's digit counts the single dollars.
_UNITS = ("", "-one", "-two", "-three", "-four", "-five", "-six", "-seven", "-eight", "-nine")
_WRITTEN_AT = (67, 72.8, 78.6, 85.8, 91.4)
_CUT_OUT_AT, _CUT_OUT_TOP, _CUT_OUT = (0, 19.5, 39, 63.5, 83), 53, 17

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
    numerals = [*our_numerals[:_YOURS], your_numeral, *our_numerals[_YOURS:]]
    amount = "${}{}{}.{}{}".format(*(numeral.guess for numeral in numerals))
    return Reading(numerals, amount, float(np.prod([each.confidence for each in numerals])))


@value
def owed_digit(meant: int | None, lenet_guess: int) -> int:
    """The digit that the reader meant or, until they say, LeNet's reading of it."""
    return lenet_guess if meant is None else meant


@value
def owed(owed_digit: int) -> str:
    return "${}{}{digit}.{}{}".format(*_OUR_DIGITS, digit=owed_digit)


def _numeral(numeral: Numeral, index: int) -> list[marks.Shape]:
    """Its ink on the cheque, and its scan and verdict below."""
    tone: Literal["accent", "ink"] = "accent" if index == _YOURS else "ink"
    ink = marks.strokes(numeral.strokes, tone=tone, pen=0.085, framed=False)
    scan = marks.heatmap(
        numeral.scan, scale=tone, limit=255, key="digit" if index == _YOURS else None
    )
    reading = marks.strong(numeral.guess, tone), f"\n{percent(numeral.confidence)}"
    left, foot = _CUT_OUT_AT[index], _CUT_OUT_TOP + _CUT_OUT
    return [
        marks.place(ink, _WRITTEN_AT[index] - 2.9, 16.1, 5.8),
        marks.place(scan, left, _CUT_OUT_TOP, _CUT_OUT),
        marks.label(left + _CUT_OUT / 2, foot, *reading, side="below", tone="muted", size="normal"),
    ]


@figure(
    alt="A cheque with your drawing as the third figure of its amount. LeNet reads "
    "{{ cheque.amount }}, with {{ percent(cheque.belief) }} belief.",
    controls=[tremor],
)
def cheque_reader(blank_cheque: Mark, cheque: Reading, owed_digit: int) -> Mark:
    width, _ = CHEQUE_SIZE
    left, top, box_width, box_height = AMOUNT_BOX
    middle, in_words = top + box_height / 2, f"Two hundred forty{_UNITS[owed_digit]} and 65/100"
    points = [82.2, 59.75], [21.7, _CUT_OUT_TOP + _CUT_OUT - 2]  # As written, and as scanned.
    desk = marks.canvas(
        marks.place(blank_cheque, 0, 0, width),
        marks.links((left + box_width, middle), (97.5, middle), tone="muted", width=1.5),
        marks.arrow((97.5, middle), (97.5, _CUT_OUT_TOP - 0.8)),
        marks.label(97, 49.5, "cut out, scanned and read", side="left", tone="muted"),
        marks.label(3.6, 28.8, in_words, side="right", size="normal"),
        marks.circle(*points, [0.35, 0.7], tone=None, fill="ink"),
        *(_numeral(each, index) for index, each in enumerate(cheque.numerals)),
        size=(width, 81),
    )
    outcome = "Paid" if cheque.belief >= PAYING_BELIEF else "To a clerk"
    return marks.column(
        desk,
        marks.row(
            marks.stat(cheque.amount, "as LeNet reads it", tone="accent"),
            marks.stat(outcome, f"{percent(cheque.belief)} sure of all five", align="end"),
        ),
    )

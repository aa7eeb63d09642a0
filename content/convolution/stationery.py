"""The printed and signed parts of the cheque, which never change."""

import numpy as np

from digitnet.curves import follow, parse
from unroll import Mark, marks, value

CHEQUE_SIZE = (100, 46)
AMOUNT_BOX = (59, 14, 36, 10)

_SIGNATURE = (
    "6,40 20,34 30,16 28,4 21,14 18,48 10,66 2,62 10,55 26,66 38,60 46,49 42,44 39,54 45,63 56,55"
    " / 62,66 68,38 74,10 ; 77,40 82,64 ; 88,32 98,6 108,4"
    " / 92,58 103,53 106,45 100,46 98,58 106,63 118,50 125,22 ; 120,52 124,63 140,55 160,44"
    " / 110,37 128,34 146,30 / 24,78 80,72 150,68"
)


def _rosette(x: float, y: float, radius: float, opacity: float) -> marks.Shape:
    """A guilloche: one line, wound about itself, which engravers used to defeat forgers."""
    turn = np.linspace(0, 10 * np.pi, 560)
    curve = radius * (0.7 + 0.3 * np.sin(24 / 5 * turn)) * np.exp(1j * turn)
    return marks.line(x + curve.real, y + curve.imag, tone="accent", width=0.7, opacity=opacity)


def _braid(y: float) -> list[marks.Shape]:
    return [
        marks.path(
            f"M2 {y}q{step / 2} {swing} {step} 0" + f"t{step} 0" * (round(96 / step) - 1),
            tone="accent",
            width=0.7,
            opacity=0.7,
        )
        for step, swing in ((2, 1.8), (2, -1.8), (4, 1.8), (4, -1.8))
    ]


def _signature() -> list[marks.Shape]:
    return [
        marks.line(68 + 14 * stroke[:, 0], 32 + 10 * stroke[:, 1], width=1.5)
        for stroke in follow(parse(_SIGNATURE))
    ]


@value
def blank_cheque() -> Mark:
    rules = [(70, 95, 11), (13, 55, 23), (5, 95, 31), (64, 95, 40.8)]
    return marks.canvas(
        marks.box(0, 0, *CHEQUE_SIZE, tone=None, fill="accent", opacity=0.06),
        *_braid(2.4),
        *_braid(43.6),
        _rosette(42, 23, 17.5, opacity=0.16),
        _rosette(9, 10, 4.4, opacity=0.9),
        marks.segments(
            [(left, y) for left, _, y in rules],
            [(right, y) for _, right, y in rules],
            tone="muted",
        ),
        marks.box(*AMOUNT_BOX, tone="muted", fill="paper", line_width=1),
        *_signature(),
        marks.label(13.5, 10, marks.strong("FIRST KERNEL BANK"), side="right", size="normal"),
        marks.label(82.5, 8.6, "June 1996"),
        marks.label(8, 20.6, "Pay", tone="muted"),
        marks.label(13.5, 20.6, "the reader", side="right", size="normal"),
        marks.label(61.8, 19, "$", size="normal"),
        marks.label(3.6, 38.4, "|: 028 024 012 |: 008 004", side="right", tone="muted"),
        size=CHEQUE_SIZE,
        framed=True,
        key="cheque",
    )

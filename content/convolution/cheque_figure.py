"""The cheque on the desk, and its five figures cut out and read."""

from typing import Literal

from content.convolution.cheque import PAYING_BELIEF, YOUR_PLACE, Numeral, Reading, tremor
from content.convolution.stationery import AMOUNT_BOX, CHEQUE_SIZE
from content.style import percent
from unroll import Mark, Step, figure, marks

_UNITS = ("", "-one", "-two", "-three", "-four", "-five", "-six", "-seven", "-eight", "-nine")
_WRITTEN_AT = (67, 72.8, 78.6, 85.8, 91.4)
_CUT_OUT_AT, _CUT_OUT_TOP, _CUT_OUT = (0, 19.5, 39, 63.5, 83), 53, 17
_KEYS = ("hundreds", "tens", "digit", "dimes", "cents")


def _tone(index: int) -> Literal["accent", "ink"]:
    return "accent" if index == YOUR_PLACE else "ink"


def _ink(numeral: Numeral, index: int, key: str | None) -> marks.Shape:
    ink = marks.strokes(numeral.strokes, tone=_tone(index), pen=0.085, framed=False, key=key)
    return marks.place(ink, _WRITTEN_AT[index] - 2.9, 16.1, 5.8)


def _scan(numeral: Numeral, index: int) -> list[marks.Shape]:
    scan = marks.heatmap(numeral.scan, scale=_tone(index), limit=255, key=_KEYS[index])
    reading = marks.strong(numeral.guess, _tone(index)), f"\n{percent(numeral.confidence)}"
    left, foot = _CUT_OUT_AT[index], _CUT_OUT_TOP + _CUT_OUT
    return [
        marks.place(scan, left, _CUT_OUT_TOP, _CUT_OUT),
        marks.label(left + _CUT_OUT / 2, foot, *reading, side="below", tone="muted", size="normal"),
    ]


def _cut_outs(numerals: list[Numeral]) -> marks.Shape:
    left, top, width, height = AMOUNT_BOX
    middle = top + height / 2
    return marks.part(
        "scans",
        marks.links((left + width, middle), (97.5, middle), tone="muted", width=1.5),
        marks.arrow((97.5, middle), (97.5, _CUT_OUT_TOP - 0.8)),
        marks.label(97, 49.5, "cut out, scanned and read", side="left", tone="muted"),
        marks.circle(59.75, _CUT_OUT_TOP + _CUT_OUT - 2, 0.7, tone=None, fill="ink"),
        *(_scan(numeral, index) for index, numeral in enumerate(numerals)),
    )


def _decision(cheque: Reading) -> Mark:
    outcome = "Paid" if cheque.belief >= PAYING_BELIEF else "To a clerk"
    belief = f"{percent(cheque.belief)} sure of all five"
    return marks.row(
        marks.part("amount", marks.stat(cheque.amount, "as LeNet reads it", tone="accent")),
        marks.part("decision", marks.stat(outcome, belief, align="end")),
    )


@figure(
    alt="A cheque with your drawing as the third figure of its amount. LeNet reads "
    "{{ cheque.amount }}, with {{ percent(cheque.belief) }} belief.",
    controls=[tremor],
)
def cheque_reader(blank_cheque: Mark, cheque: Reading, owed_digit: int, step: Step) -> Mark:
    (width, height), is_read = CHEQUE_SIZE, step.beat > 0
    in_words = f"Two hundred forty{_UNITS[owed_digit]} and 65/100"
    desk = marks.canvas(
        marks.place(blank_cheque, 0, 0, width),
        marks.label(3.6, 28.8, in_words, side="right", size="normal"),
        marks.circle(82.2, 21.7, 0.35, tone=None, fill="ink"),
        *(
            _ink(numeral, index, None if is_read else _KEYS[index])
            for index, numeral in enumerate(cheque.numerals)
        ),
        _cut_outs(cheque.numerals) if is_read else None,
        size=(width, 81 if is_read else height),
    )
    return marks.column(desk, _decision(cheque) if is_read else None)

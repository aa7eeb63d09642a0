"""How wide a chart must be for its words to keep clear of one another.

Python does not know the screen, so it tells the page the least width, in ems, for each label.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from unroll.live.marks.data import Floats

WIDTHS = (8, 10, 12, 14, 17, 20, 24, 28, 34, 40, 48, 56, 68, 1000)
"""Those that marks-crowding.css has a rule for. No chart is as wide as the last."""
LINE = 1.1
"""The height of a line of small text."""
_SMALL = 0.88
_LETTERS = {
    **dict.fromkeys("iljI.,:;'’|! \u00a0\u202f", 0.29),
    **dict.fromkeys("ftr()-/⁻⁰¹²³⁴⁵⁶⁷⁸⁹", 0.41),
    **dict.fromkeys("\u200e\u200f\u061c\u2067\u2069", 0),
    **dict.fromkeys("mwMW%@—∞", 0.95),
}


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    """Of its longest line, in small type. It errs on the wide side."""

    def letter(each: str) -> float:
        return _LETTERS.get(each, 1 if each > "\u2e7f" else 0.72 if each.isupper() else 0.62)

    return _SMALL * max(sum(map(letter, line)) for line in text.split("\n"))


def least_width(needed: float) -> int | None:
    """None if any chart is wide enough."""
    if needed <= WIDTHS[0] - 2:
        return None
    return next((width for width in WIDTHS if width >= needed), WIDTHS[-1])


def thinned(
    fractions: Sequence[float], sizes: Sequence[float], gap: float, kept: int = 0
) -> list[float]:
    """The length of axis that each label needs. Every other one gives way, again and again.

    The one at `kept` never does.
    """
    needs, stride = [0.0] * len(fractions), 1
    while stride < len(fractions):
        shown = range(kept % stride, len(fractions), stride)
        pairs = [(a, b) for a, b in pairwise(shown) if sizes[a] and sizes[b]]
        need = max(
            (
                ((sizes[a] + sizes[b]) / 2 + gap) / (abs(fractions[b] - fractions[a]) or 1e-9)
                for a, b in pairs
            ),
            default=0,
        )
        for at in range((kept + stride) % (2 * stride), len(fractions), 2 * stride):
            needs[at] = need
        stride *= 2
    return needs


def dodged(tops: Sequence[float]) -> list[str]:
    """CSS for the `top` of labels, in order down the picture, a line apart at any height.

    Pushing them all down clears them, and so does pushing them all up. So does the mean of the two.
    """
    count, line = len(tops), 1.2

    def at(row: int) -> str:
        below = ",".join(f"{tops[j]:.2%} + {(row - j) * line:.1f}em" for j in range(row + 1))
        above = ",".join(f"{tops[j]:.2%} - {(j - row) * line:.1f}em" for j in range(row, count))
        last = f"100% - {(count - 1 - row) * line:.1f}em"
        return f"clamp({row * line:.1f}em,(max({below}) + min({above}))/2,{last})"

    return [at(row) for row in range(count)]


def clear_from(
    across: Floats, down: Floats, starts: Floats, ends: Floats, margins: float
) -> list[int | None]:
    """The least width for each label beside a point. The earlier ones have the right of way.

    `across` and `down` are shares of the picture's width; `starts` and `ends` are ems from a point.
    """
    least: list[int | None] = [WIDTHS[-1]] * len(across)
    shown = list(range(len(across)))
    for width in WIDTHS[-2::-1]:
        # A chart a little wider than this shows the same labels, so they must be clear there too.
        scales = np.array([[width], [width * 1.12], [width * 1.25]]) - margins
        lefts, rights, tops = across * scales + starts, across * scales + ends, down * scales
        kept: list[int] = []
        for row in shown:
            beside = (lefts[:, kept] < rights[:, [row]]) & (rights[:, kept] > lefts[:, [row]])
            if not (beside & (abs(tops[:, kept] - tops[:, [row]]) < LINE)).any():
                kept.append(row)
                least[row] = None if math.isclose(width, WIDTHS[0]) else width
        shown = kept
    return least

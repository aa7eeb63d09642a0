"""Ticks on the calendar and the clock."""

import math
from datetime import datetime

import numpy as np

from unroll.live.language.dates import as_date
from unroll.live.marks.data import moment
from unroll.live.marks.scales.round_numbers import multiples, round_steps
from unroll.live.marks.scales.words import DAY

_MOST_GAPS = 7
_HOUR, _WEEK, _YEAR = 3600, 7 * DAY, 365.2425 * DAY
_MONTH = _YEAR / 12
_STEPS = [
    *(unit * times for unit in (1, 60) for times in (1, 2, 5, 15, 30)),
    *(_HOUR * times for times in (1, 3, 6, 12)),
    *(DAY * times for times in (1, 2, 7, 14)),
    *(_MONTH * times for times in (1, 2, 3, 6)),
]
_FIRST_MONDAY = 4 * DAY


def date_ticks(low: float, high: float, least_gap: float) -> dict[float, str]:
    """In seconds. The larger unit is written under the first tick, and wherever it changes."""
    step = _step(max(high - low, _MOST_GAPS * least_gap), _MOST_GAPS)
    ticks = _starts(low, high, step)
    words = [_words(moment(tick), step) for tick in ticks]
    return {
        tick: small if not large or (at and large == words[at - 1][1]) else f"{small}\n{large}"
        for at, (tick, (small, large)) in enumerate(zip(ticks, words, strict=True))
    }


def calendar_edges(low: float, high: float, count: int) -> list[float]:
    """Of about `count` days, months or the like, which hold both ends."""
    is_whole = not (low % DAY or high % DAY)
    step = _step(max(high - low, 1.5 * count * (DAY if is_whole else 1e-3)), 1.5 * count)
    edges = _starts(low - 1.1 * step, high + 1.1 * step, step)
    first = max(at for at, edge in enumerate(edges) if edge <= low)
    return edges[first : 1 + min(at for at, edge in enumerate(edges) if edge > high)]


def _step(span: float, most: float) -> float:
    if span / most < 0.5:
        return next(round_steps(span, most))
    years = max(next(round_steps(span / _YEAR, most)), 1)
    return next((step for step in _STEPS if step >= span / most), years * _YEAR)


def _starts(low: float, high: float, step: float) -> list[float]:
    if step < _MONTH:
        shift = _FIRST_MONDAY if step >= _WEEK else 0
        return [each + shift for each in multiples(low - shift, high - shift, step)]
    months = round(step / _MONTH)
    first, last = (math.floor(end / _MONTH) + 12 * 1970 for end in (low, high))
    counts = np.arange((first - 1) // months * months, last + 2, months) - 12 * 1970
    starts = counts.astype("datetime64[M]").astype("datetime64[s]").astype(np.int64).tolist()
    return [float(start) for start in starts if low <= start <= high]


def _words(when: datetime, step: float) -> tuple[str, str]:
    if step >= _MONTH:
        return as_date(when, "year" if step >= _YEAR else "month"), ""
    if step >= DAY:
        return as_date(when, "day of year"), as_date(when, "year")
    decimals = min(max(-math.floor(math.log10(step)), 0), 6)
    clock = as_date(when, "minute" if step >= 60 else "second", decimals)
    return clock, as_date(when, "day of year")

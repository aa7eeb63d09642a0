"""Numbers and dates as a chart writes them, unless the author gives a format."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from unroll.live.formatting import exponent_of
from unroll.live.marks.base import MISSING, number
from unroll.live.marks.data import Floats, moment, name_of

Format = str | Callable[[Any], str]

DAY = 86_400
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_LARGE = {6: "million", 9: "billion", 12: "trillion"}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_GROUPED_FROM = 10_000  # So that a year has no comma.


@lru_cache(maxsize=256)
def tick_words(*ticks: float) -> Sequence[str]:
    """With as many digits as tell them apart, and in short if all are round."""
    largest = max(map(abs, ticks), default=0)
    gap = min((high - low for low, high in pairwise(sorted(set(ticks)))), default=largest)
    rounded = [_to_a_thousandth_of(gap, tick) for tick in ticks]
    are_round = all(float(f"{tick:.3e}") == tick for tick in rounded)
    are_tiny = any(0 < abs(tick) < 1e-4 for tick in rounded)
    if largest >= 1e15 or (are_tiny and (are_round or largest < 1e-4)):
        return [_with_power(tick) for tick in rounded]
    comma = "," if largest >= _GROUPED_FROM else ""
    return [
        _with_name(tick) if are_round and abs(tick) >= 1e6 else number(tick, f"{comma}.15g")
        for tick in rounded
    ]


def number_words(values: Floats) -> list[str]:
    """As typed, or else to four figures of their spread. Whole digits are never dropped."""
    finite = values[np.isfinite(values)]
    largest = float(np.abs(finite).max(initial=0))
    if not all(abs(float(f"{each:.10g}") - each) <= 1e-14 * abs(each) for each in finite.tolist()):
        spread = float(finite.max() - finite.min()) or largest
        values = _to_figures(values, 4 + min(max(round(math.log10(largest / spread)), 0), 8))
    each = "{:,.15g}\t" if largest >= _GROUPED_FROM else "{:.15g}\t"
    # One format for them all is far quicker than one for each.
    text = (each * len(values)).format(*(values + 0.0).tolist())
    return text.replace("-", "−").replace("nan", MISSING).replace("inf", "∞").split("\t")[:-1]


def date_words(values: Floats) -> list[str]:
    """No finer than the dates themselves."""
    moments = [None if math.isnan(each) else moment(each) for each in values.tolist()]
    known = list(filter(None, moments))
    pattern = "{0.day} {1} {0.year}"
    if any(each.microsecond for each in known):
        pattern += ", {0:%H:%M:%S.%f}"
    elif any(each.second for each in known):
        pattern += ", {0:%H:%M:%S}"
    elif any(each.hour or each.minute for each in known):
        pattern += ", {0:%H:%M}"
    elif len(set(known)) > 1 and all(each.day == 1 for each in known):
        pattern = "{0.year}" if all(each.month == 1 for each in known) else "{1} {0.year}"
    return [pattern.format(each, MONTHS[each.month - 1]) if each else MISSING for each in moments]


def in_format(value: float, format: Format, *, is_date: bool = False) -> str:
    if math.isnan(value):
        return MISSING
    if is_date:
        return str(format(moment(value))) if callable(format) else moment(value).strftime(format)
    if callable(format):
        return name_of(format(value)) or ""
    if format.startswith(("$", "€", "£", "¥")) and not format[1:].startswith(("<", ">", "=", "^")):
        digits = in_format(value, format[1:])
        return f"{'−' * digits.startswith('−')}{format[0]}{digits.removeprefix('−')}"
    if isinstance(value, int):
        return number(float(value) if "." in format else value, format)
    if format.endswith("d"):
        return number(round(value), format) if math.isfinite(value) else number(value)
    # A float would end in ".0" where the format leaves its decimals open.
    return number(int(value) if value % 1 == 0 and format.endswith((",", "_")) else value, format)


def _to_a_thousandth_of(gap: float, tick: float) -> float:
    tries = (float(f"{tick:.{digits}g}") for digits in range(6, 16))
    return next((each for each in tries if abs(each - tick) <= gap / 1000), tick)


def _to_figures(values: Floats, figures: int) -> Floats:
    with np.errstate(all="ignore"):
        unit = 10.0 ** np.clip(figures - 1 - np.floor(np.log10(np.abs(values))), 0, 300)
        return np.where(np.isfinite(values), np.round(values * unit) / unit, values)


def _with_name(value: float) -> str:
    power = exponent_of(value) // 3 * 3
    return f"{number(value / 10**power)} {_LARGE[power]}"


def _with_power(value: float) -> str:
    digits, _, power = f"{value:.14e}".partition("e")
    if abs(int(power)) < 2:
        return number(value, ".15g")
    times = {"1": "", "−1": "−"}.get(head := number(float(digits), ".15g"), f"{head}×")
    return f"{times}10{str(int(power)).translate(_RAISED)}"

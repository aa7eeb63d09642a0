"""Numbers and dates as a chart writes them, unless the author gives a format."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from unroll.live.formatting import reworded
from unroll.live.language import current
from unroll.live.language.dates import by_strftime, with_time
from unroll.live.language.numbers import in_language
from unroll.live.marks.base import MISSING, number
from unroll.live.marks.data import Floats, moment, wording_of

Format = str | Callable[[Any], str]

DAY = 86_400
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_CURRENCY = re.compile("[A-Z]{0,3}[$¢-¥฿₠-⃀](?![<>=^])")  # Before an alignment, it is padding.
_GROUPED_FROM = 10_000  # So that a year has no comma.


def tick_words(*ticks: float) -> Sequence[str]:
    """With as many digits as tell them apart, and in short if all are round."""
    return _tick_words(current().tag, ticks)


@lru_cache(maxsize=256)
def _tick_words(_language: str, ticks: tuple[float, ...]) -> Sequence[str]:
    largest = max(map(abs, ticks), default=0)
    gap = min((high - low for low, high in pairwise(sorted(set(ticks)))), default=largest)
    rounded = [_to_a_thousandth_of(gap, tick) for tick in ticks]
    are_round = all(float(f"{tick:.3e}") == tick for tick in rounded)
    are_tiny = any(0 < abs(tick) < 1e-4 for tick in rounded)
    if largest >= 1e15 or (are_tiny and (are_round or largest < 1e-4)):
        return [_with_power(tick) for tick in rounded]
    comma = "," if largest >= _GROUPED_FROM else ""
    return [(are_round and _with_name(tick)) or number(tick, f"{comma}.15g") for tick in rounded]


def number_words(values: Floats) -> list[str]:
    """As typed, or else to four figures of their spread. Whole digits are never dropped."""
    finite = values[np.isfinite(values)]
    largest = float(np.abs(finite).max(initial=0))
    if not all(abs(float(f"{each:.10g}") - each) <= 1e-14 * abs(each) for each in finite.tolist()):
        spread = float(finite.max() - finite.min()) or largest
        values = _to_figures(values, 4 + min(max(round(math.log10(largest / spread)), 0), 8))
    each = "{:,.15g}\t" if largest >= _GROUPED_FROM else "{:.15g}\t"
    # One format for them all is far quicker than one for each.
    text = in_language((each * len(values)).format(*(values + 0.0).tolist()))
    return text.replace("-", "−").replace("nan", MISSING).replace("inf", "∞").split("\t")[:-1]


def date_words(values: Floats) -> list[str]:
    """No finer than the dates themselves."""
    moments = [None if math.isnan(each) else moment(each) for each in values.tolist()]
    known = list(filter(None, moments))
    form, clock, decimals = "day", "", 6 * any(each.microsecond for each in known)
    if decimals or any(each.second for each in known):
        clock = "second"
    elif any(each.hour or each.minute for each in known):
        clock = "minute"
    elif len(set(known)) > 1 and all(each.day == 1 for each in known):
        form = "year" if all(each.month == 1 for each in known) else "month"
    if clock:
        return [with_time(each, form, clock, decimals) if each else MISSING for each in moments]
    pattern, names = current().dates[form], current().months
    return [pattern.format(each, names[each.month - 1]) if each else MISSING for each in moments]


def in_format(value: float, format: Format, *, is_date: bool = False) -> str:
    if math.isnan(value):
        return MISSING
    if is_date:
        when = moment(value)
        return _as_given(format(when)) if callable(format) else by_strftime(when, format)
    if callable(format):
        return wording_of(format(value)) or ""
    if sign := _CURRENCY.match(format):
        signed, minus = in_format(value, format[sign.end() :]), current().minus.replace("-", "−")
        money = current().money.format(sign=sign[0], amount=signed.removeprefix(minus))
        return minus * signed.startswith(minus) + money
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


def _as_given(words: object) -> str:
    return reworded(words, str(words))


def _with_name(value: float) -> str | None:
    for least, power, pattern in current().large:
        if abs(value) >= 10**least:
            return str(pattern).format(number(value / 10**power))
    return None


def _with_power(value: float) -> str:
    digits, _, power = f"{value:.14e}".partition("e")
    if abs(int(power)) < 2:
        return number(value, ".15g")
    times = {1.0: "", -1.0: "−"}.get(head := float(digits), f"{number(head, '.15g')}×")
    return f"{times}10{str(int(power)).translate(_RAISED)}"

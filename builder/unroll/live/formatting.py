"""Values as text: as Python formats them, but in the page's language, and with no minus zero."""

import re
from datetime import date, datetime
from functools import lru_cache
from numbers import Number
from typing import Any

import numpy as np

from unroll.live.answers import AMONG, positions
from unroll.live.in_maths import MATHS, as_mathml
from unroll.live.language import current
from unroll.live.language.dates import as_date, by_strftime, in_full
from unroll.live.language.numbers import are_numbers, in_language, list_in_language

_UP_TO_THE_SIGN = re.compile(r"((?:.?[<>=^])?[-+ ]?)z?", re.DOTALL)
_PLAIN = "plain "
_FIGURES = 6  # As many as the format "g" gives.


def formatted(value: Any, spec: str = "") -> str:
    """A number or a date in the page's language, as `{{ value:spec }}` would show it."""
    # `spec` may also be from `plain_format`, `among_format` or `maths_format`.
    if spec.startswith(AMONG):
        return positions(value, spec)
    if spec.startswith(MATHS):
        _, position, inner = spec.split(" ", 2)
        if isinstance(value, Number) or (are_numbers(value) and not getattr(value, "ndim", 1)):
            return as_mathml(_as_python(value, inner), position, in_language)
        return as_mathml(formatted(value, inner), position)
    if current().tag == "en":
        return _as_python(value, spec)
    if spec[1:2] in ("<", ">", "=", "^") and spec[0] in ".,-%":  # The padding is not the number's.
        return formatted(value, f"\x01{spec[1:]}").replace("\x01", spec[0])
    if isinstance(value, date | np.datetime64):
        return _date_in_language(value, spec)
    text = _as_python(value, spec)
    if not are_numbers(value):
        return text
    return list_in_language(text) if text.endswith(("]", ")")) else in_language(text)


def reworded(value: object, text: str) -> str:
    """`text` is how Python writes the value. Only a number's or a date's may change."""
    if current().tag == "en":
        return text
    if isinstance(value, date | np.datetime64) and current().weekdays:
        return formatted(value)
    return in_language(text) if isinstance(value, Number) else text


def _date_in_language(value: Any, spec: str) -> str:
    when, unit = value, ""
    if isinstance(value, np.datetime64):
        when, unit = value.astype("datetime64[us]").item(), np.datetime_data(value.dtype)[0]
    # pandas's missing date is a date too, and is not equal to itself.
    if not (current().weekdays and isinstance(when, date) and when == when):
        return _as_python(value, spec)
    if "%" in spec:
        return by_strftime(when, spec)
    coarse = {"Y": "year", "M": "whole month"}.get(unit)
    return format(as_date(when, coarse) if coarse else in_full(when), spec)


def _as_python(value: Any, spec: str) -> str:
    if isinstance(value, np.datetime64):
        value = _as_date(value, spec)
    if not spec:
        return format(without_negative_zero(value))
    if spec.startswith(_PLAIN):
        return _plain(value, *map(int, spec.split()[1:]))
    if isinstance(value, Number) and hasattr(value, "copy_abs"):
        return _as_decimal(value, spec)
    if type(value) is float or isinstance(value, Number | np.ndarray):
        try:
            return format(value, _with_z(spec))
        except (ValueError, TypeError):
            pass  # Integers refuse "z", and have no need of it.
    return format(value, spec)


def _as_decimal(value: Any, spec: str) -> str:
    """The option "z" would have a `Decimal` import a module that the browser lacks."""
    spec = _UP_TO_THE_SIGN.sub(r"\1", spec, count=1)
    unsigned = format(value.copy_abs(), spec)
    is_nought = value.is_finite() and unsigned == format((value * 0).copy_abs(), spec)
    return unsigned if is_nought else format(value, spec)


def _as_date(moment: np.datetime64, spec: str) -> Any:
    """NumPy's dates take no format, and a table's come with a time of day, to the microsecond."""
    exact = moment.astype("datetime64[us]").item()
    is_coarse = np.datetime_data(moment.dtype)[0] in "YMWD"
    if not isinstance(exact, datetime):  # It is missing, or beyond Python's years.
        return moment
    if "%" in spec:
        return exact
    return moment if is_coarse else str(exact).removesuffix(" 00:00:00")


@lru_cache(maxsize=256)
def _with_z(spec: str) -> str:
    """The option "z" drops the sign from what rounds to zero."""
    return _UP_TO_THE_SIGN.sub(r"\1z", spec, count=1)


def without_negative_zero(value: Any) -> Any:
    """Also inside an array, a list or a tuple."""
    if type(value) in (list, tuple):
        return type(value)(map(without_negative_zero, value))
    if isinstance(value, np.ndarray):
        return value + 0 if value.dtype.kind in "fc" else value
    if isinstance(value, complex | np.complexfloating):
        return type(value)(complex(value.real + 0, value.imag + 0))
    if isinstance(value, Number) and str(value).startswith("-0"):
        signed: Any = value
        return signed if signed else abs(signed)
    return value


def plain_format(least: int, most: int) -> str:
    """Six figures with no exponent, but from `least` to `most` decimals. Last zeros are dropped."""
    return f"{_PLAIN}{least} {most}"


def _plain(value: float, least: int, most: int) -> str:
    if isinstance(value, int):
        return str(value)
    decimals = min(max(least, _FIGURES - 1 - exponent_of(value)), most)
    return np.format_float_positional(round(value, decimals) + 0.0, trim="-")


def exponent_of(value: float) -> int:
    """The power of ten of the first digit."""
    return int(f"{value:.14e}".partition("e")[2])


def decimals_of(value: float) -> int | None:
    """How many decimals it has without rounding noise. None if they go on, as a third's do."""
    figures = len(f"{abs(value):.14e}".partition("e")[0].replace(".", "").rstrip("0"))
    decimals = max(figures - 1 - exponent_of(value), 0)
    return decimals if figures <= 12 or decimals <= 3 else None

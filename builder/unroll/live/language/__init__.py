"""The language of the page in hand: its few symbols, patterns and names, and its own words.

The build takes them from CLDR and sends them with the plan, so both Pythons write alike.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTHS = [[name] for name in _NAMES]


class Language(NamedTuple):
    """English, unless told otherwise. It holds lists, so that it is the same after JSON."""

    tag: str = "en"
    """Of the CLDR locale. It is "en" wherever numbers are written as Python writes them."""
    decimal: str = "."
    group: str = ","
    grouping: list[int] = [3, 3, 4]  # noqa: RUF012
    """The digits in the last group, in each of the others, and in the least number with any."""
    minus: str = "-"
    percent: str = "{}%"
    money: str = "{sign}{amount}"
    large: list[list[Any]] = [  # noqa: RUF012
        [12, 12, "{} trillion"],
        [9, 9, "{} billion"],
        [6, 6, "{} million"],
    ]
    """From a power of ten up, the power that a number is counted in, and how that is written."""
    dates: dict[str, str] = {  # noqa: RUF012
        "year": "{0.year}",
        "month": "{1[0]} {0.year}",
        "day": "{0.day} {1[0]} {0.year}",
        "day of year": "{0.day} {1[0]}",
        "minute": "{0.hour:02}:{0.minute:02}",
        "second": "{0.hour:02}:{0.minute:02}:{0.second:02}{2}",
        "both": "{1}, {0}",
    }
    """Each takes a date, its month's names and its part of a second; "both", a time and a day."""
    months: list[list[str]] = _MONTHS
    """Each one's names: short in a date, short alone, whole in a date, and whole alone."""
    weekdays: list[list[str]] = []  # noqa: RUF012
    """From Monday, short and whole. English has none, since it leaves `strftime` as it is."""
    halves: list[str] = []  # noqa: RUF012
    """AM and PM."""
    quotes: list[str] = ["“", "”", "‘", "’"]  # noqa: RUF012
    words: dict[str, str] = {}  # noqa: RUF012
    """Those that Python says, by their English."""

    def as_json(self) -> dict[str, Any]:
        """Only what is not as in English."""
        pairs = zip(self._fields, self, ENGLISH, strict=True)
        return {name: own for name, own, usual in pairs if own != usual}


ENGLISH = _current = Language()


def current() -> Language:
    return _current


def speak(language: Language) -> None:
    global _current
    _current = language


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """One build may make pages in several languages."""
    before = current()
    speak(language)
    try:
        yield
    finally:
        speak(before)


def say(words: str, **blanks: object) -> str:
    """Some of the page's own words, by their English, with each `{blank}` filled."""
    return filled(_current.words.get(words, words), **blanks)


def filled(words: str, /, **blanks: object) -> str:
    """Any other braces are the author's."""
    if not blanks:
        return words
    return re.sub(r"\{(\w+)\}", lambda blank: str(blanks.get(blank[1], blank[0])), words)

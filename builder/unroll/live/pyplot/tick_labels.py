"""matplotlib writes its ticks in English, whatever the page's language."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from unroll.live.language import ENGLISH, current
from unroll.live.language.numbers import among_words

# What any other formatter gives is the author's own text.
_OF_NUMBERS = ("ScalarFormatter", "PercentFormatter", "StrMethodFormatter", "FormatStrFormatter")
_OF_DATES = ("ConciseDateFormatter", "AutoDateFormatter", "DateFormatter")
_WHOLE_MONTHS = (
    "January February March April May June July August September October November December"
)
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


@contextmanager
def ticks_in_language(figure: Any) -> Iterator[None]:
    axes = figure.findobj(import_module("matplotlib.axis").Axis) if current().tag != "en" else []
    formatters = {each for axis in axes for each in (axis.major.formatter, axis.minor.formatter)}
    ours = [each for each in formatters if type(each).__name__ in _OF_NUMBERS + _OF_DATES]
    for each in ours:
        rewrite = _numbers if type(each).__name__ in _OF_NUMBERS else _names
        each.format_ticks = partial(_labels, each.format_ticks, rewrite)
        each.get_offset = partial(_offset, each.get_offset, rewrite)
    try:
        yield
    finally:
        for each in ours:
            del each.format_ticks, each.get_offset


def _labels(own: Callable[[Any], list[str]], rewrite: Callable[[str], str], at: Any) -> list[str]:
    return list(map(rewrite, own(at)))


def _offset(own: Callable[[], str], rewrite: Callable[[str], str]) -> str:
    return rewrite(own())


def _numbers(label: str) -> str:
    return label if "\\mathdefault" in label else among_words(label)


def _names(label: str) -> str:
    language = current()
    if not language.weekdays:
        return label
    names: dict[str, str] = {}
    for whole, (short,), own in zip(
        _WHOLE_MONTHS.split(), ENGLISH.months, language.months, strict=True
    ):
        names |= {whole: own[3], short: own[1]}
    for whole, own in zip(_WEEKDAYS.split(), language.weekdays, strict=True):
        names |= {whole: own[1], whole[:3]: own[0]}
    return re.sub("[A-Z][a-z]+", lambda word: names.get(word[0], word[0]), label)

"""From numbers as Python writes them to numbers as the page's language does."""

import re
from numbers import Number

import numpy as np

from unroll.live.language import ENGLISH, current

# Patterns, not compiled ones, since an English page never needs them.
_GROUPED = r"(?<![\d.])\d+(?:,\d{3})+"
_NUMBER = r"(?<![\w.,])-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d+)?%?"


def in_language(text: str) -> str:
    """`text` holds one number or thousands, and nothing else that has a point, comma or dash."""
    language = current()
    if language.tag == "en":
        return text
    if language.grouping != ENGLISH.grouping and "," in text:
        text = re.sub(_GROUPED, _regrouped, text)
    if language.percent != ENGLISH.percent and "%" in text:
        text = re.sub(r"(\d[\d,.]*|inf|nan)%", lambda at: language.percent.format(at[1]), text)
    return text.translate({44: language.group, 45: language.minus, 46: language.decimal})


def among_words(text: str) -> str:
    """The numbers that a format has put among other text."""
    return re.sub(_NUMBER, lambda number: in_language(number[0]), text)


def are_numbers(value: object) -> bool:
    """Whether it is a number, or an array, a list or a tuple of nothing else."""
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "iufc"
    if type(value) is list or type(value) is tuple:
        return all(map(are_numbers, value))
    return isinstance(value, Number)


def list_in_language(text: str) -> str:
    """As Python or NumPy prints several numbers."""
    items = re.sub(r"(?<=\d)\.(?!\d)", "", text).split(", ")
    return list_separator().join(map(among_words, items))


def list_separator() -> str:
    """(1,5; 2) is a pair, where (1,5, 2) might not be."""
    return "; " if current().decimal == "," else ", "


def _regrouped(number: re.Match[str]) -> str:
    digits, (last, others, least) = number[0].replace(",", ""), current().grouping
    if len(digits) < least:
        return digits
    ends = range(len(digits) - last, 0, -others)
    return ",".join([*(digits[max(at - others, 0) : at] for at in reversed(ends)), digits[-last:]])

"""The page's own words and its language's numbers, for the templates and the scripts."""

import json
from collections.abc import Callable
from copy import copy
from typing import Any

from unroll.live.language import current, filled
from unroll.source.language.page import words_of
from unroll.source.language.typography import typeset
from unroll.source.language.words import said_by_scripts, standard_words
from unroll.source.site import Site

_OF_NUMBERS = ("decimal", "group", "grouping")


def translator(site: Site) -> Callable[..., str]:
    """What templates call `say`."""
    words = words_of(site)
    return lambda english, /, **blanks: filled(words.get(english, english), **blanks)


def with_label_typeset(control: Any) -> Any:
    """For its template. The author's own is left alone, since their code may read it."""
    label = getattr(control, "label", None)
    if isinstance(label, str) and (own := typeset(label, current())) != label:
        control = copy(control)
        control.label = own
    return control


def for_scripts(site: Site) -> dict[str, object]:
    """Their share of the page's wiring."""
    words, language = words_of(site), current().as_json()
    return {
        "words": {english: each for english, each in words.items() if english in said_by_scripts()},
        "numerals": {name: language[name] for name in _OF_NUMBERS if name in language},
    }


def letters_of(site: Site) -> str:
    """Whatever its own words, numbers and dates may need of its fonts."""
    symbols = json.dumps(current().as_json(), ensure_ascii=False)
    return "".join([*standard_words(), *words_of(site).values(), symbols])

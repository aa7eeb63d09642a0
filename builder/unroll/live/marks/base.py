"""What every mark is built from."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from unroll.live.formatting import formatted, reworded, without_negative_zero
from unroll.live.from_numpy import from_numpy
from unroll.live.language import say

MISSING = "–"

# More rows than this are too fine to tap on a phone, so a finger steers among them, not the page.
MOST_TAPPED_ROWS = 8


@dataclass(frozen=True)
class Mark:
    html: str


class Name(str):
    """A number or a date that names something. Scripts and prose know it as Python writes it."""

    shown: str
    """As the page's language does."""


Content = Mark | str | float | None

# Not html.escape, whose module brings a table of 2,000 names to the page's start-up.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;"})
_NEEDS_ESCAPING = re.compile("[&<>\"']").search


def escape(text: str) -> str:
    # A figure has hundreds of strings, and hardly one needs it.
    return text.translate(_ENTITIES) if _NEEDS_ESCAPING(text) else text


def element(tag: str, classes: str, *contents: Content, **attributes: object) -> Mark:
    """Strings are always text; only a mark is HTML. None is left out, and `a_b` becomes `a-b`."""
    html = _opening(tag, classes) + (written(**attributes) if attributes else "") + ">"
    for content in contents:
        if isinstance(content, Mark):
            html += content.html
        elif content is not None:
            html += escape(content if type(content) is str else _as_text(content))
    return Mark(f"{html}</{tag}>")


def written(**attributes: object) -> str:
    """As they stand in a tag."""
    text = ""
    for name, setting in attributes.items():
        if setting is not None:
            text += f' {name.replace("_", "-")}="{escape(str(setting))}"'
    return text


def _as_text(content: object) -> str:
    if hasattr(content, "draw"):
        raise TypeError("a shape needs a picture: put it in marks.plot() or marks.canvas()")
    if isinstance(content, Name):
        return content.shown
    return reworded(content, str(without_negative_zero(content)))


def is_given(content: Content) -> bool:
    """Zero is something to show, unlike None, False and an empty string."""
    return bool(content) or type(from_numpy(content)) in (int, float)


@lru_cache(maxsize=1024)
def _opening(tag: str, classes: str) -> str:
    return f'<{tag} class="{escape(classes)}"' if classes else f"<{tag}"


def picking(name: str | None, index: int, picked: bool) -> dict[str, object]:
    """The attributes that make an element set the Pick input of this name."""
    if name is None:
        return {}
    pressed = "true" if picked else "false"
    return {
        "data_input": name,
        "data_pick": index,
        "role": "button",
        "tabindex": 0,
        "aria_pressed": pressed,
    }


def handle(
    columns: int,
    rows: int,
    count: int,
    pick: str | None,
    picked: int | None,
    drag: str | None = None,
) -> dict[str, Any]:
    """The attributes that make a grid of cells set a Pick or a Drag input."""
    if not (pick or drag):
        return {}
    return {
        "data_input": pick or drag,
        "data_cells": f"{columns} {rows} {count}",
        "data_picked": picked,
        "data_drag": "" if drag else None,
        "data_fine": "" if rows > MOST_TAPPED_ROWS else None,
        "role": "group",
        "tabindex": 0,
        "aria_label": say("Pick a cell, or use the arrow keys")
        if pick
        else say("Drag the picture, or use the arrow keys"),
    }


def number(value: float, format: str = "g") -> str:
    """A number as a figure writes it: in the page's language, and with a real minus sign."""
    return formatted(value, str(format)).replace("-", "−").replace("inf", "∞")


def one_of(word: object, known: Collection[str], what: str) -> str:
    """A misspelt word would otherwise draw nothing, or the wrong thing."""
    word = from_numpy(word)
    if not isinstance(word, str) or word not in known:
        raise ValueError(f"unknown {what} {word!r:.40}; use one of {', '.join(known)}")
    return word

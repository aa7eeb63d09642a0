"""Marks that are text."""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from unroll.live.language import current
from unroll.live.marks.base import Content, Mark, element, is_given, one_of
from unroll.live.marks.tones import Tone, tone_class

Size = Literal["small", "normal", "large", "huge"]
Align = Literal["start", "center", "end"]


def size_class(size: Size) -> str:
    return f"m-{one_of(size, get_args(Size), 'size')}"


def aligned(align: Align) -> str:
    """Left and right are what others would type."""
    return one_of(align, (*get_args(Align), "left", "right"), "alignment")


def text(
    *parts: Content, tone: Tone = "ink", size: Size = "normal", align: Align = "start"
) -> Mark:
    """A line or a short paragraph. Its parts may be strings and `strong` marks."""
    return element(
        "div",
        f"m-text {size_class(size)} {tone_class(tone)}",
        *parts,
        style=f"text-align:{aligned(align)}",
    )


def strong(words: str | float, tone: Tone = "ink") -> Mark:
    return element("b", tone_class(tone), words)


def symbol(sign: str) -> Mark:
    """A large ×, = or → to stand between two marks in a row."""
    return element("div", "m-symbol", sign)


def stat(
    figure: str | float,
    caption: Content = None,
    *,
    tone: Tone = "ink",
    size: Size = "large",
    align: Align = "start",
) -> Mark:
    """A headline number above its caption."""
    return element(
        "div",
        "m-stat",
        element("div", f"m-figure {size_class(size)} {tone_class(tone)}", figure),
        element("div", "m-note", caption) if is_given(caption) else None,
        style=f"text-align:{aligned(align)}",
    )


def quote(words: str, source: str) -> Mark:
    opening, closing = current().quotes[:2]
    quoted = element("div", "", f"{opening}{words}{closing}")
    return element("blockquote", "m-quote", quoted, element("div", "m-note", source))


def _heading(cell: Content) -> Mark:
    """A blank corner heads nothing."""
    return element("th", "", cell, scope="col") if is_given(cell) else element("td", "")


def table(
    head: Sequence[Content], rows: Iterable[Sequence[Content]], *, highlight: int | None = None
) -> Mark:
    """The first column is set left, and the others right, as numbers are."""
    heading = element("tr", "", *(_heading(cell) for cell in head))
    body = (
        element(
            "tr",
            "m-highlight" if index == highlight else "",
            *(element("td", "", cell) for cell in cells),
        )
        for index, cells in enumerate(rows)
    )
    return element("table", "m-table", element("thead", "", heading), element("tbody", "", *body))

"""A diagram in stages, with no coordinates to type."""

from collections.abc import Sequence

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.base import Content, Mark, element, is_given, one_of
from unroll.live.marks.shapes.links import DIRECTIONS, Direction


def stages(
    *marks: Content,
    names: Sequence[Content] | None = None,
    notes: Sequence[Content] | None = None,
    arrows: Sequence[Content] | None = None,
    widths: Sequence[float] | None = None,
    direction: Direction = "across",
) -> Mark:
    """Marks that lead one to the next. Each may have a name and a note, and each arrow some words.

    Across, `widths` are shares of the row; down, they are fractions of its width. A stage and the
    arrow into it are a `part`, by the stage's name.
    """
    count, is_down = len(marks), one_of(direction, DIRECTIONS, "direction") == "down"
    titles, remarks = _each(names, count, "names"), _each(notes, count, "notes")
    words = [None, *_each(arrows, max(count - 1, 0), "arrows")]
    shares = [1 if share is None else share for share in _each(widths, count, "widths")]
    cells = []
    for at, mark in enumerate(marks):
        part = titles[at] if isinstance(titles[at], str) and titles[at] else None
        line = f"--line:{2 * at + 1}"
        name = element("div", "m-title", titles[at]) if is_given(titles[at]) else None
        note = element("div", "m-note", remarks[at]) if is_given(remarks[at]) else None
        if at:
            arrow = element("i", ""), element("span", "m-note", words[at])
            cells.append(element("div", "m-step", *arrow, data_part=part, style=f"--line:{2 * at}"))
        width = f";width:{shares[at]:.1%}" if is_down else ""
        cells += [
            element("div", "m-head", name, note if is_down else None, data_part=part, style=line),
            element("div", "m-stage", mark, data_part=part, style=line + width),
            element("div", "m-foot", None if is_down else note, data_part=part, style=line),
        ]
    tracks = " auto ".join(f"minmax(0,{share:g}fr)" if share else "auto" for share in shares)
    style = None if is_down else f"grid-template-columns:{tracks}"
    return element("div", f"m-stages m-{direction}", *cells, style=style)


def _each(given: Sequence[Content] | None, count: int, what: str) -> list[Content]:
    items = [None] * count if given is None else list(from_numpy(given))
    if len(items) != count:
        raise ValueError(f"these stages need {count} {what}, not {len(items)}")
    return items

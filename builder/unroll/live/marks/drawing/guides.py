"""A plot's ticks, and the names at the ends of its lines."""

import math
from collections.abc import Iterator

from unroll.live.language.numbers import in_language
from unroll.live.marks.base import Mark, element
from unroll.live.marks.drawing.crowding import LINE, dodged, least_width, thinned, width_of
from unroll.live.marks.drawing.frame import WIDTH, Frame, Piece
from unroll.live.marks.legend import series_colors
from unroll.live.marks.scales.scale import Scale

_LONGEST_NAME = 8  # In ems. Longer names wrap beside an axis, or go in the legend.
_MOST_END_LABELS = 12


def indent(frame: Frame) -> float:
    """The room to the left of the picture, in ems."""
    widest = max((width_of(words) for _, words in frame.y.ticks), default=0)
    overhang = [width_of(words) / 2 for at, words in frame.x.ticks[:1] if at < 0.05]
    return max([widest + 0.6 if widest else 0, *(() if frame.x.categories else overhang)])


def outdent(frame: Frame) -> float:
    overhang = [width_of(words) / 2 for at, words in frame.x.ticks[-1:] if at > 0.9]
    return max([0.8, *(() if frame.x.categories else overhang)])


def least_height(frame: Frame, end_labels: int) -> float:
    """In ems. Names cannot be left out, as numbers can, so the picture grows to hold them."""
    widest = max((width_of(words) for _, words in frame.y.ticks), default=0)
    lines = math.ceil(widest / _LONGEST_NAME)
    names = len(frame.y.ticks) * LINE * (lines * 0.9 + 0.3) if frame.y.categories else 0
    return max(names, end_labels * LINE)


def ticks(frame: Frame) -> Iterator[Piece]:
    """The ticks of categories across are `names`, below the picture."""
    heights = [LINE * (words.count("\n") + 1) * bool(words) for _, words in frame.y.ticks]
    for at, words, need in _thinned(frame.y, heights, 0):
        least = None if frame.y.categories else _least(frame, need * WIDTH / frame.height)
        is_zero = words == "0" and 0.01 < at < 0.99
        classes = "m-y-tick" + " m-named" * bool(frame.y.categories) + " m-zero" * is_zero
        place = {"data_id": f"y {_id(frame.y, at, words)}", "style": f"top:{at:.2%}"}
        yield "html", element("div", classes, _label(words, least), **place).html
    if frame.x.categories:
        return
    for at, words, need in _thinned(frame.x, [width_of(words) for _, words in frame.x.ticks], 0.5):
        place = {"data_id": f"x {_id(frame.x, at, words)}", "style": f"left:{at:.2%}"}
        yield "html", element("div", "m-x-tick", _label(words, _least(frame, need)), **place).html


def _thinned(scale: Scale, sizes: list[float], gap: float) -> list[tuple[float, str, float]]:
    places, labels = [at for at, _ in scale.ticks], [words for _, words in scale.ticks]
    return list(zip(places, labels, thinned(places, sizes, gap, _zero_among(labels)), strict=True))


def _label(words: str, least: int | None, turn: int | None = None) -> Mark:
    return element("span", "", getattr(words, "mark", words), data_turn=turn, data_from=least)


def names(frame: Frame) -> Mark | None:
    """They turn upright where they would not fit side by side, and only then are any left out."""
    if not (frame.x.categories and frame.x.ticks):
        return None
    places, count = [at for at, _ in frame.x.ticks], len(frame.x.ticks)
    turn = _least(frame, count * room_for_names([words for _, words in frame.x.ticks]))
    needs = thinned(places, [LINE] * count, 0)
    labels = (
        element(
            "div",
            "",
            _label(words, _least(frame, need), turn),
            data_id=words,
            style=f"left:{at:.2%}",
        )
        for (at, words), need in zip(frame.x.ticks, needs, strict=True)
    )
    return element("div", "m-names", *labels, style=f"--band:{frame.x.band:.2%}")


def room_for_names(names: list[str]) -> float:
    """How wide a column must be for any of them, on up to three lines."""
    words = (width_of(word) for name in names for word in name.split())
    return max([*words, *(width_of(name) / 2.5 for name in names)], default=0) + 0.3


def labelled_at_ends(frame: Frame) -> list[str]:
    """The series that are named where they end, from the top down. It is all of them or none."""
    ends = frame.line_ends
    rightmost = max((across for across, _ in ends.values()), default=0)
    if len(ends) > _MOST_END_LABELS:
        return []
    if any(rightmost - ends[name][0] > 0.1 or width_of(name) > _LONGEST_NAME for name in ends):
        return []
    return sorted(ends, key=lambda name: ends[name][1])


def end_labels(frame: Frame, series: list[str]) -> Iterator[Piece]:
    colors = series_colors(frame.channels, frame.colors) if series else {}
    left = max((frame.line_ends[name][0] for name in series), default=1)
    for name, top in zip(series, dodged([frame.line_ends[n][1] for n in series]), strict=True):
        style = f"left:{left:.2%};top:{top};--series:{colors.get(name, 'var(--ink)')}"
        classes = "m-label m-right m-small m-series"
        yield "html", element("span", classes, name, data_id=name, data_part=name, style=style).html


def _id(scale: Scale, at: float, words: str) -> str:
    """A date's label changes with the span, and may come round again."""
    return f"{scale.start + at * (scale.end - scale.start):z.3f}" if scale.kind == "date" else words


def _zero_among(labels: list[str]) -> int:
    """Ticks thin out from zero, or else from the first."""
    zeros = in_language("0\t0%\t0.0").split("\t")
    return next((at for at, words in enumerate(labels) if words in zeros), 0)


def _least(frame: Frame, need: float) -> int | None:
    # Long names on the left wrap, and leave the picture over half of the width.
    return least_width(need + min(frame.margins, max(0.7 * need, 12))) if need else None

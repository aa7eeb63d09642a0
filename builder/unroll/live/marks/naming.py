"""Names for what a figure shows, so that it can travel, be revealed and be pointed at."""

import re
from collections.abc import Iterator
from typing import Any, overload

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.base import Content, Mark, element, written
from unroll.live.marks.drawing.frame import Frame, Piece, Shape, Shapes, flattened
from unroll.live.marks.histogram import Histogram


def keyed(key: str, mark: Content) -> Mark:
    """Any mark as one thing, which travels to wherever that key is next."""
    return _named(mark, "data-key", key)


@overload
def part(name: str, mark: Mark | str | float, /) -> Mark: ...
@overload
def part(name: str, *shapes: Shapes) -> Shape: ...
def part(name: str, *contents: Any) -> Mark | Shape:
    """A mark, or some shapes, under a name for beats and prose. Any number may share a name."""
    if len(contents) == 1 and isinstance(one := from_numpy(contents[0]), Mark | str | int | float):
        named_mark = _named(one, "data-part", name)
        if not isinstance(one, Histogram):
            return named_mark
        return Histogram(named_mark.html, part(name, [one.as_shape]))
    shapes, named = flattened(contents), written(data_part=name)

    def draw(frame: Frame) -> Iterator[Piece]:
        for layer, html in (piece for shape in shapes for piece in shape.draw(frame) if piece[1]):
            is_svg = layer not in ("html", "data")
            yield (
                layer,
                f"<g{named}>{html}</g>" if is_svg else f'<div class="m-layer"{named}>{html}</div>',
            )

    return Shape(
        draw,
        [each for shape in shapes for each in shape.channels],
        x=[column for shape in shapes for column in shape.x],
        y=[column for shape in shapes for column in shape.y],
        is_scatter=all(shape.is_scatter for shape in shapes),
        fills=next(filter(None, (shape.fills for shape in shapes)), None),
    )


def _named(mark: Content, attribute: str, name: str) -> Mark:
    tag = re.match(r"<\w+[^>]*", mark.html) if isinstance(mark, Mark) else None
    if not tag or f" {attribute}=" in tag[0]:
        return element("div" if tag else "span", "", mark, **{attribute: name})
    return Mark(tag[0] + written(**{attribute: name}) + tag.string[tag.end() :])

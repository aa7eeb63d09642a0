"""Labels, markers and whole marks, pinned to a point of a picture."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, Unpack, get_args

import numpy as np

from unroll.live.marks.base import Content, Mark, element, one_of
from unroll.live.marks.channels import Channels, Options, amounts, is_one, one_number, toned
from unroll.live.marks.data import Column, Data, as_array, far_side, read, wordings
from unroll.live.marks.drawing.frame import Frame, Piece, Shape
from unroll.live.marks.drawing.readout import position, readout
from unroll.live.marks.words import Size, size_class

Side = Literal[
    "on",
    "above",
    "below",
    "left",
    "right",
    "above-left",
    "above-right",
    "below-left",
    "below-right",
]
_SIDES = get_args(Side)


def label(
    x: Data,
    y: Data,
    *parts: Content | Data,
    side: Side = "on",
    tone: Data | None = None,
    size: Size = "small",
    boxed: bool = False,
    **options: Unpack[Options],
) -> Shape:
    """Text on or beside a point, or an array of texts at as many points.

    It breaks only at a newline. `boxed` hides what is under it.
    """
    columns = {"x": read(x, "x"), "y": read(y, "y")}
    is_one_place = not any(column.shape for column in columns.values())
    arrays = {
        at: _each(part)
        for at, part in enumerate(parts)
        if part is not None and not is_one(part, is_one_place)
    }
    lengths = {f"its text {at + 1}": amounts([0] * len(each), "") for at, each in arrays.items()}
    data = Channels("a label", options, **columns, **lengths, paint=toned(tone, options))
    classes = f"m-label m-{one_of(side, _SIDES, 'side')} {size_class(size)}"
    classes += " m-boxed" if boxed else ""

    def draw(frame: Frame) -> Iterator[Piece]:
        def contents(row: int) -> list[Any]:
            return [
                arrays[at][row % len(arrays[at])] if at in arrays else each
                for at, each in enumerate(parts)
            ]

        return _pinned(frame, data, "span", classes, "var(--ink)", "", contents, is_data=False)

    return Shape(draw, [data], x=[data["x"]], y=[data["y"]], is_scatter=True)


def dot(
    x: Data,
    y: Data,
    *,
    tone: Data | None = None,
    size: float = 12,
    hollow: bool = False,
    **options: Unpack[Options],
) -> Shape:
    """One point that matters, in the accent colour."""
    data = Channels("a dot", options, x=read(x, "x"), y=read(y, "y"), paint=toned(tone, options))
    classes, width = "m-dot" + " m-hollow" * bool(hollow), f";width:{one_number(size, 'size'):g}px"

    def draw(frame: Frame) -> Iterator[Piece]:
        return _pinned(
            frame, data, "i", classes, "var(--accent)", width, lambda _: [], is_data=True
        )

    return Shape(draw, [data], x=[data["x"]], y=[data["y"]], is_scatter=True)


def place(
    mark: Content,
    x: Data,
    y: Data,
    width: Any,
    height: Any = None,
    *,
    opacity: float = 1,
    enter_from: Sequence[float] | None = None,
    enter_opacity: float | None = None,
    delay: float = 0,
    key: str | None = None,
) -> Shape:
    """A mark inside a picture, with its top left corner at `(x, y)`. A `height` stretches it.

    When its step arrives it can move from `enter_from`, an `(x, y, width)` or `(x, y, width,
    height)`, and fade from `enter_opacity`, after `delay` seconds.
    """
    bounds = _bounds(x, y, width, height)
    start = _bounds(*enter_from) if enter_from is not None and len(enter_from) else bounds

    def draw(frame: Frame) -> Iterator[Piece]:
        classes = "m-place" if height is None else "m-place m-stretched"
        if not (style := _placing(frame, "", *bounds)):
            return
        style += f"--strength:{opacity:.2%}"
        if enter_from is not None or enter_opacity is not None:
            faded = opacity if enter_opacity is None else enter_opacity
            classes += " m-enter"
            style += f";{_placing(frame, '--from-', *start)}--from-strength:{faded:.2%}"
            style += f";--delay:{delay:g}s"
        yield (
            "html",
            element("div", classes, element("div", "", mark), style=style, data_key=key).html,
        )

    return Shape(draw, x=bounds[:1], y=bounds[1:], is_scatter=True)


def _pinned(
    frame: Frame,
    data: Channels,
    tag: str,
    classes: str,
    color: str,
    more_style: str,
    contents: Callable[[int], list[Any]],
    *,
    is_data: bool,
) -> Iterator[Piece]:
    across, down = frame.x.fraction(data["x"]), frame.y.fraction(data["y"])
    colors, keys, parts = data.colors(frame.colors, color), data.names("key"), data.parts
    lefts, tops, is_alone = across.tolist(), down.tolist(), data.count == 1
    elements = []
    for row in frame.shows(across, down):
        # Text in the colour of the paper stands on something dark, and must have no halo.
        tone = " t-paper" * (colors[row] == "var(--paper)")
        style = f"left:{lefts[row]:.2%};top:{tops[row]:.2%};color:{colors[row]}{more_style}"
        key = keys[row] or (data.key if is_alone else None)
        names = {"data_key": key, "data_part": parts[row] or (None if is_alone else data.key)}
        elements.append(element(tag, classes + tone, *contents(row), style=style, **names).html)
    yield "html", "".join(elements)
    fields = position(frame, data["x"], data["y"])
    yield from readout(frame, data, (across, down), fields, is_data=is_data)


def _each(part: Any) -> list[Any]:
    items = as_array(part, "a label's text").ravel()
    names = wordings(items, "a label's text").names or []
    return [
        item if isinstance(item, Mark) else name for item, name in zip(items, names, strict=True)
    ]


def _bounds(x: Any, y: Any, width: Any, height: Any = None) -> tuple[Column, Column]:
    """Each of `x` and `y` with its far side, if it has one."""
    return _span(x, width, "x"), read(y, "y") if height is None else _span(y, height, "y")


def _span(start: Any, length: Any, what: str) -> Column:
    near = read(start, what)
    return Column(near.kind, np.concatenate((near.values, far_side(near, length, what).values)))


def _placing(frame: Frame, prefix: str, x: Column, y: Column) -> str:
    """Empty if neither its corner nor its middle is on the picture."""
    across, down = frame.x.fraction(x).tolist(), frame.y.fraction(y).tolist()
    spots = (across[0], down[0]), ((across[0] + across[1]) / 2, (down[0] + down[-1]) / 2)
    if not any(frame.shows_point(*spot) for spot in spots):
        return ""
    shares = {"left": across[0], "top": down[0], "width": across[1] - across[0]}
    if len(down) > 1:
        shares["height"] = abs(down[1] - down[0])
    return "".join(f"{prefix}{name}:{share:.2%};" for name, share in shares.items())

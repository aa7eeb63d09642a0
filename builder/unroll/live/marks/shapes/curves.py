"""Lines, areas and bands. Data in several groups make several series."""

from collections.abc import Callable, Iterator
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from unroll.live.marks.channels import Channels, Options, amounts, one_number, toned
from unroll.live.marks.data import Column, Data, Floats, read
from unroll.live.marks.drawing import commands, paint
from unroll.live.marks.drawing.frame import WIDTH, Frame, Piece, Shape
from unroll.live.marks.drawing.readout import position, readout
from unroll.live.marks.shapes.stacking import places_of, stacked

Rows = NDArray[np.intp]
_CHANGES = "{} cannot change along one curve; tell curves apart with key="


def line(
    x: Data,
    y: Data,
    *,
    tone: Data | None = None,
    width: Data = 2,
    opacity: Data = 1,
    dashed: bool = False,
    **options: Unpack[Options],
) -> Shape:
    """A curve, broken wherever a value is missing. Dates are joined in order of time."""
    data = Channels(
        "a line",
        options,
        x=read(x, "x"),
        y=read(y, "y"),
        paint=toned(tone, options),
        width=amounts(width, "width"),
        opacity=amounts(opacity, "opacity"),
    )
    series = series_in(data)

    def draw(frame: Frame) -> Iterator[Piece]:
        across, down = frame.x.fraction(data["x"]), frame.y.fraction(data["y"])
        colors = data.colors(frame.colors, "var(--ink)")
        widths, opacities, parts = data.floats("width"), data.floats("opacity"), data.parts
        names, lone_dots = _names_at_ends(data, series), list[str]()

        def outline(rows: Rows) -> tuple[str, str]:
            _note_end(frame, names[rows[0]], across[rows], down[rows])
            look = paint.style(colors[rows[0]], widths[rows[0]], "none", opacities[rows[0]], dashed)
            points = frame.in_units((across[rows], down[rows]))
            if lone := commands.lone_points(*points):
                wider = f"{look};stroke-width:{2.5 * widths[rows[0]]:.2f}px;stroke-dasharray:none"
                lone_dots.append(paint.path(lone, wider, data_part=parts[rows[0]] or data.key))
            return commands.polyline(*points), look

        yield (
            "lines",
            each_series(data, _in_order(series, data["x"], across), outline) + "".join(lone_dots),
        )
        fields = position(frame, data["x"], data["y"])
        # Two points make a stroke in a drawing more often than a record.
        yield from readout(
            frame, data, (across, down), fields, along_x=True, is_data=data.count > 2
        )

    return Shape(draw, [data], x=[data["x"]], y=[data["y"]])


def area(
    x: Data,
    y: Data,
    *,
    base: Data | None = None,
    tone: Data | None = None,
    opacity: float | None = None,
    **options: Unpack[Options],
) -> Shape:
    """The region between a curve and `base`, a level or another curve. With none, groups stack."""
    data = Channels(
        "an area",
        options,
        x=read(x, "x"),
        y=amounts(y, "y") if base is None else read(y, "y"),
        base=read(0 if base is None else base, "base"),
        paint=toned(tone, options),
    )
    low, high, series = data["base"], data["y"], series_in(data)
    if is_stack := base is None and len(series) > 1:
        low, high = stacked(places_of(data["x"]), high, np.concatenate(series), gaps=True)
    strength = (0.8 if is_stack else 0.15) if opacity is None else opacity
    return _ribbons(data, series, low, high, strength, ["y"])


def band(
    x: Data,
    low: Data,
    high: Data,
    *,
    tone: Data | None = None,
    opacity: float = 0.2,
    **options: Unpack[Options],
) -> Shape:
    """A range at each x, such as a forecast's uncertainty."""
    ends = {"low": read(low, "low"), "high": read(high, "high")}
    data = Channels("a band", options, x=read(x, "x"), **ends, paint=toned(tone, options))
    return _ribbons(data, series_in(data), data["low"], data["high"], opacity, ["low", "high"])


def series_in(data: Channels) -> list[Rows]:
    """The rows of each series: by key, by group or label, or by row of a table."""
    rows = np.arange(data.count)
    if len(data.shape) > 1 and min(data.shape) > 1:
        series = list(rows.reshape(-1, data.shape[-1]))
    elif telling := [each for each in ("key", "label", "group", "paint") if data.varies(each)]:
        found: dict[object, list[int]] = {}
        for row, names in enumerate(zip(*map(data.names, telling), strict=True)):
            found.setdefault(names, []).append(row)
        series = [np.array(own) for own in found.values()]
        are_mingled = any(own[-1] - own[0] >= len(own) for own in series)
        if telling == ["paint"] and are_mingled and (np.diff(data["x"].values) > 0).all():
            raise ValueError(_CHANGES.format("color"))
    else:
        series = [rows] if data.count else []
    for name in filter(data.varies, ("amount", "width", "opacity")):
        values = np.nan_to_num(data[name].values)
        if any((values[own] != values[own[0]]).any() for own in series):
            raise ValueError(_CHANGES.format("color" if name == "amount" else name))
    return series


def _in_order(series: list[Rows], x: Column, across: Floats) -> list[Rows]:
    """Dates and categories are joined along the axis. A missing one keeps its neighbour."""
    if x.kind == "number":
        return series

    def ordered(rows: Rows) -> Rows:
        last_known = np.maximum.accumulate(np.arange(len(rows)) * ~np.isnan(across[rows]))
        return rows[np.argsort(across[rows][last_known], kind="stable")]

    return list(map(ordered, series))


def _names_at_ends(data: Channels, series: list[Rows]) -> list[str | None]:
    """A name that several curves share belongs in the legend."""
    parts = data.parts
    return parts if len({parts[rows[0]] for rows in series}) == len(series) else [None] * data.count


def each_series(
    data: Channels, series: list[Rows], outline: Callable[[Rows], tuple[str, str]]
) -> str:
    """`outline` gives the commands and the style of one."""
    keys, parts = data.names("key"), data.parts
    elements = []
    for rows in series:
        key, part = keys[rows[0]] or (data.key if len(series) == 1 else None), parts[rows[0]]
        names = {"data_key": key, "data_part": part, "data_id": None if key else part}
        elements.append(paint.path(*outline(rows), **names))
    return elements[0] if len(series) == 1 else paint.grouped("".join(elements), data)


def _ribbons(
    data: Channels, series: list[Rows], low: Column, high: Column, opacity: float, shown: list[str]
) -> Shape:
    opacity = one_number(opacity, "opacity")

    def draw(frame: Frame) -> Iterator[Piece]:
        across, colors = frame.x.fraction(data["x"]), data.colors(frame.colors, "var(--ink)")
        bottoms, tops = (frame.y.fraction(each, to_floor=True) for each in (low, high))
        names = _names_at_ends(data, series)

        def outline(rows: Rows) -> tuple[str, str]:
            if len(rows) < data.count and shown == ["y"]:
                middles = (bottoms[rows].clip(0, 1) + tops[rows].clip(0, 1)) / 2
                _note_end(frame, names[rows[0]], across[rows], middles)
            edges = (across[rows] * WIDTH, tops[rows] * frame.height, bottoms[rows] * frame.height)
            return commands.ribbon(*edges), paint.style("none", 0, colors[rows[0]], opacity)

        yield "lines", each_series(data, _in_order(series, data["x"], across), outline)
        fields = [(frame.x.heading, frame.x, data["x"])]
        headings = [frame.y.heading] if len(shown) == 1 else ["≥", "≤"]
        fields += [(head, frame.y, data[name]) for head, name in zip(headings, shown, strict=True)]
        yield from readout(frame, data, (across, tops, across, bottoms), fields, along_x=True)

    return Shape(draw, [data], x=[data["x"]], y=[low, high])


def _note_end(frame: Frame, name: str | None, across: Floats, down: Floats) -> None:
    if name and (shown := frame.shows(across, down)):
        last = shown[across[shown].argmax()]
        frame.line_ends[name] = (float(across[last]), float(down[last]))

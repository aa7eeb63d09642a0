"""A list of bars with their names and values. They start from zero."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.base import Content, Mark, element, picking
from unroll.live.marks.channels import Channels, colors_for, tones
from unroll.live.marks.data import Data, as_array, name_of, numbers, read, wording_of
from unroll.live.marks.drawing.crowding import LINE, least_width, thinned, width_of
from unroll.live.marks.drawing.guides import room_for_names
from unroll.live.marks.legend import legend_for
from unroll.live.marks.scales.words import in_format

_Fits = dict[int, dict[str, int | None]]


class BarOptions(TypedDict, total=False):
    labels: Sequence[Content] | None
    """One for each bar; by default 0, 1, 2 and so on. None leaves them out."""
    format: str | Callable[[float], str] | None
    """How to write each value. None leaves the values out."""
    span: tuple[float, float]
    """The range of the axis; by default, that of the values and zero."""
    highlight: int | None
    """The bar in the accent colour."""
    tones: Sequence[str]
    """One for each bar; by default muted, and blue below zero."""
    color: Data | None
    key: Data | None
    tip: Data | None
    """These three are as a shape's."""
    pick: str
    picked: int | None


def bars(values: Data, *, thickness: float = 1.7, **options: Unpack[BarOptions]) -> Mark:
    """Level bars, each `thickness` lines of text apart. A dictionary gives labels and values."""
    return _chart("m-bars", values, options, lambda _: f"--pitch:{thickness:g}em")


def columns(values: Data, *, aspect: float = 3, **options: Unpack[BarOptions]) -> Mark:
    """Upright bars. `aspect` is the chart's width over the height of its bars."""
    return _chart("m-columns", values, options, lambda n: f"--aspect:{aspect / max(n, 1):.3f}")


def _chart(kind: str, values: Any, options: BarOptions, style: Callable[[int], str]) -> Mark:
    if strangers := options.keys() - BarOptions.__annotations__.keys():
        known = ", ".join(BarOptions.__annotations__)
        raise TypeError(f"bars have no option '{min(strangers)}'; they have {known}")
    options = from_numpy(options)
    if isinstance(values, Mapping):
        options.setdefault("labels", from_numpy(list(values)))
        values = values.values()
    amounts = _amounts(values)
    given = _labels(options, len(amounts))
    labels: list[Content] = [each if isinstance(each, Mark) else wording_of(each) for each in given]
    data = _channels(options, amounts)
    colors = colors_for([data])
    fills, keys, tips, parts = (
        data.colors(colors, ""),
        data.names("key"),
        data.names("tip"),
        data.parts,
    )
    written = _written(amounts, options)
    known_amounts = [0, *filter(math.isfinite, amounts)]
    low, high = options.get("span") or (min(known_amounts), max(known_amounts))
    name_fits, amount_fits = _fitting(labels, written) if kind == "m-columns" else ({}, {})

    def along(amount: float) -> float:
        return (min(max(amount, low), high) - low) / (high - low or 1)

    def bar(index: int, amount: float) -> Mark:
        start, end = sorted((along(0), along(0 if math.isnan(amount) else amount)))
        chosen, label = index == options.get("highlight"), labels[index]
        color = (
            "var(--accent)"
            if chosen
            else fills[index] or ("var(--below)" if amount < 0 else "var(--muted)")
        )
        extent = f"--start:{start:.2%};--length:{end - start:.2%};color:{color}"
        fill = element("i", "m-quiet" * (color == "var(--muted)"), style=extent)
        name = None if isinstance(label, Mark) else name_of(given[index])
        return element(
            "div",
            "m-bar m-highlight" if chosen else "m-bar",
            element("span", "m-name", label, **name_fits.get(index, {})),
            element("span", "m-track", fill, style=f"--zero:{along(0):.2%}"),
            element("span", "m-amount", written[index], **amount_fits.get(index, {})),
            data_key=keys[index],
            data_id=None if keys[index] else name,
            data_part=parts[index] or name or None,
            data_tip=tips[index],
            **picking(options.get("pick"), index, index == options.get("picked")),
        )

    drawn = [bar(index, amount) for index, amount in enumerate(amounts)]
    chart = element("div", kind, *drawn, style=style(len(drawn)), data_key=data.key)
    key = legend_for([data], colors)
    return element("div", "m-panel", key, chart) if key else chart


def _amounts(values: Data) -> list[float]:
    """Whole numbers stay whole, for the format "," or "d"."""
    array = as_array(values, "the bars' values")
    if array.ndim != 1:
        raise ValueError(
            "bars need one list of values; to stack or group them, use marks.plot(marks.bar(...))"
        )
    floats: list[float] = numbers(array, "the bars' values").tolist()
    return [a if type(a) is int else b for a, b in zip(array.tolist(), floats, strict=True)]


def _labels(options: BarOptions, count: int) -> list[object]:
    given: Any = options.get("labels", range(count))
    labels: list[object] = [] if given is None else list(given)
    if 0 < len(labels) < count:
        raise ValueError(f"{count} bars need as many labels, not {len(labels)}")
    return [*labels[:count]] or [None] * count


def _channels(options: BarOptions, values: list[float]) -> Channels:
    shared = {name: options.get(name) for name in ("color", "key", "tip")}
    given = [] if (each := options.get("tones")) is None else list(each)[: len(values)]
    paint = tones(given) if given and shared["color"] is None else None
    return Channels("bars", shared, values=read(values, "values"), paint=paint)


def _written(amounts: list[float], options: BarOptions) -> list[str | None]:
    are_tiny = 0 < max(map(abs, filter(math.isfinite, amounts)), default=0) < 0.05
    format = options.get("format", ".2g" if are_tiny else ".2f")
    # A dash even with no format, or a missing value would look like zero.
    return [
        in_format(each, format or str) if format or math.isnan(each) else None for each in amounts
    ]


def _fitting(labels: list[Content], amounts: list[str | None]) -> tuple[_Fits, _Fits]:
    """Under columns, words turn upright where they would overprint, and then thin out."""
    count = len(labels)
    places = [at / count for at in range(count)]
    names = ["" if each is None or isinstance(each, Mark) else str(each) for each in labels]
    widths = [width_of(str(each)) if each else 0 for each in amounts]
    turns = count * (room_for_names(names) - 0.2), max(thinned(places, widths, 0), default=0)

    def fits(turn: float, texts: Sequence[object]) -> _Fits:
        upright = thinned(places, [LINE * 0.9 * bool(each) for each in texts], 0)
        if turn <= max(upright, default=0):  # Words as short as these gain nothing by turning.
            level = thinned(places, [width_of(str(each or "")) for each in texts], 0)
            return {at: {"data_from": least_width(need)} for at, need in enumerate(level)}
        turning = {"data_turn": least_width(turn)}
        return {at: {**turning, "data_from": least_width(n)} for at, n in enumerate(upright)}

    return fits(turns[0], names), fits(turns[1], amounts)

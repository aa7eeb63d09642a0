"""A shape's data: its positions, and the options that every shape has, one for all or one each."""

import math
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, TypedDict

import numpy as np

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.data import (
    Column,
    Data,
    aligned,
    as_array,
    name_of,
    numbers,
    read_as_given,
    texts,
    wordings,
)
from unroll.live.marks.scales.colors import UNKNOWN, ColorOption, Colors
from unroll.live.marks.tones import color_css, known_color, tone_css

_OF_A_SERIES = ("label", "key", "tip", "paint", "group", "amount", "width", "opacity")
_NO_COLORS = Colors(lambda _: [], None)


class Options(TypedDict, total=False):
    color: Data | None
    """A tone or a CSS colour; or an array of those, of groups or of quantities."""
    label: Data | None
    """The name of the series, for the legend, tooltips and prose."""
    key: Data | None
    """What it is, so that it travels when it moves. An array names each datum."""
    tip: Data | None
    """The heading of the tooltip. True gives one with no heading, and False none."""
    pick: Data | None
    """The name of the Pick input that it sets."""
    index: Data | None
    """What each datum sets that input to; by default, its place in the data."""
    picked: int | None
    """The index that is picked now."""


class Channels:
    """Every column has a value for each of `count` data."""

    def __init__(self, what: str, options: Mapping[str, Any], **columns: Column | None) -> None:
        if strangers := options.keys() - Options.__annotations__.keys():
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"{what} has no option '{min(strangers)}'; all shapes have {known}")
        given = {name: each for name, each in options.items() if each is not None}
        self.picked: int | None = from_numpy(given.pop("picked", None))
        self.wants_tips: bool | None = None
        if "tip" in given:
            is_switch = is_one(given["tip"]) and isinstance(from_numpy(given["tip"]), bool)
            self.wants_tips = bool(given.pop("tip")) if is_switch else True
        found = {name: each for name, each in columns.items() if each is not None}
        is_one_thing = not any(column.shape for column in found.values())
        key = from_numpy(given.pop("key")) if is_one(given.get("key"), is_one_thing) else None
        self.key = name_of(key)
        """The key of the whole shape."""
        for name, each in given.items():
            if name == "color":
                found.update(_color_columns(each))
            elif name == "tip":
                found[name] = wordings(each, name)
            else:
                found[name] = amounts(each, name) if name == "index" else texts(each, name)
        self.what, self._color = what, given.get("color")
        self.shape = aligned(what, found := _as_meant(found))
        self.count = math.prod(self.shape)
        self._single = {name for name, column in found.items() if not column.shape}
        self._columns = found

    def __contains__(self, name: str) -> bool:
        return name in self._columns

    def __getitem__(self, name: str) -> Column:
        column = self._columns[name]
        return column if len(column.values) == self.count else column.spread(self.shape)

    def varies(self, *names: str) -> bool:
        return any(name in self._columns and name not in self._single for name in names)

    def names(self, name: str) -> list[str | None]:
        if name not in self._columns:
            return [None] * self.count
        if name in self._single:
            return (self._columns[name].names or [None]) * self.count
        return self[name].names or []

    def floats(self, name: str) -> list[float]:
        values: list[float] = self._columns[name].values.tolist()
        return values * self.count if name in self._single else self[name].values.tolist()

    def picked_rows(self) -> list[int]:
        if self.picked is None:
            return []
        indices = self.floats("index") if "index" in self else range(self.count)
        return [row for row, index in enumerate(indices) if index == self.picked]

    @property
    def parts(self) -> list[str | None]:
        """The series or the group that each datum is in."""
        return self.names("group" if "group" in self else "label")

    def color_source(self, listed: set[str]) -> Column | None:
        """What takes its colour from the picture's scale. A series does, unless it has its own.

        What the plot has `listed` is a group, even if it spells a colour or a number.
        """
        if listed and self._color is not None and not is_one(self._color):
            named = self._columns[
                "paint" if "paint" in self else "group" if "group" in self else "amount"
            ]
            as_groups = texts(self._color, "color")
            if listed.issuperset(filter(None, as_groups.names or [])):
                return Column("category", as_groups.values, named.shape, as_groups.names)
        if "paint" in self:
            return None
        return next(filter(None, map(self._columns.get, ("group", "amount", "label"))), None)

    def colors(self, scale: Colors, otherwise: str) -> list[str]:
        if source := self.color_source(scale.listed):
            return (
                scale.of(source.spread(self.shape))
                if source.shape
                else scale.of(source) * self.count
            )
        if "paint" in self:
            return [paint or UNKNOWN for paint in self.names("paint")]
        return [otherwise] * self.count


def colors_for(shapes: Sequence[Channels], option: ColorOption = None) -> Colors:
    if option is None and not any(each.color_source(set()) for each in shapes):
        return _NO_COLORS
    return Colors(lambda listed: [s for each in shapes if (s := each.color_source(listed))], option)


def amounts(data: Data | Column, what: str) -> Column:
    values = numbers(data, what)
    return Column("number", values.ravel(), values.shape)


def tones(tone: Data | None) -> Column | None:
    """As CSS."""
    if tone is None:
        return None
    if type(tone) is str:
        return Column("category", np.zeros(1), (), [tone_css(tone)])
    column = texts(tone, "tone")
    column.names = [tone_css(name) if name else "none" for name in column.names or []]
    return column


def toned(tone: Data | None, options: Options) -> Column | None:
    """A tone as the colour of a shape that has only one."""
    return None if options.get("color") is not None else tones(tone)


def _color_columns(color: Data) -> dict[str, Column]:
    """Colours as they are ("paint"), names ("group") or quantities ("amount")."""
    if is_one(color):
        return {"paint": Column("category", np.zeros(1), (), [color_css(from_numpy(color))])}
    array = as_array(color, "color")
    column = texts(array, "color") if array.dtype.kind == "b" else read_as_given(array, "color")
    if column.kind != "category":
        return {"amount": column}
    known = {name: known_color(name) for name in set(filter(None, column.names or []))}
    if not all(known.values()):
        return {"group": column}
    column.names = [known[name] if name else None for name in column.names or []]
    return {"paint": column}


def _as_meant(columns: dict[str, Column]) -> dict[str, Column]:
    """NumPy would cross a one-column table with a list, and lay a name for each row along it."""
    shapes = {column.shape for column in columns.values()} - {()}
    if len(shapes) < 2:
        return columns
    rows = max(shapes, key=len)[0]
    meant: dict[str, tuple[int, ...]]
    if shapes == {(rows,), (rows, 1)}:
        meant = {name: (rows,) for name, column in columns.items() if column.shape}
    elif len(max(shapes, key=len)) == 2:
        named = (name for name in _OF_A_SERIES if name in columns)
        meant = {name: (rows, 1) for name in named if columns[name].shape == (rows,)}
    else:
        return columns
    for name, shape in meant.items():
        columns[name] = copy(columns[name])
        columns[name].shape = shape
    return columns


def is_one(data: object, tuples_too: bool = False) -> bool:
    if data is None or isinstance(data, str) or (tuples_too and isinstance(data, tuple)):
        return data is not None
    return getattr(data, "ndim", 1) == 0 or not hasattr(data, "__iter__")


def one_number(value: Any, what: str) -> float:
    if not is_one(value):
        raise TypeError(f"{what} must be one number here, not an array")
    return float(value)

"""An author's data as a column of numbers, dates or categories, with what is missing marked."""

import math
import re
from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta
from numbers import Number
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unroll.live.from_numpy import from_numpy

Data = ArrayLike | date | timedelta | Iterable[Any]
"""One value for every datum, or a value for each."""
Floats = NDArray[np.float64]
Kind = Literal["number", "date", "category"]

_NOTHING = {"NoneType", "NAType", "NaTType", "MaskedConstant"}
_WORDS_FOR_NOTHING = {"", "-", "–", "—", ".", "..", "?", "na", "n/a", "#n/a", "nan", "null"}
_NUMBER = r"[-+−]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
_DRESSED_NUMBER = r"[-+−]?[$€£¥]?\d[\d,.\s]*[%€]?"
_ISO_DATE = r"\d{4}-(0[1-9]|1[0-2])(-\d\d([T ]\d\d:\d\d.*)?)?"
_EPOCH = datetime(1970, 1, 1)


class Column:
    """`values` is flat, with NaN for what is missing. A date is a count of seconds."""

    __slots__ = ("kind", "names", "shape", "values")

    def __init__(
        self,
        kind: Kind,
        values: Floats,
        shape: tuple[int, ...] | None = None,
        names: list[str | None] | None = None,
    ) -> None:
        self.kind, self.values = kind, values
        self.shape = values.shape if shape is None else shape
        self.names = names
        """Each value as it was given, if that was as text."""

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: NDArray[np.intp]) -> "Column":
        names = self.names and [self.names[row] for row in rows.tolist()]
        return Column(self.kind, self.values[rows], None, names)

    def spread(self, shape: tuple[int, ...]) -> "Column":
        if len(self) == math.prod(shape):
            return self
        return self.take(np.broadcast_to(np.arange(len(self)).reshape(self.shape), shape).ravel())


def read(data: Data | Column, what: str) -> Column:
    """Text that spells numbers or ISO dates, as a CSV file gives them, is read as those."""
    column = read_as_given(data, what)
    return parsed(column, what) if column.kind == "category" else column


def read_as_given(data: Data | Column, what: str) -> Column:
    if type(data) is float or type(data) is int:
        return Column("number", np.array([data], dtype=np.float64), ())
    if isinstance(data, Column):
        return data
    array = as_array(data, what)
    if array.dtype.kind in "iufb":
        return Column("number", array.astype(np.float64).ravel(), array.shape)
    if array.dtype.kind == "M":
        return Column("date", _seconds(array).ravel(), array.shape)
    if array.dtype.kind in "cm":
        advice = "take .real or abs()" if array.dtype.kind == "c" else "divide by a unit of time"
        raise TypeError(f"{what} cannot be of the type {array.dtype}; {advice}")
    return _of_objects(array.ravel().tolist(), array.shape, what)


def numbers(data: Data | Column, what: str) -> Floats:
    """In the shape that they were given."""
    column = read(data, what)
    if column.kind != "number":
        raise TypeError(f"{what} must be numbers, not {plural(column.kind)}")
    return column.values.reshape(column.shape)


def as_array(data: Any, what: str) -> NDArray[Any]:
    """What a mask hides becomes missing."""
    if isinstance(data, np.ndarray):
        hidden: Any = getattr(data, "mask", False)
        if hidden is False or not hidden.any():
            return np.asarray(data)
        blank: Any = {"f": np.nan, "M": np.datetime64("NaT", "s")}.get(data.dtype.kind)
        return np.where(hidden, blank, np.asarray(data))
    if isinstance(data, Mapping):
        raise TypeError(f"{what} cannot be a dictionary; give its .keys() or its .values()")
    if isinstance(data, Iterable) and not isinstance(data, str) and not hasattr(data, "__array__"):
        data = list(data)
        if any(issubclass(kind, np.ndarray) for kind in set(map(type, data))):
            data = [None if _is_missing(each) else as_array(each, what)[()] for each in data]
    array = np.asarray(data)
    # NumPy would spell out a number or a NaN that stands among text.
    return np.asarray(data, dtype=object) if array.dtype.kind == "U" else array


def texts(data: Data, what: str) -> Column:
    """Anything at all, as names."""
    array = as_array(data, what)
    items = array.astype(str) if array.dtype.kind == "M" else array
    names = [None if _is_missing(each) else str(each) for each in from_numpy(items.ravel())]
    return _categories(names, array.shape)


def aligned(what: str, columns: Mapping[str, Column]) -> tuple[int, ...]:
    """The shape that they all spread to."""
    shapes = {column.shape for column in columns.values()} - {()}
    try:
        return np.broadcast_shapes(*shapes) if len(shapes) > 1 else shapes.pop() if shapes else ()
    except ValueError:
        sizes = (f"{name} has {len(each)}" for name, each in columns.items() if each.shape)
        raise ValueError(f"{what} needs arrays of one length, but {', '.join(sizes)}") from None


def far_side(near: Column, length: Any, what: str) -> Column:
    """A length along dates is a timedelta."""
    if near.kind == "category":
        raise TypeError(f"{what} has no meaning among categories; use marks.rect")
    if near.kind == "date":
        lengths = np.asarray(length)
        if lengths.dtype.kind not in "mO":
            raise TypeError(f"{what} along dates must be a timedelta")
        length = lengths.astype("timedelta64[us]") / np.timedelta64(1, "s")
    added = numbers(length, what)
    aligned(what, {"the position": near, what: Column("number", added.ravel(), added.shape)})
    far = np.asarray(near.values.reshape(near.shape) + added)
    return Column(near.kind, far.ravel(), far.shape)


def plural(kind: str) -> str:
    return "text" if kind == "category" else f"{kind}s"


def moment(seconds: float) -> datetime:
    when: datetime = np.datetime64(round(seconds * 1e6), "us").item()
    return when


def parsed(column: Column, what: str) -> Column:
    words = [(name or "").strip() for name in column.names or []]
    given = [word for word in dict.fromkeys(words) if word.lower() not in _WORDS_FOR_NOTHING]
    kind: Kind
    for kind, exact, loose in (("number", _NUMBER, _DRESSED_NUMBER), ("date", _ISO_DATE, "$^")):
        others = [word for word in given if not re.fullmatch(exact, word)]
        if given and not others:
            found = dict(zip(given, _values(given, kind, what), strict=True))
            values = np.array([found.get(word, math.nan) for word in words])
            return Column(kind, values, column.shape, column.names)
        # As categories they would be drawn in the order that they came, whatever their size.
        if 2 * sum(not re.fullmatch(loose, word) for word in others) < len(given):
            raise ValueError(
                f"{what} looks like {kind}s, but {others[0]!r:.40} is not a plain {kind}; convert "
                "it, or use None for what is missing"
            )
    return column


def _values(words: list[str], kind: Kind, what: str) -> list[float]:
    if kind == "number":
        return [float(word.replace("−", "-")) for word in words]
    try:
        moments = [datetime.fromisoformat(word + "-01" * (len(word) == 7)) for word in words]
    except ValueError as error:
        raise ValueError(f"{what} has a date that cannot be: {error}") from None
    return _clock_seconds(moments)


def _of_objects(items: list[Any], shape: tuple[int, ...], what: str) -> Column:
    items = [None if _is_missing(each) else each for each in items]
    kinds = {_kind_of(each, what) for each in items if each is not None}
    if "category" in kinds:
        return _categories([each if each is None else str(each) for each in items], shape)
    if len(kinds) > 1:
        raise TypeError(f"{what} mixes dates and numbers")
    if "date" in kinds:
        return Column("date", np.array(_clock_seconds(items)), shape)
    return Column("number", np.array(items, dtype=np.float64), shape)


def _categories(names: list[str | None], shape: tuple[int, ...]) -> Column:
    values = np.array([math.nan if name is None else 0.0 for name in names])
    return Column("category", values, shape, names)


def _kind_of(item: object, what: str) -> Kind:
    if isinstance(item, str):
        return "category"
    if isinstance(item, date | np.datetime64):
        return "date"
    if isinstance(item, Number | np.bool_):
        return "number"
    raise TypeError(f"{what} must be numbers, dates or text, not {type(item).__name__}")


def _is_missing(item: object) -> bool:
    return type(item).__name__ in _NOTHING or (isinstance(item, float) and math.isnan(item))


def _seconds(dates: NDArray[Any]) -> Floats:
    return np.asarray((dates - np.datetime64(0, "s")) / np.timedelta64(1, "s"), dtype=np.float64)


def _clock_seconds(items: list[Any]) -> list[float]:
    """By the clock of the first time zone among them, so that every reader sees the same."""
    zone = next(filter(None, (getattr(each, "tzinfo", None) for each in items)), None)

    def seconds(item: Any) -> float:
        if not isinstance(item, datetime):
            return math.nan if item is None else float(_seconds(np.array(item, "datetime64[us]")))
        local = item.astimezone(zone).replace(tzinfo=None) if item.tzinfo else item
        return (local - _EPOCH).total_seconds()

    return [seconds(item) for item in items]

"""An author's data as a column of numbers, dates or categories, with what is missing marked."""

import math
from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta, tzinfo
from numbers import Number
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unroll.live.formatting import reworded
from unroll.live.from_numpy import from_numpy
from unroll.live.language import current
from unroll.live.marks.base import Name
from unroll.live.marks.spelling import doubt_about, spelt

Data = ArrayLike | date | timedelta | Iterable[Any]
"""One value for every datum, or a value for each."""
Floats = NDArray[np.float64]
Kind = Literal["number", "date", "category"]

_NOTHING = {"NoneType", "NAType", "NaTType", "MaskedConstant"}
_AS_TYPED = dict.fromkeys(("paint", "group", "amount"), "color") | {"outline": "tone"}
_EPOCH = datetime(1970, 1, 1)


class Column:
    """`values` is flat, with NaN for what is missing. A date is a count of seconds."""

    __slots__ = ("doubt", "kind", "names", "shape", "values", "zone")

    def __init__(
        self,
        kind: Kind,
        values: Floats,
        shape: tuple[int, ...] | None = None,
        names: list[str | None] | None = None,
        doubt: str | None = None,
        zone: str | None = None,
    ) -> None:
        self.kind, self.values = kind, values
        self.shape = values.shape if shape is None else shape
        self.names = names
        """Each value as it was given, if that was as text."""
        self.doubt = doubt
        """Why it may not be the categories that it was taken for."""
        self.zone = zone

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: NDArray[np.intp]) -> "Column":
        names = self.names and [self.names[row] for row in rows.tolist()]
        return Column(self.kind, self.values[rows], None, names, self.doubt, self.zone)

    def spread(self, shape: tuple[int, ...]) -> "Column":
        if len(self) == (count := math.prod(shape)):
            return self
        if len(self) == 1:
            return self.take(np.zeros(count, dtype=np.intp))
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
        zone = getattr(data, "zone", None) if isinstance(data, np.ndarray) else None
        return Column("date", _seconds(array).ravel(), array.shape, zone=zone)
    if array.dtype.kind in "cm":
        advice = "take .real or abs()" if array.dtype.kind == "c" else "divide by a unit of time"
        raise TypeError(f"{what} cannot be of the type {array.dtype}; {advice}")
    return _of_objects(array.ravel().tolist(), array.shape, what)


def numbers(data: Data | Column, what: str) -> Floats:
    """In the shape that they were given."""
    column = read(data, what)
    if column.kind != "number":
        raise TypeError(column.doubt or f"{what} must be numbers, not {plural(column.kind)}")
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
    # A Polars column would lose its time zone on the way to an array.
    is_array = hasattr(data, "__array__") and not getattr(getattr(data, "dtype", 0), "time_zone", 0)
    if isinstance(data, Iterable) and not isinstance(data, str) and not is_array:
        data = list(data)
        if any(issubclass(kind, np.ndarray) for kind in set(map(type, data))):
            data = [None if _is_missing(each) else as_array(each, what)[()] for each in data]
    array = np.asarray(data)
    # NumPy would spell out a number or a NaN that stands among text.
    return np.asarray(data, dtype=object) if array.dtype.kind == "U" else array


def texts(data: Data, what: str) -> Column:
    """Anything at all, as names."""
    array = given = as_array(data, what)
    if array.dtype.kind == "M":
        array = np.where(np.isnat(array), None, np.datetime_as_string(array, "auto"))  # type: ignore[call-overload]
    names = list(map(name_of, from_numpy(array.ravel())))
    if current().tag != "en":
        names = list(map(_shown_as, names, wordings(given, what).names or []))
    return _categories(names, array.shape)


def _shown_as(name: str | None, wording: str | None) -> str | None:
    if name is None or wording is None or name == wording:
        return name
    own = Name(name)
    own.shown = wording
    return own


def wordings(data: Data, what: str) -> Column:
    """Texts that name nothing, so that their numbers and dates can follow the language."""
    if current().tag == "en":
        return texts(data, what)
    array = as_array(data, what)
    if array.dtype.kind == "M":
        items = [None if np.isnat(each) else each for each in array.ravel()]
    else:
        items = from_numpy(array.ravel())
    return _categories(list(map(wording_of, items)), array.shape)


def wording_of(item: object) -> str | None:
    name = name_of(item)
    return name and reworded(item, name)


def name_of(item: object) -> str | None:
    """A year is not "2019.0" because the year before it is missing."""
    if type(item) is str or type(item) is Name:
        return item
    if _is_missing(item):
        return None
    return f"{item + 0.0:.15g}" if isinstance(item, float) else str(item)


def aligned(what: str, columns: Mapping[str, Column]) -> tuple[int, ...]:
    """The shape that they all spread to."""
    shapes = {column.shape for column in columns.values()} - {()}
    try:
        return np.broadcast_shapes(*shapes) if len(shapes) > 1 else shapes.pop() if shapes else ()
    except ValueError:
        sizes = (
            f"{_AS_TYPED.get(name, name)} has {'×'.join(map(str, each.shape))}"
            for name, each in columns.items()
            if each.shape
        )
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
    """Kept within the calendar, which a margin round the year 9999 would leave."""
    least, most = ((end - _EPOCH).total_seconds() for end in (datetime.min, datetime.max))
    return _EPOCH + timedelta(seconds=min(max(seconds, least), most - 1))


def parsed(column: Column, what: str) -> Column:
    words = [(name or "").strip() for name in column.names or []]
    if (found := spelt(words, what)) is None:
        return Column(
            "category", column.values, column.shape, column.names, doubt_about(words, what)
        )
    meant = _of_objects([found.get(word) for word in words], column.shape, what)
    meant.names = column.names
    return meant


def _of_objects(items: list[Any], shape: tuple[int, ...], what: str) -> Column:
    items = [None if _is_missing(each) else each for each in items]
    kinds = {_kind_of(each, what) for each in items if each is not None}
    if "category" in kinds:
        return _categories(list(map(name_of, items)), shape)
    if len(kinds) > 1:
        raise TypeError(f"{what} mixes dates and numbers")
    if "date" in kinds:
        zone = next(filter(None, (getattr(each, "tzinfo", None) for each in items)), None)
        seconds = np.array([_clock_seconds(each, zone) for each in items])
        return Column("date", seconds, shape, zone=None if zone is None else str(zone))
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
    # Such as a member of an enumeration, or a period or an interval from pandas.
    if type(item).__str__ is not object.__str__ and not isinstance(item, timedelta | bytes):
        return "category"
    raise TypeError(f"{what} must be numbers, dates or text, not {type(item).__name__}")


def _is_missing(item: object) -> bool:
    return type(item).__name__ in _NOTHING or (isinstance(item, float) and math.isnan(item))


def _seconds(dates: NDArray[Any]) -> Floats:
    return np.asarray((dates - np.datetime64(0, "s")) / np.timedelta64(1, "s"), dtype=np.float64)


def _clock_seconds(item: Any, zone: tzinfo | None) -> float:
    """By the clock of the data's own time zone, so that every reader sees the same."""
    if not isinstance(item, datetime):
        return math.nan if item is None else float(_seconds(np.array(item, "datetime64[us]")))
    local = item.astimezone(zone).replace(tzinfo=None) if item.tzinfo else item
    return (local - _EPOCH).total_seconds()

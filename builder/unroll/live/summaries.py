"""Any Python object in a line, a small picture and a few parts, however large it is."""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from functools import partial
from itertools import islice
from numbers import Number
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from unroll.live.baking.series import Series
from unroll.live.baking.tables import Table
from unroll.live.formatting import formatted, reworded
from unroll.live.language import say
from unroll.live.language.numbers import in_language, list_separator
from unroll.live.marks import Mark, Shape
from unroll.live.marks.canvas import Strokes
from unroll.live.thumbnails import Thumbnail, of_array, of_strokes

_MOST_LETTERS = 120
_MOST_ITEMS = 6
_MOST_PARTS = 8
_FEWEST_CHARTED, _MOST_CHARTED = 4, 100_000
_DEPTH = 3  # Enough to find a picture in a list of objects in an object.


class Summary(TypedDict, total=False):
    text: str
    kind: str
    """Its type."""
    detail: str
    picture: Thumbnail
    parts: list[tuple[str, "Summary"]]
    more: int
    """How many parts are left out."""
    progress: str
    raised: bool


def attempt(find: Callable[[], Summary]) -> Summary:
    try:
        return find()
    except Exception as error:
        return {"text": _cut(str(error)), "kind": type(error).__name__, "raised": True}


def summary(value: object, read: Sequence[str] = (), depth: int = _DEPTH) -> Summary:
    """The attributes that are `read` come first among an object's parts."""
    kind = type(value).__name__
    if isinstance(value, Series) and value.index is not None:
        return _of_array(value.values) | {"text": _line(value[: _MOST_ITEMS + 1].to_dict())}
    if isinstance(value, np.ndarray) and value.ndim:
        return _of_array(value)
    if isinstance(value, bytes | bytearray):
        return {"text": _count(len(value)), "kind": kind}
    if isinstance(value, Mark | Shape):  # It is on show in its figure.
        return {"text": "", "kind": kind}
    if (text := _plain(value)) is None:
        return _of_whole(value, read, depth)
    return {"text": text, "kind": "" if value is None else kind}


def of_drawing(strokes: Strokes) -> Summary:
    lengths = [f"{len(stroke)} × 2" for stroke in strokes[: _MOST_ITEMS + 1]]
    return {
        "text": _listed(lengths, "[]"),
        "kind": f"list ({_count(len(strokes))})",
        "picture": of_strokes(strokes),
    }


def of_seconds(seconds: float) -> Summary:
    if seconds < 1:
        return {"text": formatted(seconds * 1000, ".3g") + " " + say("ms")}
    return {"text": formatted(seconds, ".3g") + " " + say("s")}


def _count(count: int) -> str:
    return formatted(count, ",")


def _plain(value: object) -> str | None:
    """What needs no parts."""
    if isinstance(value, float | np.floating):
        return _rounded(value, 6)
    if isinstance(value, str):
        return _cut(repr(str(value[:_MOST_LETTERS])))
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to write the longest.
        return f"≈ {'-' * (value < 0)}2 ** {value.bit_length() - 1}"
    if isinstance(value, np.ndarray):
        return None if value.ndim else _cut(reworded(value[()], str(value)))
    if value is None or isinstance(value, Number | np.generic | range):
        return _cut(reworded(value, str(value)))
    if callable(value) and isinstance(name := getattr(value, "__name__", None), str):
        return _cut(name)
    return None


def _of_array(array: NDArray[Any]) -> Summary:
    kind = {"U": "str", "S": "bytes"}.get(array.dtype.kind, array.dtype.name)  # Not "str288".
    found: Summary = {"text": " × ".join(map(_count, array.shape)), "kind": kind}
    if array.ndim == 1:  # Its length alone would pass for its value.
        first = _listed([_brief(each) for each in array[: _MOST_ITEMS + 1]], "[]")
        found = {"text": first, "kind": f"{kind} ({_count(array.size)})"}
    if array.dtype.kind in "biuf" and array.size:
        mask = getattr(array, "mask", None)  # What a masked array hides counts as missing.
        array = np.asarray(array) if mask is None else np.where(mask, np.nan, array)
        found["picture"] = of_array(array)
        low, high = np.fmin.reduce(array, axis=None), np.fmax.reduce(array, axis=None)
        found["detail"] = say("min {low}, max {high}", low=_brief(low), high=_brief(high))
    return found


def _of_whole(value: Any, read: Sequence[str], depth: int) -> Summary:
    found: Summary = {"text": _line(value), "kind": type(value).__name__}
    if _is_collection(value):
        found["kind"] += f" ({_count(len(value))})"
        items = value.values() if isinstance(value, Mapping) else value
        if _FEWEST_CHARTED <= len(value) <= _MOST_CHARTED and all(map(_is_chartable, items)):
            found["picture"] = of_array(np.array(list(items), float))
        if not isinstance(value, Mapping) and "…" not in found["text"]:
            return found
    if not depth:
        return found
    count, members = _members(value, read)
    # Below the top, parts are not shown, and only the first picture among them is wanted.
    parts = []
    for name, get in islice(members, _MOST_PARTS):
        if depth < _DEPTH and "picture" in found:
            break
        parts.append((name, part := attempt(partial(_of_part, get, depth - 1))))
        if "picture" in part:
            found.setdefault("picture", part["picture"])
    if depth == _DEPTH and parts:
        found["parts"], found["more"] = parts, count - len(parts)
        told = [(name, part) for name, part in parts if name in read] or parts
        found["text"] = found["text"] or _joined([_named(*each) for each in told])
    return found


def _of_part(get: Callable[[], object], depth: int) -> Summary:
    return summary(get(), depth=depth)


def _members(value: Any, read: Sequence[str]) -> tuple[int, Iterator[tuple[str, Any]]]:
    """How many there are, and for each its name and a function that gets it."""
    if isinstance(value, Table):
        names = sorted(value.columns, key=lambda name: name not in read)
        return len(names), ((str(name), partial(_same, value[name])) for name in names)
    if _is_collection(value):
        pairs = value.items() if isinstance(value, Mapping) else enumerate(value)
        return len(value), ((_brief(key), partial(_same, item)) for key, item in pairs)
    if dataclasses.is_dataclass(value):
        own = [each.name for each in dataclasses.fields(value)]
    else:
        own = list(getattr(value, "_fields", None) or getattr(value, "__dict__", ()))
    names = [
        name
        for name in dict.fromkeys([*read, *own])
        if not name.startswith("_") and not callable(getattr(type(value), name, None))
    ]
    return len(names), ((name, partial(getattr, value, name)) for name in names)


def _same(item: object) -> object:
    return item


def _line(value: Any) -> str:
    """Empty for an object that does not describe itself."""
    if _is_collection(value):
        first = islice(value, _MOST_ITEMS + 1)
        if isinstance(value, Mapping):
            return _listed([f"{_brief(key)}: {_brief(value[key])}" for key in first], "{}")
        ends = "{}" if isinstance(value, Set) else "()" if isinstance(value, tuple) else "[]"
        return _listed([_brief(item) for item in first], ends)
    if dataclasses.is_dataclass(value) or isinstance(value, tuple):
        return ""  # Its own repr would write out every field in full.
    written: object = type(value).__repr__
    return "" if written is object.__repr__ else _cut(" ".join(repr(value).split()))


def _is_collection(value: object) -> bool:
    named = hasattr(value, "_fields")
    return isinstance(value, Mapping | Sequence | Set) and not named


def _is_chartable(item: object) -> bool:
    if isinstance(item, int):
        return item.bit_length() < 1000
    return isinstance(item, float | np.integer | np.floating)


def _named(name: str, part: Summary) -> str:
    is_short = 0 < len(part["text"]) < 24 and not part.keys() & {"picture", "raised"}
    return f"{name}={part['text']}" if is_short and "…" not in part["text"] else name


def _rounded(value: Any, figures: int) -> str:
    """A share that is not quite 1 must not pass for it."""
    text = f"{value + 0:.{figures}g}"
    return "≈" * bool(text.lstrip("-").isdigit() and float(text) != value) + in_language(text)


def _brief(value: object) -> str:
    if isinstance(value, float | np.floating):
        return _rounded(value, 4)
    if (text := _plain(value)) is not None:
        return _cut(text, 32)
    if isinstance(value, Mapping):
        return "{…}"
    return "[…]" if isinstance(value, Collection) else f"{type(value).__name__}(…)"


def _listed(items: list[str], ends: str) -> str:
    shown = items[:_MOST_ITEMS] + ["…"] * (len(items) > _MOST_ITEMS)
    return ends[0] + _joined(shown) + ends[1]


def _joined(items: list[str]) -> str:
    return _cut(list_separator().join(items))


def _cut(text: str, most: int = _MOST_LETTERS) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"

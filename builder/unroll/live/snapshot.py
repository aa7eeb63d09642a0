"""Keep a cached value as it was computed, whatever the functions that share it do to it."""

import gc
import sys
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from itertools import chain
from types import (
    BuiltinFunctionType,
    FunctionType,
    MappingProxyType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from unroll.live.definitions import Step
from unroll.live.marks import Mark


class _Kind(IntEnum):
    FIXED = auto()
    """Numbers, text, dates: nothing in it can change."""
    CODE = auto()
    """A function, a class or a module. It is shared as it is."""
    VIEW = auto()
    """Such as `dict.items()` or a bound method. It shows another object."""
    TUPLE = auto()
    LIST = auto()
    """Or a set, or a queue."""
    DICT = auto()
    ARRAY = auto()
    OBJECT = auto()
    """All its state is in its attributes."""
    FROZEN_OBJECT = auto()
    """A frozen dataclass with slots."""
    OPAQUE = auto()
    """Its state is out of sight, as a random generator's is."""


class _Lock:
    """The arrays that one snapshot has made read-only. Others may hold them too."""

    def __init__(self) -> None:
        self.arrays: dict[int, np.ndarray] = {}
        self.openings = 0


_locks: WeakValueDictionary[int, _Lock] = WeakValueDictionary()
"""By the id of an array."""


class Snapshot:
    """Arrays are made read-only, and other containers are put back if they have been altered.

    Functions get the value itself and not a copy, so that `row is best_row` still holds.
    """

    def __init__(self, value: object) -> None:
        self._own_lock = _Lock()
        self._begin(value)

    def lend(self) -> Any:
        if not self.is_intact():
            self._part_with_original()
        self._lock()
        return self.copy(keeping=self._arrays) if self._has_opaque_parts else self.value

    def is_intact(self) -> bool:
        if [array.shape for array in self._arrays] != self._shapes:
            return False
        return not self._containers or self._is_as_recorded() or self._has_only_gained_caches()

    def is_known_to_be(self, value: object) -> bool:
        """Whether it is the same object, and nothing in it has changed or can have unseen."""
        if value is not self.value or self._has_hidden_state:
            return False
        # A job or a simulation may have written to its arrays since they were handed on.
        return all(lock.openings == then for lock, then in self._seen_locks) and self.is_intact()

    def restore(self) -> None:
        _refill(self._containers, self._contents)
        for array, shape in zip(self._arrays, self._shapes, strict=True):
            if array.shape != shape:  # Being read-only does not prevent that.
                array.resize(shape, refcheck=False)

    def copy(self, keeping: Iterable[object] = ()) -> Any:
        """A copy that shares nothing with the value, but for `keeping` and what has no copy."""
        return deepcopy(self.value, {id(part): part for part in chain(keeping, self._uncopyable)})

    def unlock(self) -> bool:
        """Let the function that made the arrays write to them again. False if there are none."""
        self._own_lock.openings += 1
        locked = self._own_lock.arrays.values()
        for array in sorted(locked, key=lambda array: array.base is not None):
            with suppress(ValueError):  # It is a view of an array that another value has locked.
                array.flags.writeable = True
        return bool(locked)

    def _lock(self) -> None:
        for array in self._arrays:
            if array.flags.writeable:
                array.flags.writeable = False
                self._own_lock.arrays[id(array)], _locks[id(array)] = array, self._own_lock

    def _is_as_recorded(self) -> bool:
        try:
            return self._containers == self._contents and self._all_keys() == self._keys
        except (ValueError, RecursionError):  # Only parts that were replaced get compared.
            return False

    def _has_only_gained_caches(self) -> bool:
        """A `cached_property` adds to its object without altering it."""
        recorded = dict(zip(map(id, self._containers), self._contents, strict=True))

        def gained() -> list[tuple[object, str]]:
            return [
                (each, name)
                for each in self._objects
                for name in vars(each).keys() - recorded.get(id(vars(each)), ())
                if isinstance(getattr(type(each), name, None), cached_property)
            ]

        cached = [(each, name, vars(each).pop(name)) for each, name in gained()]
        is_otherwise_intact = self._is_as_recorded()
        for each, name, result in cached:
            # Its first user may have altered what it gave, so that is worked out again.
            is_suspect = is_otherwise_intact and can_change(result)
            vars(each)[name] = getattr(each, name) if is_suspect else result
        for each, name in gained() if is_otherwise_intact else []:
            recorded[id(vars(each))][name] = vars(each)[name]
            self._record(vars(each)[name])
        return is_otherwise_intact

    def _all_keys(self) -> list[object]:
        """Dictionaries are equal whatever their order."""
        return list(chain.from_iterable(self._dicts))

    def _part_with_original(self) -> None:
        """Other code keeps the container and has altered it, so the cache takes one of its own."""
        containers, theirs = self._containers, [each.copy() for each in self._containers]
        self.restore()
        self._begin(self.copy(keeping=self._arrays))
        _refill(containers, theirs)

    def _begin(self, value: object) -> None:
        self.value, self._has_hidden_state, self._has_opaque_parts = value, False, False
        self._seen: set[int] = set()
        self._containers: list[Any] = []
        self._contents: list[Any] = []
        self._dicts: list[Any] = []
        self._objects: list[object] = []
        self._arrays: list[np.ndarray] = []
        self._shapes: list[tuple[int, ...]] = []
        self._uncopyable: list[object] = []
        self._seen_locks: set[tuple[_Lock, int]] = set()
        self._record(value)

    def _record(self, value: object) -> None:
        parts = _parts_of(value, self._seen)
        containers = parts[_Kind.LIST] + parts[_Kind.DICT]
        self._containers += containers
        self._contents += [each.copy() for each in containers]
        self._dicts += parts[_Kind.DICT]
        self._uncopyable += [part for part in parts[_Kind.VIEW] if not callable(part)]
        self._objects += parts[_Kind.OBJECT]
        self._arrays += parts[_Kind.ARRAY]
        self._shapes += [array.shape for array in parts[_Kind.ARRAY]]
        self._has_hidden_state |= bool(parts[_Kind.OPAQUE] or parts[_Kind.CODE])
        for part in parts[_Kind.OPAQUE]:
            if _has_a_copy(part):
                self._has_opaque_parts = True
            else:
                self._uncopyable.append(part)
        self._keys = self._all_keys()
        self._lock()
        locks = filter(None, map(_locks.get, map(id, parts[_Kind.ARRAY])))
        self._seen_locks |= {(lock, lock.openings) for lock in locks}


def can_change(value: object) -> bool:
    kind: type = type(value)
    return _kind_of(kind) is not _Kind.FIXED


def private_copy(value: object) -> Any:
    snapshot = Snapshot(value)
    snapshot.unlock()
    return snapshot.copy()


def _parts_of(value: object, seen: set[int]) -> dict[_Kind, list[Any]]:
    """Goes a level and a type at a time, so that a long list costs no Python for each number."""
    parts: dict[_Kind, list[Any]] = defaultdict(list)
    level = [value]
    while level:
        deeper: list[object] = []
        for kind in set(map(type, level)):
            if (sort := _kind_of(kind)) is not _Kind.FIXED:
                found = {id(part): part for part in level if type(part) is kind}
                new = [found[key] for key in found.keys() - seen]
                seen.update(found)
                parts[sort] += new
                deeper += _inside(new, sort)
                if sort in _MAY_HAVE_ATTRIBUTES and kind.__dictoffset__:
                    deeper += map(vars, new)
        level = deeper
    return parts


def _inside(parts: list[Any], kind: _Kind) -> Iterator[object]:
    if kind in (_Kind.TUPLE, _Kind.LIST):
        return chain.from_iterable(parts)
    if kind is _Kind.DICT:
        return chain.from_iterable(chain(map(dict.keys, parts), map(dict.values, parts)))
    if kind is _Kind.VIEW:
        return iter(gc.get_referents(*parts))
    if kind is _Kind.FROZEN_OBJECT:
        return (getattr(part, name, None) for part in parts for name in part.__dataclass_fields__)
    return chain.from_iterable(map(_inside_array, parts if kind is _Kind.ARRAY else []))


def _inside_array(array: np.ndarray) -> Iterator[object]:
    if isinstance(array.base, np.ndarray):
        yield array.base
    if array.dtype == object:
        yield from array.flat


# A subclass can have them too. A masked array keeps its mask in one.
_MAY_HAVE_ATTRIBUTES = {_Kind.OBJECT, _Kind.LIST, _Kind.DICT, _Kind.ARRAY}
_BY_BASE_CLASS = {
    _Kind.FIXED: (Mark,),
    _Kind.CODE: (type, ModuleType, FunctionType, BuiltinFunctionType),
    _Kind.VIEW: (MethodType, MappingProxyType, *map(type, ({}.keys(), {}.values(), {}.items()))),
    _Kind.OPAQUE: (np.void,),
    _Kind.TUPLE: (tuple, frozenset),
    _Kind.LIST: (list, set, deque, bytearray),
    _Kind.DICT: (dict,),
    _Kind.ARRAY: (np.ndarray,),
    _Kind.OBJECT: (SimpleNamespace,),
}
_WAYS_TO_SAVE_STATE = ("__reduce__", "__reduce_ex__", "__getstate__")


@lru_cache(maxsize=1024)
def _kind_of(kind: Any) -> _Kind:
    if kind is Step:  # Frozen all the way down, and read for nearly every cell.
        return _Kind.FIXED
    for sort, bases in _BY_BASE_CLASS.items():
        if issubclass(kind, bases):
            return sort
    is_library = kind.__module__.partition(".")[0] in ("numpy", *sys.stdlib_module_names)
    # A class that says how to save itself has more to it than its attributes.
    is_plain = all(getattr(kind, way) is getattr(object, way) for way in _WAYS_TO_SAVE_STATE)
    if is_plain and not is_library and kind.__dictoffset__:
        return _Kind.OBJECT
    if hasattr(kind, "__dataclass_params__") and kind.__dataclass_params__.frozen:
        return _Kind.FROZEN_OBJECT
    hashes_its_content = kind.__hash__ not in (None, object.__hash__)
    return _Kind.FIXED if hashes_its_content or kind in (object, type(None)) else _Kind.OPAQUE


def _has_a_copy(part: object) -> bool:
    try:
        return deepcopy(part) is not part
    except Exception:
        if isinstance(part, Iterator):
            cause = f"a {type(part).__name__} is empty after one use; return list(...) of it"
            raise TypeError(cause) from None
        return False


def _refill(containers: list[Any], contents: list[Any]) -> None:
    for container, content in zip(containers, contents, strict=True):
        container.clear()
        (container.update if isinstance(container, dict | set) else container.extend)(content)

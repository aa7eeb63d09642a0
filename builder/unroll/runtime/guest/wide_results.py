"""Runs in Pyodide: has NumPy give counts and positions as 64-bit integers.

NumPy makes them as wide as a pointer, whatever its default integer, so `counts * 10**9` would
overflow. Its older random numbers are C longs, which are as narrow.
"""

import gc
import sys
from collections.abc import Callable, Iterable
from functools import cache, wraps
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

Function = Callable[..., Any]

# The rest of NumPy gets its positions from these.
_ARRAY_METHODS = ("argmax", "argmin", "argpartition", "argsort", "nonzero", "searchsorted")
_FUNCTIONS = (
    *("bincount", "count_nonzero", "histogram", "lexsort", "ravel_multi_index"),
    "unravel_index",
)
_TEXT_FUNCTIONS = ("count", "find", "index", "rfind", "rindex", "str_len")
_DRAWS = (
    *("binomial", "geometric", "hypergeometric", "logseries", "multinomial"),
    *("negative_binomial", "poisson", "random_integers", "zipf"),
)
_PICKS = ("choice", "permutation")
_NARROW = np.dtype(np.intp)


def widen(module: str) -> None:
    """Each of NumPy's modules that has such results calls this once it is imported."""
    names = vars(sys.modules[module])
    if module == "numpy":
        _wrap(_methods_of(np.ndarray), _ARRAY_METHODS, _widening)
        _wrap(names, _FUNCTIONS, _widening)
        _wrap(vars(np.linalg), ["matrix_rank"], _widening)
        _wrap(names, ["where"], _widening_tuples)
        _wrap(vars(sys.modules["numpy.lib._arraysetops_impl"]), ["_unique1d"], _widening_tuples)
    elif module == "numpy.ma":
        _wrap(_methods_of(names["MaskedArray"]), ["count"], _widening)
    elif module == "numpy.random":
        methods = _methods_of(names["RandomState"])
        _wrap(methods, _DRAWS, lambda draw: _widening(_narrowing(draw)))
        _wrap(methods, ["randint"], _with_wide_default)
        _wrap(methods, _PICKS, _widening_positions)
        _wrap(_methods_of(names["Generator"]), ["choice"], _from_any_number)
    else:
        _wrap(names, _TEXT_FUNCTIONS, _widening)
    sys._clear_internal_caches()  # type: ignore[attr-defined, unused-ignore]
    if module == "numpy.random":  # Its functions are methods of one hidden generator.
        for name in (*_DRAWS, *_PICKS, "randint"):
            names[name] = getattr(names[name].__self__, name)


def _methods_of(kind: type) -> dict[str, Any]:
    """The dictionary behind `vars(kind)`. A class written in C refuses `setattr`."""
    methods: dict[str, Any] = gc.get_referents(vars(kind))[0]
    return methods


def _wrap(
    names: dict[str, Any], chosen: Iterable[str], wrapper: Callable[[Function], Function]
) -> None:
    names.update({name: wraps(names[name])(wrapper(names[name])) for name in chosen})


def _widening(function: Function) -> Function:
    def widening(*arguments: object, out: Any = None, **options: object) -> object:
        result = _wide(function(*arguments, **options))
        if out is not None:  # NumPy would refuse a wide one.
            out[...] = result
        return result if out is None else out

    return widening


def _widening_tuples(function: Function) -> Function:
    """For one whose result holds positions only when it is a tuple."""

    def widening(*arguments: object, **options: object) -> object:
        result = function(*arguments, **options)
        return _wide(result) if isinstance(result, tuple) else result

    return widening


def _widening_positions(pick: Function) -> Function:
    """`choice(10)` gives a position, and `choice(array)` an element."""

    def widening(state: object, *arguments: object, **options: object) -> object:
        result = pick(state, *arguments, **options)
        source = arguments[0] if arguments else options.get("a")
        return _wide(result) if isinstance(source, int | np.integer) else result

    return widening


def _from_any_number(choice: Function) -> Function:
    """Without replacement, NumPy's loop never ends if the population overflows its counter."""

    def wide(
        generator: Any,
        a: Any,
        size: Any = None,
        replace: bool = True,
        p: Any = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> Any:
        if replace or p is not None or not isinstance(a, int | np.integer) or a <= sys.maxsize:
            return choice(generator, a, size, replace, p, axis, shuffle)
        picks = _distinct(generator, int(a), 1 if size is None else int(np.prod(size)), shuffle)
        return picks[0] if size is None else np.array(picks, np.int64).reshape(size)

    return wide


def _distinct(generator: Any, population: int, count: int, shuffle: bool) -> list[int]:
    """Floyd's algorithm, with the draws that NumPy makes on a 64-bit machine."""
    taken: dict[int, None] = {}
    for most in range(population - count, population):
        drawn = int(generator.integers(most + 1))
        taken[most if drawn in taken else drawn] = None
    picks = list(taken)
    for last in reversed(range(1, count)) if shuffle else ():
        other = generator.integers(last + 1)
        picks[last], picks[other] = picks[other], picks[last]
    return picks


def _with_wide_default(randint: Function) -> Function:
    def wide(state: object, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        drawn = randint(state, low, high, size, np.int64 if dtype is int else dtype)
        return int(drawn) if dtype is int and size is None and not np.ndim(drawn) else drawn

    return wide


def _narrowing(draw: Function) -> Function:
    """These refuse a 64-bit array of trials, but take a list and check its range."""

    def plain(argument: Any) -> object:
        is_wide = isinstance(argument, np.ndarray | np.integer) and argument.dtype == np.int64
        return argument.tolist() if is_wide else argument

    return lambda *arguments, **options: draw(
        *map(plain, arguments), **{name: plain(option) for name, option in options.items()}
    )


def _wide(result: Any) -> Any:
    if isinstance(result, tuple):
        return tuple(map(_wide, result))
    is_narrow = isinstance(result, np.ndarray | np.generic) and result.dtype == _NARROW
    return result.astype(np.int64) if is_narrow and not _caller_has_native_code() else result


def _caller_has_native_code() -> bool:
    """Compiled code may rely on their width, so its package gets positions as they are."""
    frame: FrameType | None = sys._getframe()
    while frame:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in ("numpy", __name__):
            return _has_native_code(package)
        frame = frame.f_back
    return False


@cache
def _has_native_code(package: str) -> bool:
    folders = getattr(sys.modules.get(package), "__path__", [])
    return any(any(Path(folder).rglob("*.so")) for folder in folders)

"""What authors' and readers' Python usually does, so that none of it waits for a late part."""

import bisect
import cmath
import collections
import contextlib
import copy
import csv
import dataclasses
import datetime
import enum
import functools
import heapq
import io
import itertools
import json
import math
import operator
import random
import re
import statistics
import string
import textwrap
import traceback
import typing
import warnings
from fractions import Fraction
from typing import Any

import numpy as np

from unroll import Slider, value

size = Slider(4, 8, default=6, step=1, label="Size")

_LANGUAGE = '''
import math
from math import *
class Shape:
    """A docstring."""
    sides: int = 0
    __slots__ = ("x", "__dict__")
    def __init__(self, x=1, /, *more, key=None, **named): self.x = x
    def __add__(self, other): return Shape(self.x + other)
    __radd__ = __sub__ = __mul__ = __rmul__ = __truediv__ = __matmul__ = __add__
    def __neg__(self): return self
    def __len__(self): return 1
    def __bool__(self): return True
    def __iter__(self): yield from [1]
    def __getitem__(self, key): return 1
    def __setitem__(self, key, item): pass
    def __contains__(self, item): return True
    def __lt__(self, other): return True
    def __call__(self): return 1
    def __str__(self): return f"{self.x!r:>{4}} {self.x=}"
    @property
    def area(self): return 1
class Square(Shape):
    def __init__(self): super().__init__(2)
def counter(start: int = 0) -> int:
    total = start
    def add():
        nonlocal total
        global shape
        total += 1
        return (yield total)
    return add
shape = Square()
shape[0] = [shape + 1, 1 + shape, shape - 1, shape * 1, shape / 1, shape @ 1, -shape, len(shape)]
[shape(), str(shape), shape[0], 1 in shape, shape < shape, shape.area, *shape, next(counter()())]
first, *rest = [x ** 2 % 3 // 1 for x in range(9) if x and not x > 7 or x is None]
table = {**{k: v for k, v in zip("ab", (1.5, 2j))}, "c": {x for x in rest}, "d": lambda y=1: -y}
while (n := len(rest)) > 1:
    del rest[-1]
    if n == 2: break
    elif 1 < n <= 3: continue
    else: rest[:1] = [0 if n else ~n << 1 | 2 & 3 ^ 4 >> 1]
for item in (1, "a", [1, 2], {"a": 1}, shape, None):
    match item:
        case 1 | "a": pass
        case [a, *b] if a: pass
        case {"a": a}: pass
        case Shape(x=a): pass
        case _: pass
try:
    with open("/missing") as file: assert file, "no"
except (OSError, KeyError) as error: str(error)
else: raise ValueError from None
finally: print(end="")
'''
_MISTAKES = [
    *("1/0", "1.0/0", "nothing", "[][1]", "{}[1]", "1+'a'", "int('a')", "float('a')", "len(1)"),
    *("None.x", "math.sqrt(-1)", "math.exp(1e9)", "(lambda x: x)()", "(lambda: 1)(1)", "a, b = 1,"),
    *("(1", "def f(:", "if 1:\nx", "x = = 1", "'a", "import nothing", "1()", "next(iter([]))"),
    *("np.ones(2) + np.ones(3)", "np.ones(2)[5]", "np.ones(4).reshape(3)", "np.ones(0).max()"),
    *("np.ones(2) @ np.ones(3)", "bool(np.ones(2))", "np.array([[1], [1, 2]])", "np.nothing"),
]


class Pair(typing.NamedTuple):
    x: int


class Kind(enum.Enum):
    ONLY = enum.auto()


def attempt(function: Any, *arguments: Any, **options: Any) -> None:
    """Not every function suits every kind of argument."""
    with contextlib.suppress(Exception):
        result = function(*arguments, **options)
        if isinstance(result, collections.abc.Iterator):
            list(itertools.islice(result, 9))


def call_methods(thing: Any, arguments: list[tuple[Any, ...]]) -> None:
    for name in (name for name in dir(thing) if not name.startswith("_")):
        for given in arguments:
            attempt(lambda name=name, given=given: getattr(copy.copy(thing), name)(*given))


def operate(left: Any, right: Any) -> None:
    names = "add sub mul truediv floordiv mod pow and_ or_ xor lt le eq ne gt ge matmul contains"
    for name in f"{names} iadd isub imul itruediv ior getitem".split():
        attempt(getattr(operator, name), copy.copy(left), right)
    function: Any
    for function in (abs, operator.neg, operator.invert, round, int, float, bool, repr, str, hash):
        attempt(function, left)
    for function in (len, sorted, reversed, sum, min, max, any, all, set, tuple, enumerate, iter):
        attempt(function, left)
    for spec in ("", ".2f", ",", "+.1%", ".3g", ">5", "03d", ".1e"):
        attempt(format, left, spec)
    attempt(round, left, 2)
    attempt(divmod, left, right)


def language() -> None:
    exec(_LANGUAGE, {})
    for mistake in _MISTAKES:
        try:
            exec(mistake, {"math": math, "np": np})
        except Exception:
            traceback.format_exc()
    texts = ["a b,C\n", "é b", "– b"]
    things = [3, 10**30, 2.5, 1j, True, *texts, [2, 1], [2.5, 1.5], ["b", "a"], [(2, 1), (1, 1)]]
    things += [(1, 2), {1: 2}, {1, 2}, frozenset({1}), range(5), collections.deque([1, 2])]
    things += [collections.Counter("ab"), collections.defaultdict(list), Fraction(1, 3)]
    for thing in things:
        call_methods(thing, [(), (1,), (5,), (0, 1), (thing,), ("b",), ("b", "c"), (["a", "b"],)])
        for other in (99 if thing == 10**30 else thing, 2, 2.5, slice(None, None, -1), *texts):
            operate(thing, other)
    attempt(operator.mod, "%s %d %.2f %r", ("a", 1, 2.5, 1))
    attempt("{0} {a:.1f}".format, 1, a=2)
    attempt(copy.deepcopy, things)


def library() -> None:
    for module in (math, itertools, heapq, bisect, statistics):
        for name in (name for name in dir(module) if not name.startswith("_")):
            for given in [(0.5,), (5,), (5, 2), (0.5, 2.5), ([1, 2.5],), ([1, 2], 1), ("a", "b")]:
                attempt(getattr(module, name), *given)
    cmath.exp(1j), cmath.phase(1j), cmath.sqrt(-1)
    call_methods(random.Random(0), [(), (1, 5), ([1, 2],), ([1, 2], 1)])
    day, moment = datetime.date(2020, 1, 2), datetime.datetime.fromisoformat("2020-01-02T03:04")
    for thing in (day, moment, moment - moment):
        call_methods(thing, [(), ("%d %B %Y",), ("2020-01-02",), ("2020", "%Y")])
        operate(thing, thing)
        operate(thing, datetime.timedelta(days=1))
    for text in ("ab 12", "é 12", "– 12"):
        for name in ("match", "search", "fullmatch", "findall", "finditer", "split"):
            attempt(getattr(re, name), r"(?i)(?P<a>\w+)\s*?(\d{2})|[^x]$", text)
        re.sub(r"(\d)", r"\1", text), re.sub(r"\d", lambda match: match.group(), text)
        json.loads(json.dumps({text: [1, 2.5, None, True]}, indent=1, sort_keys=True))
        csv.writer(io.StringIO()).writerows(csv.reader(io.StringIO(f'a,"{text}"\r\n1,2')))
        textwrap.fill(text), string.capwords(text), text.encode().decode("utf-8-sig")
    point = dataclasses.make_dataclass("Point", ["x"], frozen=True, order=True)(1)
    for record in (dataclasses.replace(point, x=2), Pair(1)._replace(x=2), *Kind):
        operate(record, record)
    functools.lru_cache(2)(abs)(1), functools.reduce(functools.partial(max, 0), [1, 2])


_OF_ONE = """abs sqrt square exp expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan sinh
cosh tanh floor ceil round rint trunc sign radians degrees isnan isfinite isinf logical_not sum prod
mean std var median min max ptp argmin argmax any all cumsum cumprod diff gradient sort argsort
unique nonzero flatnonzero argwhere count_nonzero nansum nanmean nanmin nanmax nanmedian nan_to_num
histogram bincount flip transpose ravel squeeze diag trace triu zeros_like ones_like cov corrcoef
average trapezoid real imag angle conj array_str array_repr ascontiguousarray atleast_2d"""
_OF_TWO = """maximum minimum arctan2 hypot power dot outer inner cross kron convolve where isclose
allclose array_equal isin searchsorted digitize logical_and logical_or append meshgrid histogram2d
percentile quantile roll repeat tile pad take delete full_like partition expand_dims"""


def arrays(size: int) -> None:
    line = np.linspace(0.1, 1, size)
    square = np.outer(line, line) + np.eye(size)
    kinds = [float, np.float32, int, bool]
    array: Any
    for array in [each.astype(kind) for each in (line * 5, square, square.T) for kind in kinds]:
        for name in _OF_ONE.split():
            attempt(getattr(np, name), array)
            attempt(getattr(np, name), array, axis=0)
        for other in (array, array[::-1], line, 1, 0.5, array > 1, np.arange(2), np.s_[::2]):
            operate(array, other)
            operate(array.flat[0], other)
            operate(other, array.flat[0])
            attempt(array.copy().__setitem__, other, 1)
            for name in _OF_TWO.split():
                attempt(getattr(np, name), array, other)
        for kind in [*kinds, np.uint8, np.int32]:
            array.astype(kind).astype(array.dtype).tolist(), array[::2].astype(kind).sum()
        for join in (np.concatenate, np.stack, np.column_stack, np.array):
            join([array, array])
        np.clip(array, 0, 1), np.where(array > 1, array, 0), np.argsort(array, kind="stable")
        np.maximum.accumulate(array), bytearray(memoryview(array.tobytes()))
        np.add.at(array.copy(), [0], array[0])
    np.interp(line, line, line), np.arange(0, 1, 0.1), np.geomspace(1, 9), np.indices((2, 2))
    np.einsum("ij,j->i", square, line), np.einsum("ij,ij", square, square), np.vectorize(abs)(line)
    np.linalg.norm(square, axis=0), np.linalg.solve(square, line), np.linalg.eigh(square)
    np.polyval(np.polyfit(line, line, 1), line), np.fromiter(line, float), np.lexsort(square)
    wave = np.exp(1j * line) * line + 1
    np.fft.irfft(np.fft.rfft(line)), np.abs(np.fft.fft(wave / wave**2 - wave)).sum(), wave.mean()
    words, days = np.array(["b", "a"]), np.array(["2020-01-02", "2021-01-02"], "datetime64[D]")
    for array in (words, days):
        np.unique(array, return_inverse=True), array[array == array[0]].tolist(), str(array)
    (days - days.min()).astype(float), days.astype("datetime64[s]"), days + np.timedelta64(1, "D")
    np.loadtxt(io.StringIO("1,2"), delimiter=",")
    np.savez_compressed(file := io.BytesIO(), line=line, words=words)
    dict(np.load(io.BytesIO(file.getvalue())))
    chance = np.random.default_rng(0)
    chance.normal(size=2), chance.uniform(0, 1, 2), chance.integers(0, 9, 2), chance.random()
    chance.choice(line, 2, p=line / line.sum()), chance.permutation(5), chance.binomial(5, line)
    chance.poisson(2, 2), chance.exponential(1, 2), np.random.RandomState(0).rand(2)


@value
def everything(size: int) -> int:
    with warnings.catch_warnings(record=True):
        language()
        library()
        arrays(size)
    return size

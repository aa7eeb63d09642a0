"""Whatever a value is, its summary is small and true."""

import json
from collections import namedtuple
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

import numpy as np
import pytest

import digitnet
from unroll import marks
from unroll.live.summaries import summary


@dataclass
class Shot:
    speed: float
    path: np.ndarray
    _private: int = 0

    @property
    def height(self):
        return 1 / 0

    def fire(self):
        pass


LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("value", "text", "kind"),
    [
        (np.float32(0.1), "0.1", "float32"),
        (1 - 1e-9, "≈1", "float"),
        (-0.0, "0", "float"),
        (None, "None", ""),
        ("<b>", "'<b>'", "str"),
        (b"x" * 2000, "2,000", "bytes"),
        (Fraction(1, 3), "1/3", "Fraction"),
        (np.array(2), "2", "ndarray"),
        (np.zeros((2, 1000), np.uint8), "2 × 1,000", "uint8"),
        (np.arange(3.0), "[0, 1, 2]", "float64 (3)"),
        (list(range(50)), "[0, 1, 2, 3, 4, 5, …]", "list (50)"),
        ({"a": 1.5, "b": [1]}, "{'a': 1.5, 'b': […]}", "dict (2)"),
        (namedtuple("Point", "x y")(1, 2), "x=1, y=2", "Point"),
        (date(2020, 1, 2), "datetime.date(2020, 1, 2)", "date"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_the_line(value, text, kind):
    found = summary(value)
    assert (found["text"], found["kind"]) == (text, kind)


def test_what_the_code_reads_comes_first_and_may_raise():
    parts = dict(summary(Shot(2.5, np.arange(9)), ["height", "fire"])["parts"])
    assert list(parts) == ["height", "speed", "path"]
    assert (parts["height"]["kind"], parts["height"]["raised"]) == ("ZeroDivisionError", True)
    assert parts["path"]["detail"] == "min 0, max 8"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "value",
    [
        *(np.ones(shape) for shape in [1, 10**6, (1, 1), (2, 10**5), (900, 900), (40,) * 4]),
        *(np.full(shape, each) for shape in [9, (9, 9)] for each in (np.nan, np.inf, True, 0)),
        np.ones((50, 50, 3)),
        np.ma.masked_less(np.arange(9), 3),
        digitnet.load("dense"),
        [0.5] * 1000,
    ],
    ids=lambda each: str(getattr(each, "shape", type(each).__name__)),
)
def test_numbers_have_a_small_picture(value):
    found = summary(value)
    assert 0.3 < found["picture"]["aspect"] < 3.5
    assert len(json.dumps(found, allow_nan=False)) < 40_000


@pytest.mark.parametrize(
    "value",
    [
        *(LOOP, "x" * 10**6, 10**9000, range(10**30), {n: str(n) for n in range(10**4)}, {1, "a"}),
        *(np.zeros((0, 3)), np.array(["a"] * 99), np.array([1j]), np.array([None, {}]), np, len),
        *(marks.text("x" * 10**5), object(), iter([1])),
    ],
    ids=lambda each: type(each).__name__,
)
def test_anything_else_is_brief(value):
    assert len(json.dumps(summary(value))) < 1500

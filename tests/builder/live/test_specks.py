import numpy as np
import pytest

from unroll.live.marks.drawing.commands import specks


@pytest.mark.parametrize("spread", [0.3, 9, 1000, 1e6])
def test_many_dots_are_spelt_as_python_spells_them(spread):
    lefts, tops = np.random.default_rng(1).normal(0, spread, (2, 700))
    dots = [f"M{left:.1f} {top:.1f}h0" for left, top in zip(lefts, tops, strict=True)]
    assert specks(lefts, tops, 300) == ["".join(dots[at : at + 300]) for at in (0, 300, 600)]

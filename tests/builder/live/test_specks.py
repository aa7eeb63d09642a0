import numpy as np
import pytest

from unroll.live.marks.drawing.commands import polyline, specks


@pytest.mark.parametrize("spread", [0.3, 9, 1000, 1e6])
def test_many_dots_are_spelt_as_python_spells_them(spread):
    lefts, tops = np.random.default_rng(1).normal(0, spread, (2, 700))
    dots = [f"M{left:.1f} {top:.1f}h0" for left, top in zip(lefts, tops, strict=True)]
    assert specks(lefts, tops, 300) == ["".join(dots[at : at + 300]) for at in (0, 300, 600)]


def test_a_long_line_is_thinned_but_keeps_every_peak_and_gap():
    rng = np.random.default_rng(0)
    lefts, tops = np.sort(rng.uniform(0, 100, 30_000)), rng.uniform(0, 300, 30_000)
    tops[[0, 500, 501, 20_000]] = np.nan
    pieces = [
        np.array([point.split() for point in piece.split("L")], dtype=float)
        for piece in polyline(lefts, tops).split("M")[1:]
    ]
    assert sum(map(len, pieces)) < 2000
    for piece, rows in zip(pieces, [(1, 500), (502, 20_000), (20_001, 30_000)], strict=True):
        given = np.column_stack([lefts, tops])[slice(*rows)]
        np.testing.assert_allclose(piece[[0, -1]], given[[0, -1]], atol=0.051)
        for left, top in given[::7]:
            near = piece[abs(piece[:, 0] - left) < 0.56, 1]
            assert near.min() - 0.051 <= top <= near.max() + 0.051

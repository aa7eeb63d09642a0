import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from unroll import marks


def pixels(mark):
    (encoded,) = re.findall(r"base64,([^\"]+)", mark.html)
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGBA"), int)


@pytest.mark.parametrize("seed", range(5))
def test_a_heatmap_is_one_png_of_strength_and_sign(seed):
    values = np.random.default_rng(seed).normal(size=(5, 9))
    red, green, _, alpha = np.moveaxis(pixels(marks.heatmap(values, scale="weight")), 2, 0)
    assert np.allclose(alpha / 255, abs(values) / abs(values).max(), atol=0.02)
    assert np.array_equal((green > red)[alpha > 0], (values > 0)[alpha > 0])


def test_a_gallery_lays_images_out_row_by_row():
    alpha = pixels(marks.gallery(np.arange(5)[:, None, None] * np.ones((4, 4)), columns=3, limit=4))
    assert np.allclose(alpha[3::6, 3::6, 3] / 255, [[0, 0.25, 0.5], [0.75, 1, 0]], atol=0.02)


def test_bars_run_both_ways_from_zero():
    html = marks.bars([3, -1]).html
    spans = re.findall(r"--start:([\d.]+)%;--length:([\d.]+)%", html)
    assert spans == [("25.00", "75.00"), ("0.00", "25.00")]
    assert "−1.00" in html


def test_a_plot_has_y_upwards_and_may_be_logarithmic():
    x, y = marks.Axis(1, 1000, log=True), marks.Axis(0, 4)
    assert "left:66.67%;top:75.00%" in marks.plot(marks.dot(100, 1), x=x, y=y).html


def test_a_network_draws_only_its_strongest_edges():
    html = marks.network([[1, 1], [1, -1]], [[[0.1, -5], [4, 0.2]]], aspect=1, most_edges=2).html
    edges = re.findall(r'd="(M[^"]+L[^"]+)" style="[^"]*stroke:var\(--(\w+)', html)
    assert sorted(edges, reverse=True) == [
        ("M250.0 750.0L750.0 250.0", "positive"),
        ("M250.0 250.0L750.0 750.0", "negative"),
    ]


def test_strings_are_never_html():
    words = '"><script>'
    html = marks.column(
        marks.panel(words, marks.text(words), words),
        marks.table([words], [[words]]),
        marks.bars([1], labels=[words], format=lambda _: words),
        marks.canvas(marks.label(0, 0, words, key=words), marks.path(words), size=(1, 1)),
    ).html
    assert "<script" not in html
    assert html.count("&quot;&gt;&lt;script&gt;") == 12


def test_a_rounded_zero_has_no_sign():
    assert [marks.number(n, ".1f") for n in (-0.04, -0.06, 0.04)] == ["0.0", "−0.1", "0.0"]


def test_an_axis_may_end_at_an_unsigned_number():
    axis = marks.Axis(0, np.uint8(200))
    assert "left:25.00%;top:75.00%" in marks.plot(marks.dot(50, 50), x=axis, y=axis).html


def test_bars_of_whole_numbers_are_labelled_as_such():
    assert ">30,000,000,000<" in marks.bars(np.array([3]) * 10**10, format=",").html

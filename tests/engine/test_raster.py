import time

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import digitnet
from digitnet import SAMPLES, rasterize, standardise
from digitnet.ink import dabs_along, draw


def difference(first, second):
    return np.abs(first.astype(int) - second).max()


def test_ink_fades_with_distance_from_the_line():
    tail, head = np.array([3.2, 4.1]), np.array([15.7, 12.4])
    expected = np.zeros((20, 20))
    for row, column in np.ndindex(20, 20):
        offset, along = (column + 0.5, row + 0.5) - tail, head - tail
        nearest = np.clip(offset @ along / (along @ along), 0, 1) * along
        expected[row, column] = 255 * np.clip(1.5 - np.hypot(*(offset - nearest)), 0, 1)
    dabs = dabs_along(np.array([tail, head]), np.array([True, False]))
    assert difference(draw(dabs, 20, 2), expected) < 5


@pytest.mark.parametrize("strokes", SAMPLES)
def test_size_and_place_do_not_matter(strokes, rng):
    for scale in (0.05, 0.3, 1.5, 40):
        offset = rng.uniform(-1, 1, 2)
        moved = [np.array(stroke) * scale + offset for stroke in strokes]
        assert difference(rasterize(moved), rasterize(strokes)) <= 4


@pytest.mark.parametrize("strokes", SAMPLES)
def test_order_and_direction_leave_no_mark(strokes):
    assert_array_equal(rasterize([stroke[::-1] for stroke in strokes[::-1]]), rasterize(strokes))


def test_sampling_rate_does_not_matter():
    ends = [[0.3, 0.2], [0.6, 0.9]]
    assert difference(rasterize([ends]), rasterize([np.linspace(*ends, 700)])) <= 4


def test_no_ink_joins_separate_strokes():
    image = rasterize([[[0.2, 0.2], [0.2, 0.8]], [[0.8, 0.2], [0.8, 0.8]]])
    assert image[14, :9].any() and image[14, 19:].any()
    assert not image[:, 10:18].any()


@pytest.mark.parametrize("strokes", SAMPLES)
def test_an_image_is_laid_out_like_mnist(strokes):
    image = rasterize(strokes)
    assert (image.shape, image.dtype, image.max()) == ((28, 28), np.uint8, 255)
    assert image.any(axis=1).sum() in (19, 20)
    assert ((image > 0) & (image < 255)).sum() > 20
    assert_allclose(
        [np.average(axis, weights=image) for axis in np.indices((28, 28))], 14, atol=0.5
    )


def test_stages_lead_to_the_image():
    corner = [[[0.1, 0.05], [0.1, 0.45], [0.3, 0.45]]]
    stages = standardise(corner)
    assert stages.box == (0.1, 0.05, 0.3, 0.45)
    assert stages.ink[:14, :10].sum() == stages.ink.sum() > 0
    assert_array_equal(np.pad(stages.fitted, 4), stages.framed)
    y, x = (np.average(axis + 0.5, weights=stages.framed) for axis in np.indices((28, 28)))
    assert_allclose(stages.centre_of_mass, (x, y))
    assert stages.shift[0] > 0 > stages.shift[1]
    assert_array_equal(np.roll(stages.framed, stages.shift, axis=(1, 0)), stages.image)
    assert_array_equal(stages.image, rasterize(corner))


def test_centring_never_cuts_off_ink():
    blot = [[x, y] for y in np.linspace(0, 0.2, 9) for x in (0, 0.2)]
    stages = standardise([blot, [[1, 1]]])
    assert stages.shift == (4, 4)
    assert stages.image.sum() == stages.fitted.sum()


@pytest.mark.parametrize("blank", [[], [[]], [[], []]])
def test_a_blank_pad(blank):
    stages = standardise(blank)
    assert not (stages.image.any() or stages.ink.any() or rasterize(blank).any())
    assert (stages.centre_of_mass, stages.shift) == ((14, 14), (0, 0))


@pytest.mark.parametrize("tap", [[[0.9, 0.1]], [[0.9, 0.1]] * 5, [[0.9, 0.1], [0.901, 0.101]]])
def test_a_tap_stays_a_dot(tap):
    stages = standardise([tap])
    assert stages.image[12:17, 12:17].sum() == stages.image.sum() > 500
    assert stages.ink[2, 25] > 100


def test_an_endless_scribble_is_quick(rng):
    scribble = [rng.random((100_000, 2))]
    started = time.process_time()
    stages = standardise(scribble)
    assert time.process_time() - started < 1.5
    assert (stages.fitted[2:-2, 2:-2] == 255).all()


@pytest.mark.parametrize(
    "bad", [None, [[0.5, 0.5]], [[[1, 2, 3]]], [[["a", "b"]]], [[[np.nan, 0]]], [[[0, np.inf]]]]
)
def test_a_malformed_drawing_is_refused(bad):
    with pytest.raises(digitnet.DigitnetError, match="a drawing"):
        rasterize(bad)


def test_shift():
    image = np.array([[1, 2, 3], [4, 5, 6]])
    assert digitnet.shift(image, 1, 0).tolist() == [[0, 1, 2], [0, 4, 5]]
    assert digitnet.shift(image[None], -2, 1).tolist() == [[[0, 0, 0], [3, 0, 0]]]
    assert not any(digitnet.shift(image, far, 0).any() for far in (-40, -4, 3, 4, 40))


def test_to_input():
    scaled = digitnet.to_input(np.array([0, 51, 255], dtype=np.uint8))
    assert scaled.dtype == np.float32
    assert_allclose(scaled, [0, 0.2, 1])

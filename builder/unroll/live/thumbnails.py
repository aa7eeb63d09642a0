"""Small pictures of numbers. A large array is sampled, so each costs about the same."""

from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from unroll.live import marks
from unroll.live.marks.canvas import Strokes

_MOST_BARS = 32
_MOST_POINTS = 200
_MOST_CELLS = 64
_MOST_IMAGES = 9
_LONGEST = 2.5  # Times the shorter side.


class Thumbnail(TypedDict):
    html: str
    aspect: float


def of_strokes(strokes: Strokes) -> Thumbnail:
    return {"html": marks.strokes(strokes, framed=False).html, "aspect": 1}


def of_array(array: NDArray[Any]) -> Thumbnail:
    array = np.atleast_1d(array.squeeze())
    while array.ndim > 3:
        array = array[0]
    if array.ndim == 1:
        return {"html": _profile(array), "aspect": 1.5}
    if array.ndim == 2:
        cells = _stout(_sampled(array, _MOST_CELLS, _MOST_CELLS))
        picture = marks.heatmap(cells, scale="sum", framed=False)
        return {"html": picture.html, "aspect": cells.shape[1] / cells.shape[0]}
    if array.shape[2] < array.shape[0] == array.shape[1]:  # A square image, with channels last.
        array = np.moveaxis(array, 2, 0)
    images = [_stout(_sampled(each, 32, 32)) for each in array[:_MOST_IMAGES]]
    columns = int(np.ceil(np.sqrt(len(images))))
    rows, (height, width) = -(-len(images) // columns), images[0].shape
    picture = marks.gallery(np.array(images), columns=columns, scale="sum")
    return {"html": picture.html, "aspect": columns * width / (rows * height)}


def _sampled(array: NDArray[Any], *most: int) -> NDArray[np.float64]:
    strides = (-(-length // limit) for length, limit in zip(array.shape, most, strict=True))
    return array[tuple(slice(None, None, stride) for stride in strides)].astype(np.float64)


def _stout(cells: NDArray[np.float64]) -> NDArray[np.float64]:
    """A thin strip would be too fine to see, so its cells are stretched."""
    times = int(np.ceil(max(cells.shape) / min(cells.shape) / _LONGEST))
    return cells.repeat(times, axis=int(np.argmin(cells.shape)))


def _profile(array: NDArray[Any]) -> str:
    """Bars from zero for a few numbers, and a line for many. What is not finite counts as zero."""
    values = np.nan_to_num(_sampled(array, _MOST_POINTS), posinf=0, neginf=0)
    values /= np.abs(values).max() or 1
    low, high = min(values.min(), 0), max(values.max(), 0)
    *heights, zero = (92 - 84 * (np.append(values, 0) - low) / (high - low or 1)).tolist()
    if len(heights) > _MOST_BARS:
        kind, path = "line", "M" + "L".join(f"{x + 0.5} {y:.1f}" for x, y in enumerate(heights))
    else:
        bars = (f"M{x}.12 {zero:.1f}V{y:.1f}h.76V{zero:.1f}z" for x, y in enumerate(heights))
        kind, path = "bars", "".join(bars)
    return (
        f'<svg viewBox="0 0 {len(heights)} 100" preserveAspectRatio="none">'
        f'<path class="zero" d="M0 {zero:.1f}H{len(heights)}"/><path class="{kind}" d="{path}"/>'
        "</svg>"
    )

"""Arrays as images."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.base import MISSING, Mark, element, escape, handle, number, one_of, written
from unroll.live.marks.canvas import diagram, fixed
from unroll.live.marks.channels import Channels, amounts
from unroll.live.marks.data import Data, as_array, numbers
from unroll.live.marks.drawing.frame import Frame, Piece, Shape, Shapes
from unroll.live.marks.drawing.png import Shading, png_url
from unroll.live.marks.drawing.readout import readout
from unroll.live.marks.scales.scale import Scale
from unroll.live.marks.scales.words import in_format
from unroll.live.marks.shapes.outlines import box, path

_GAP = 0.14  # Between a gallery's images, as a share of their width.


def heatmap(
    values: Data,
    *shapes: Shapes,
    scale: Shading = "ink",
    limit: float | None = None,
    labels: bool | str = False,
    lines: bool = False,
    framed: bool = True,
    key: str | None = None,
    order: Data | None = None,
    tip: Data | None = None,
    pick: str | None = None,
    picked: int | None = None,
    drag: str | None = None,
) -> Mark:
    """A two-dimensional array. Shapes are drawn over it, one unit to a cell, y pointing down.

    `limit` is the value at full strength; by default, the largest. `labels` writes each value, and
    may be a format. `pick` names a Pick input for the cells, counted row by row, with `picked` the
    current one. `drag` names a Drag input. With a `key`, its cells travel when they are arranged
    anew, and `order` may say which cell each one is.
    """
    array = _array(values, 2, "a heatmap needs rows and columns")
    height, width = array.shape
    strengths, labels = _strengths(array, limit), from_numpy(labels)
    layers = [
        _image(
            strengths, scale, data_grid=f"{width} {height}", data_order=_order(order, array.size)
        ),
        _lattice(width, height) if lines or labels else None,
        _numbers(array, strengths, labels) if labels else None,
        None if tip is None else _tips(array, tip),
        *shapes,
    ]
    grip = handle(width, height, width * height, pick, picked, drag)
    return diagram(layers, width, height, framed=framed, data_key=key, **grip)


def gallery(
    images: Data,
    *shapes: Shapes,
    columns: int,
    scale: Shading = "ink",
    limit: float | None = None,
    light: Data | None = None,
    outlined: Sequence[int] = (),
    key: str | None = None,
    pick: str | None = None,
    picked: int | None = None,
) -> Mark:
    """Many images of one size, as a single PNG. Shapes are drawn over it, one unit to an image.

    With no `limit`, each image is scaled by its own largest value. `light`, from 0 to 1 for each
    image, dims the others. The `outlined` images get a frame in the accent colour.
    """
    strengths = _strengths(_array(images, 3, "a gallery needs images of one size"), limit)
    count, height, width = strengths.shape
    columns = from_numpy(columns)
    rows, margin = -(-count // columns), max(1, round(width * _GAP / 2))
    tiles = np.zeros((rows * columns, height + 2 * margin, width + 2 * margin), dtype=np.float32)
    tiles[:count, margin:-margin, margin:-margin] = strengths
    _, tall, wide = tiles.shape
    sheet = tiles.reshape(rows, columns, tall, wide).swapaxes(1, 2).reshape(rows * tall, -1)
    down, across = np.divmod(numbers(outlined, "outlined"), columns)
    layers = [
        _image(
            sheet, scale, data_grid=f"{width} {height}", data_tiles=f"{columns} {count} {margin}"
        ),
        None if light is None else _veil(light, rows, columns),
        box(across, down, 1, 1, tone="accent", line_width=2.5) if down.size else None,
        *shapes,
    ]
    grip = handle(columns, rows, count, pick, picked)
    return diagram(layers, columns, rows, wide / tall, data_key=key, **grip)


def _array(values: Data, dimensions: int, need: str) -> NDArray[Any]:
    """In its own type, so that a label has every digit."""
    array = as_array(values, "the cells")
    if array.ndim != dimensions or not array.size:
        raise ValueError(f"{need}, not an array of shape {array.shape}")
    return array if array.dtype.kind in "iuf" else numbers(array, "the cells")


def _strengths(array: NDArray[Any], limit: float | None) -> NDArray[np.float32]:
    """NaN stays, and the infinite is at full strength."""
    array = array if array.dtype == np.float64 else array.astype(np.float32, copy=False)
    if limit is None:
        sizes = np.abs(array)
        largest = sizes.max(axis=(-2, -1), keepdims=True)
        if not np.isfinite(largest).all():
            largest = np.where(np.isfinite(sizes), sizes, 0).max(axis=(-2, -1), keepdims=True)
    else:
        largest = np.array(limit, dtype=array.dtype)
    with np.errstate(over="ignore"):
        return np.asarray(array / np.maximum(largest, np.finfo(array.dtype).tiny), np.float32)


def _image(strengths: NDArray[np.float32], scale: Shading, **cells: object) -> list[Shape]:
    shading: Any = one_of(scale, get_args(Shading), "scale")
    # Enlarged cells keep their edges; a sheet that may be shrunk is smoothed, or it would shimmer.
    crisp = " m-cells" * (max(strengths.shape) <= 128)
    layers = []
    if (missing := np.isnan(strengths)).any():
        strengths, mask = (
            np.where(missing, 0, strengths),
            png_url(missing.astype(np.float32), "ink"),
        )
        layers.append(element("div", f"m-missing{crisp}", style=f"--mask:url({mask})"))
    source = f'decoding="sync" draggable="false" src="{png_url(strengths, shading)}"'
    layers.append(Mark(f'<img class="m-image{crisp}" alt=""{written(**cells)} {source}>'))
    return [fixed("html", layer) for layer in layers]


def _order(order: Data | None, count: int) -> str | None:
    if order is None:
        return None
    cells = numbers(order, "order").ravel()
    if not np.array_equal(np.sort(cells), np.arange(count)):
        raise ValueError(f"order must hold each number from 0 to {count - 1} once")
    return " ".join(map(str, cells.astype(int).tolist()))


def _lattice(width: int, height: int) -> Shape:
    upright = "".join(f"M{x} 0V{height}" for x in range(1, width))
    level = "".join(f"M0 {y}H{width}" for y in range(1, height))
    return path(upright + level, tone="muted", width=0.5, opacity=0.35)


def _numbers(array: NDArray[Any], strengths: NDArray[np.float32], format: str | bool) -> Shape:
    def write(value: float) -> str:
        if isinstance(format, str):
            return in_format(value, format)
        return number(value, ",.0f" if 1e5 <= abs(value) < 1e15 else "g")

    tones = ["paper" if abs(each) > 0.58 else "ink" for each in strengths.ravel().tolist()]
    cells = "".join(
        f'<span class="t-{tone}">{escape(write(value)) if value == value else MISSING}</span>'
        for value, tone in zip(array.ravel().tolist(), tones, strict=True)
    )
    return fixed("html", element("div", "m-numbers", Mark(cells), style=_tracks(*array.shape)))


def _tips(array: NDArray[Any], tip: Data) -> Shape:
    data = Channels("a heatmap", {"tip": tip}, value=amounts(array, "the cells"))
    (height, width), (down, across) = array.shape, np.divmod(np.arange(array.size), array.shape[1])

    def draw(frame: Frame) -> Iterator[Piece]:
        sides = (across / width, down / height, (across + 1) / width, (down + 1) / height)
        return readout(frame, data, sides, also=[("", Scale("number", 0, 1), data["value"])])

    return Shape(draw)


def _veil(light: Data, rows: int, columns: int) -> Shape:
    shades = 0.9 * (1 - np.nan_to_num(numbers(light, "light")).clip(0, 1))
    panes = "".join(f'<i style="opacity:{shade:.2f}"></i>' for shade in shades.tolist())
    return fixed("html", element("div", "m-veil", Mark(panes), style=_tracks(rows, columns)))


def _tracks(rows: int, columns: int) -> str:
    return f"--rows:{rows};--columns:{columns}"

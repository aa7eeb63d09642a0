"""Points."""

from collections.abc import Iterator
from typing import Unpack

import numpy as np

from unroll.live.marks.base import element, written
from unroll.live.marks.channels import Channels, Options, amounts, toned
from unroll.live.marks.data import Data, Floats, read, wordings
from unroll.live.marks.drawing import commands, paint
from unroll.live.marks.drawing.crowding import WIDTHS, clear_from, width_of
from unroll.live.marks.drawing.frame import WIDTH, Frame, Piece, Shape
from unroll.live.marks.drawing.readout import position, readout

LARGEST_RADIUS = 0.055
"""Of a dot that is sized by data, as a share of the picture."""
MOST_TEXTS = 300
_FEW = 100  # So few dots can be larger, and each an element of its own.
_IN_ONE_PATH = 250  # Browsers paint a long path slowly, and overlaps within one do not darken.


def dots(
    x: Data,
    y: Data,
    *,
    tone: Data | None = None,
    size: Data | None = None,
    opacity: Data | None = None,
    text: Data | None = None,
    **options: Unpack[Options],
) -> Shape:
    """Many points. One `size` is in pixels; an array gives each an area in proportion.

    `text` is written beside each, wherever there is room.
    """
    sizes = None if size is None else amounts(size, "size")
    are_bubbles = bool(sizes is not None and sizes.shape)
    if sizes and (sizes.values < 0).any():
        raise ValueError(f"a dot's size cannot be {np.nanmin(sizes.values):g}")
    data = Channels(
        "dots",
        options,
        x=read(x, "x"),
        y=read(y, "y"),
        size=sizes,
        text=None if text is None else wordings(text, "text"),
        paint=toned(tone, options),
        opacity=amounts((0.75 if are_bubbles else 1) if opacity is None else opacity, "opacity"),
    )

    def draw(frame: Frame) -> Iterator[Piece]:
        across, down = frame.x.fraction(data["x"]), frame.y.fraction(data["y"])
        rows = frame.shows(across, down)
        pixels = 7 if data.count <= _FEW else 4
        pixels = pixels if sizes is None or are_bubbles else sizes.values[0]
        shares = np.zeros(data.count)
        if are_bubbles and frame.size:
            shares = LARGEST_RADIUS * np.sqrt(frame.size.fraction(data["size"]))
            rows.sort(key=np.nan_to_num(-shares).tolist().__getitem__)  # The small ones on top.
        if are_bubbles or data.varies("key"):
            radii = _radii(shares) if are_bubbles else [f"{pixels / 2:g}"] * data.count
            yield "points", _circles(frame, data, rows, across, down, radii)
        else:
            yield "cloud", _cloud(frame, data, rows, across, down, pixels)
        yield from _ring(data, rows, across, down, shares, pixels)
        if "text" in data:
            yield "html", _texts(frame, data, rows, across, down, np.nan_to_num(shares), pixels)
        yield from readout(frame, data, (across, down), position(frame, data["x"], data["y"]))

    return Shape(draw, [data], x=[data["x"]], y=[data["y"]], is_scatter=True)


def _radii(shares: Floats) -> list[str]:
    """A dot too small to see is still drawn, and one with no size is an empty ring."""
    return commands.filled_in("%.2f%%", np.maximum(100 * shares, 0.3))


def _circles(
    frame: Frame, data: Channels, rows: list[int], across: Floats, down: Floats, radii: list[str]
) -> str:
    centres = commands.filled_in('cx="%.2f%%" cy="%.2f%%"', 100 * across, 100 * down)
    colors, opacities = data.colors(frame.colors, "var(--ink)"), data.floats("opacity")
    keys, parts = data.names("key"), data.parts

    def circle(row: int) -> str:
        id = None if keys[row] else row
        names = written(data_key=keys[row], data_part=parts[row], data_id=id)
        look = f"fill:{colors[row]};fill-opacity:{opacities[row]:.2f}"
        look = look if radii[row] else f"fill:none;stroke:{colors[row]}"
        return f'<circle{names} {centres[row]} r="{radii[row] or 2.5}" style="{look}"></circle>'

    return paint.grouped("".join(map(circle, rows)), data)


def _cloud(
    frame: Frame, data: Channels, rows: list[int], across: Floats, down: Floats, pixels: float
) -> str:
    colors, opacities = data.colors(frame.colors, "var(--ink)"), data.floats("opacity")
    parts = data.parts
    alike = {(colors[0], opacities[0], parts[0]): rows} if rows else {}
    if data.varies("paint", "group", "amount", "label", "opacity"):
        alike = {}
        for row in rows:
            alike.setdefault((colors[row], round(opacities[row], 2), parts[row]), []).append(row)
    elements = []
    for (color, opacity, part), own in alike.items():
        at = np.array(own)
        look = paint.style(color, pixels, "none", opacity)
        for outline in commands.specks(across[at] * WIDTH, down[at] * frame.height, _IN_ONE_PATH):
            elements.append(paint.path(outline, look, data_part=part))
    return paint.grouped("".join(elements), data)


def _ring(
    data: Channels, rows: list[int], across: Floats, down: Floats, shares: Floats, pixels: float
) -> Iterator[Piece]:
    for row in set(data.picked_rows()).intersection(rows):
        radius = f"{shares[row] + 0.008:.2%}" if shares[row] > 0 else f"{pixels / 2 + 3:g}"
        centre = {"cx": f"{across[row]:.2%}", "cy": f"{down[row]:.2%}"}
        yield "points", element("circle", "m-picked", **centre, r=radius).html


def _texts(
    frame: Frame,
    data: Channels,
    rows: list[int],
    across: Floats,
    down: Floats,
    shares: Floats,
    pixels: float,
) -> str:
    """The largest dots, or else the first, have the right of way."""
    names, keys, parts = data.names("text"), data.names("key"), data.parts
    rows = [row for row in rows if names[row]][:MOST_TEXTS]
    tall = frame.height / WIDTH
    ways = np.where(across[rows] > 0.7, -1, 1)
    edges = across[rows] + ways * shares[rows] * ((1 + tall**2) / 2) ** 0.5
    lengths = ways * (np.array([width_of(names[row] or "") for row in rows]) + 0.6 + pixels / 24)
    least = clear_from(
        edges, down[rows] * tall, np.minimum(lengths, 0), np.maximum(lengths, 0), frame.margins
    )
    clear = max(pixels / 2 - 3, 0)
    labels = (
        element(
            "span",
            f"m-label m-{'right' if way > 0 else 'left'} m-small t-ink",
            names[row],
            data_id=keys[row] or names[row],
            data_part=parts[row] or keys[row] or data.key,
            data_from=width,
            style=f"left:{edge:.2%};top:{down[row]:.2%};margin-left:{way * clear:g}px",
        ).html
        for row, way, edge, width in zip(rows, ways.tolist(), edges.tolist(), least, strict=True)
        if width != WIDTHS[-1]
    )
    return "".join(labels)

"""The drawing as a grid of brightnesses, under a loupe."""

import numpy as np

import digitnet
from content.shared import drawing
from digitnet import Image, Stages, Strokes
from digitnet.raster import INK_SPAN, PEN_WIDTH
from unroll import Mark, Pick, figure, marks, value

SIDE = 28
LOUPE = 5

loupe = Pick(SIDE * SIDE, reset_by=drawing)


@value
def stages(drawing: Strokes) -> Stages:
    return digitnet.standardise(drawing)


@value
def loupe_centre(loupe: int | None, image: Image) -> tuple[int, int]:
    """Row and column. Until the reader moves it, the loupe rests on the ink nearest the middle."""
    reach = LOUPE // 2
    if loupe is None:
        inked = np.argwhere(image == image.max())
        row, column = inked[((inked - SIDE // 2) ** 2).sum(axis=1).argmin()].tolist()
    else:
        row, column = divmod(loupe, SIDE)
    return min(max(row, reach), SIDE - 1 - reach), min(max(column, reach), SIDE - 1 - reach)


def loupe_window(image: Image, centre: tuple[int, int]) -> Image:
    top, left = (middle - LOUPE // 2 for middle in centre)
    return image[top : top + LOUPE, left : left + LOUPE]


def _dissolving_ink(drawing: Strokes, stages: Stages) -> marks.Shape | None:
    """The pen's line, laid over its pixels, and fading as the step arrives."""
    left, top, right, bottom = stages.box
    extent = max(right - left, bottom - top)
    if extent < 0.05:
        return None
    scale = (INK_SPAN - PEN_WIDTH) / extent
    x = SIDE / 2 + stages.shift[0] - scale * (left + right) / 2
    y = SIDE / 2 + stages.shift[1] - scale * (top + bottom) / 2
    ink = marks.strokes(drawing, pen=(PEN_WIDTH + 0.8) / scale, framed=False)
    return marks.place(ink, x, y, scale, opacity=0, enter_opacity=1, delay=0.7)


@figure(alt="Your drawing on a grid, with ink in {{ (image > 0).sum() }} of its pixels.")
def pixel_grid(drawing: Strokes, stages: Stages, loupe_centre: tuple[int, int]) -> Mark:
    row, column = loupe_centre
    left, top = column - LOUPE // 2, row - LOUPE // 2
    grid = marks.heatmap(
        stages.image,
        marks.box(left, top, LOUPE, LOUPE, tone="accent", line_width=2.5, key="loupe"),
        _dissolving_ink(drawing, stages),
        limit=255,
        lines=True,
        key="digit",
        pick="loupe",
        picked=row * SIDE + column,
    )
    magnified = marks.heatmap(
        loupe_window(stages.image, loupe_centre),
        marks.box(0, 0, LOUPE, LOUPE, tone="accent", line_width=2.5),
        limit=255,
        labels=True,
    )
    ramp = marks.column(
        marks.heatmap(np.linspace(0, 255, 16)[None], limit=255),
        marks.row(
            marks.text("0, paper", tone="muted", size="small"),
            marks.text("255, ink", tone="muted", size="small", align="end"),
        ),
        tight=True,
    )
    where = f"Row {row + 1}, column {column + 1}"
    return marks.row(
        marks.panel(f"{SIDE} × {SIDE} pixels", grid, "Tap or drag to move the loupe"),
        marks.column(marks.panel("Under the loupe", magnified, where), ramp),
        widths=[5, 3],
        align="start",
    )

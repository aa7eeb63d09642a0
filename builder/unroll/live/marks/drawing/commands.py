"""Points as SVG path commands. A point with a missing coordinate is never drawn or bridged."""

import numpy as np
from numpy.typing import NDArray

from unroll.live.marks.data import Floats

_FARTHEST = 1e8  # Its tenths still fit in 32 bits.
_MOST_JOINED = 10_000
_SLIVER = 0.5  # Of the thousand units across a picture, so under a pixel.


def filled_in(pattern: str, *columns: Floats) -> list[str]:
    """The pattern once for each row, or an empty string if any of the row's numbers is missing."""
    table = np.empty((len(columns[0]), len(columns)))
    for at, column in enumerate(columns):
        table[:, at] = column
    # One format for them all is three times as quick as one for each.
    text = (pattern + "|") * len(table) % tuple(table.ravel().tolist())
    rows = text.split("|")[:-1]
    return ["" if "nan" in row else row for row in rows] if "nan" in text else rows


def specks(lefts: Floats, tops: Floats, in_one_path: int) -> list[str]:
    """Paths of dots, none missing. NumPy spells thousands of numbers sooner than Python."""
    count = len(lefts)
    if count <= in_one_path:
        return ["".join(filled_in("M%.1f %.1fh0", lefts, tops))]
    start, gap, end = (np.tile(list(text), (count, 1)) for text in (b"M", b" ", b"h0"))
    table = np.hstack([start, _spelt(lefts), gap, _spelt(tops), end]).astype(np.uint8)
    paths = (table[at : at + in_one_path].tobytes() for at in range(0, count, in_one_path))
    return [path.replace(b"\0", b"").decode() for path in paths]


def _spelt(values: Floats) -> NDArray[np.int32]:
    """The characters of each value, to a tenth, with zero where there is none."""
    tenths = np.rint(10 * np.minimum(np.abs(values), _FARTHEST)).astype(np.int32)
    places = max(len(str(tenths.max())), 2)
    table = np.full((len(values), places + 2), ord("."), dtype=np.int32)
    table[:, 0] = (values < 0) * ord("-")
    table[:, -1] = tenths % 10 + ord("0")
    for place in range(1, places):
        leading = tenths // 10**place
        table[:, -2 - place] = (leading % 10 + ord("0")) * ((leading > 0) | (place == 1))
    return table


def unbroken(*columns: Floats) -> list[slice]:
    """The runs of rows in which nothing is missing."""
    missing = np.isnan(sum(columns)).nonzero()[0].tolist()
    edges = zip([-1, *missing], [*missing, len(columns[0])], strict=True)
    return [slice(before + 1, after) for before, after in edges if after > before + 1]


def polyline(lefts: Floats, tops: Floats) -> str:
    if len(lefts) > _MOST_JOINED:
        lefts, tops = _thinned(lefts, tops)
    points = filled_in("%.1f %.1f", lefts, tops)
    runs = (points[run] for run in unbroken(lefts, tops))
    return "".join(f"M{'L'.join(run)}" for run in runs)


def _thinned(lefts: Floats, tops: Floats) -> tuple[Floats, Floats]:
    """Points in a row that lie within a sliver ink no more than its ends and its extremes do."""
    slivers = np.floor(lefts / _SLIVER) + 0 * tops  # A missing point is in no other's.
    firsts = np.flatnonzero(np.diff(slivers, prepend=np.nan) != 0)
    counts = np.diff(firsts, append=len(lefts))
    lasts = firsts + counts - 1
    low, high = np.minimum.reduceat(tops, firsts), np.maximum.reduceat(tops, firsts)
    is_rising = tops[firsts].round(1) <= tops[lasts].round(1)
    ends = [tops[firsts], *np.where(is_rising, (low, high), (high, low)), tops[lasts]]
    across, down = lefts[np.column_stack([firsts, firsts, lasts, lasts])], np.column_stack(ends)
    kept = counts[:, None] > [0, 2, 2, 1]  # One or two points need only themselves.
    return across[kept], down[kept]


def lone_points(lefts: Floats, tops: Floats) -> str:
    """Those between two gaps, which a line would hardly show."""
    rows = [run.start for run in unbroken(lefts, tops) if run.stop == run.start + 1]
    return "".join(filled_in("M%.1f %.1fh0", lefts[rows], tops[rows])) if rows else ""


def ribbon(lefts: Floats, tops: Floats, bottoms: Floats) -> str:
    upper, lower = filled_in("%.1f %.1f", lefts, tops), filled_in("%.1f %.1f", lefts, bottoms)
    runs = unbroken(lefts, tops, bottoms)
    return "".join(f"M{'L'.join(upper[run] + lower[run][::-1])}Z" for run in runs)


def rectangles(left: Floats, top: Floats, right: Floats, bottom: Floats) -> list[str]:
    left, right = np.minimum(left, right), np.maximum(left, right)
    top, bottom = np.minimum(top, bottom), np.maximum(top, bottom)
    corners = (left, top, right, top, right, bottom, left, bottom)
    return filled_in("M%.1f %.1fL%.1f %.1fL%.1f %.1fL%.1f %.1fZ", *corners)


def discs(lefts: Floats, tops: Floats, radii: Floats) -> list[str]:
    half = "a%.1f %.1f 0 0 0 %.1f 0"
    radii = np.round(radii, 1)  # Or the two halves would not meet.
    numbers = (lefts - radii, tops, radii, radii, 2 * radii, radii, radii, -2 * radii)
    return filled_in(f"M%.1f %.1f{half}{half}Z", *numbers)

"""The numbers behind a shape, as text. The page makes tooltips, picks and a table of them."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from unroll.live.marks.base import MOST_TAPPED_ROWS, Name, element
from unroll.live.marks.channels import Channels
from unroll.live.marks.data import Column, Floats
from unroll.live.marks.drawing.commands import filled_in
from unroll.live.marks.drawing.frame import Frame, Piece
from unroll.live.marks.scales.scale import Scale

MOST_TIPS = 20_000
MOST_UNASKED = 1000
"""In a whole picture, among the shapes that have no name and did not ask for tooltips."""

Field = tuple[str, Scale, Column]
"""A heading, what writes the values, and the values."""

_IN_ONE_CELL = str.maketrans({"\t": " ", "\r": "", "\n": "\u2028"})


def readout(
    frame: Frame,
    channels: Channels,
    places: Sequence[Floats],
    fields: Sequence[Field] = (),
    *,
    also: Sequence[Field] = (),
    along_x: bool = False,
    is_data: bool = True,
) -> Iterator[Piece]:
    """`places` are fractions: of points (across, down) or of boxes (left, top, right, bottom).

    `fields` are told only in a plot, and `also` in any picture. A shape that `is_data` has
    tooltips in a plot without asking.
    """
    has_tips = channels.wants_tips
    if has_tips is None:
        has_tips = frame.is_plot and (is_data or "label" in channels)
    if not (has_tips or "pick" in channels):
        return
    if len(places) == 2:
        rows = np.array(frame.shows(*places), dtype=np.intp)
    else:
        rows, places = _boxes_in_view(*places)
    is_asked = channels.wants_tips or "label" in channels or "pick" in channels
    most = MOST_TIPS if is_asked else max(MOST_UNASKED // len(frame.shapes), 20)
    fields = [*(fields if frame.is_plot else ()), *also, *_other_fields(frame, channels)]
    for (part, pick), own in _by_series(channels, rows).items():
        kept = own
        if len(rows) > most and not pick:
            count = max(len(own) * most // len(rows), 2)
            kept = (
                own[np.arange(count) * (len(own) - 1) // (count - 1)] if count < len(own) else own
            )
        percents = filled_in(" ".join(["%.1f"] * len(places)), *(100 * p[kept] for p in places))
        indices = channels["index"].values[kept] if "index" in channels else kept
        text = _lines(channels, kept, fields if has_tips else ())
        data = element(
            "div",
            "m-data",
            element("span", "unseen", text),
            **{"data_points" if len(places) == 2 else "data_boxes": " ".join(percents)},
            data_part=part or channels.key,
            data_along="x" if along_x else None,
            data_quiet=None if has_tips else "",
            data_of=len(own) if len(kept) < len(own) else None,
            data_input=pick,
            data_fine="" if not has_tips and _is_fine(places[0][kept], places[1][kept]) else None,
            data_picks=pick and " ".join(map(str, indices.astype(np.int64).tolist())),
            data_picked=channels.picked if pick else None,
        )
        yield "data", data.html


def position(frame: Frame, x: Column, y: Column) -> list[Field]:
    return [(frame.x.heading, frame.x, x), (frame.y.heading, frame.y, y)]


def _is_fine(across: Floats, down: Floats) -> bool:
    """A close grid of targets, as opposed to a few lines of them."""
    return min(len(set(each.tolist())) for each in (across, down)) > MOST_TAPPED_ROWS


def _boxes_in_view(*sides: Floats) -> tuple[NDArray[np.intp], list[Floats]]:
    left, right = np.minimum(sides[0], sides[2]), np.maximum(sides[0], sides[2])
    top, bottom = np.minimum(sides[1], sides[3]), np.maximum(sides[1], sides[3])
    in_view = (left <= 1.001) & (right >= -0.001) & (top <= 1.001) & (bottom >= -0.001)
    return in_view.nonzero()[0], [side.clip(0, 1) for side in (left, top, right, bottom)]


def _other_fields(frame: Frame, channels: Channels) -> Iterator[Field]:
    if "size" in channels and channels.varies("size") and frame.size:
        yield frame.size.heading, frame.size, channels["size"]
    if "amount" in channels and frame.colors.ramp:
        yield frame.colors.title, frame.colors.ramp, channels["amount"]


def _by_series(
    channels: Channels, rows: NDArray[np.intp]
) -> Mapping[tuple[str | None, str | None], NDArray[np.intp]]:
    parts, picks = channels.parts, channels.names("pick")
    if not channels.varies("group", "label", "pick"):
        return {(parts[0], picks[0]): rows} if len(rows) else {}
    found: dict[tuple[str | None, str | None], list[int]] = {}
    for row in rows.tolist():
        found.setdefault((parts[row], picks[row]), []).append(row)
    return {series: np.array(own, dtype=np.intp) for series, own in found.items()}


def _lines(channels: Channels, rows: NDArray[np.intp], fields: Sequence[Field]) -> str:
    sources = [each for each in ("tip", "text", "key", "label", "group") if each in channels]
    columns = [["", *([""] * len(rows))]]
    if sources:
        columns = [["", *_cells(channels[sources[0]].take(rows).names or [])]]
    for heading, scale, values in fields:
        column = [*_cells([heading]), *_words(scale, values.take(rows))]
        if scale.kind != "category" or column != columns[0]:  # A bar's key is often its name too.
            columns.append(column)
    if fields and "group" in sources[1:]:
        groups = _cells([None, *(channels["group"].take(rows).names or [])])
        columns += [groups] if groups != columns[0] else []
    return "\n".join(map("\t".join, zip(*columns, strict=True)))


def _words(scale: Scale, column: Column) -> list[str]:
    words = scale.words(column)
    return _cells(words) if scale.format or scale.kind == "category" else words


def _cells(names: Sequence[str | None]) -> list[str]:
    shown = [name.shown if type(name) is Name else str(name or "") for name in names]
    return [text.translate(_IN_ONE_CELL) for text in shown]

"""From data to colours: a palette for groups, and a ramp for quantities."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.data import Column, texts
from unroll.live.marks.scales.axis import Axis, axis_from
from unroll.live.marks.scales.inference import inferred
from unroll.live.marks.scales.scale import Scale
from unroll.live.marks.tones import color_css

ColorOption = Axis | str | Mapping[Any, str] | Iterable[Any] | None

PALETTE = [f"var(--group-{number})" for number in range(1, 9)]
UNKNOWN = "var(--no-group)"
_SHADES = 32  # Few enough that many dots share a path, and too many to tell apart.


class Colors:
    """`option` is an axis or a title for the ramp, the groups in order, or their colours."""

    def __init__(
        self, sources: Callable[[set[str]], Sequence[Column]], option: ColorOption
    ) -> None:
        """`sources` gives the columns to colour, knowing which groups the option lists."""
        option = from_numpy(option)
        axis = axis_from(option if isinstance(option, Axis | str) else None)
        given: Any = axis.ticks if option is None or isinstance(option, Axis | str) else option
        order = [] if given is None else list(filter(None, texts(list(given), "color").names or []))
        fixed = (
            dict(zip(order, map(color_css, given.values()), strict=True))
            if isinstance(option, Mapping)
            else {}
        )
        self.title, self.listed = axis.label, set() if isinstance(option, Axis) else set(order)
        columns = sources(self.listed)
        # By name within a shape, so that sorting its data does not change anyone's colour.
        groups = (
            set(filter(None, each.names or [])) for each in columns if each.kind == "category"
        )
        names = dict.fromkeys([*order, *(name for each in groups for name in sorted(each))])
        # A colour is never used twice. Those left over are grey, and tooltips tell them apart.
        self.groups = dict(zip((n for n in names if n not in fixed), PALETTE, strict=False)) | fixed
        amounts = [column for column in columns if column.kind != "category"]
        self.ramp = _ramp_for(axis, amounts) if amounts else None

    def of(self, column: Column) -> list[str]:
        if column.kind == "category" or not self.ramp:
            return [self.groups.get(name or "", UNKNOWN) for name in column.names or []]
        return [self.shade(share) for share in self.ramp.fraction(column).tolist()]

    def shade(self, share: float) -> str:
        if math.isnan(share) or not self.ramp:
            return UNKNOWN
        is_signed = self.ramp.kind == "number" and self.ramp.start == -self.ramp.end
        return _shade(round(min(max(share, 0), 1) * _SHADES), is_signed)


def _ramp_for(axis: Axis, amounts: Sequence[Column]) -> Scale:
    ramp = inferred(axis, amounts, "colour")
    if ramp.kind == "number" and ramp.start < 0 < ramp.end and axis.low is axis.high is None:
        reach = max(-ramp.start, ramp.end)
        return inferred(Axis(-reach, reach, axis.label, format=axis.format), [], "colour")
    return ramp


@cache
def _shade(level: int, is_signed: bool) -> str:
    """Mixed by the browser, so that it follows the theme."""
    stops = ("below", "level", "accent") if is_signed else ("ramp-low", "ramp-middle", "ramp-high")
    share = 2 * level / _SHADES - 1
    end = stops[2 if share > 0 else 0]
    return f"color-mix(in oklab,var(--{end}) {abs(share):.0%},var(--{stops[1]}))"

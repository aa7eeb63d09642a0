"""What an author may fix about a scale."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from unroll.live.from_numpy import from_numpy
from unroll.live.marks.data import Data, Floats, read
from unroll.live.marks.scales.scale import Scale
from unroll.live.marks.scales.words import Format


@dataclass(frozen=True)
class Axis:
    """Whatever is left out is inferred from the data. The ends are numbers or dates.

    `ticks` are positions, or map positions to labels; for categories they give the order. `format`
    is an f-string's, one for `strftime`, or a function. `name` stands for the label in tooltips.
    """

    low: Any = None
    high: Any = None
    label: str = ""
    _: KW_ONLY
    ticks: Iterable[Any] | Mapping[Any, str] | None = None
    format: Format | None = None
    log: bool | None = None
    name: str = ""

    def __post_init__(self) -> None:
        for name in ("label", "ticks", "format", "log", "name"):
            object.__setattr__(self, name, from_numpy(getattr(self, name)))
        if self.ticks is not None and not isinstance(self.ticks, Mapping):
            object.__setattr__(self, "ticks", list(self.ticks))
        ends = [self._end(name) for name in ("low", "high") if getattr(self, name) is not None]
        if len(set(ends)) < len(ends) or not all(map(math.isfinite, ends)):
            raise ValueError(f"an axis cannot run from {self.low} to {self.high}")
        if self.log and min(ends, default=1) <= 0:
            raise ValueError(f"a logarithmic axis cannot reach {min(ends):g}")

    def fraction(self, values: Data) -> Floats:
        """How far along each value lies, on an axis that has both its ends."""
        low, high = (read(end, "an axis's end") for end in (self.low, self.high))
        scale = Scale("log" if self.log else low.kind, low.values[0], high.values[0])
        column = read(values, "a value")
        return scale.fraction(column).reshape(column.shape)

    def _end(self, name: str) -> float:
        end = read(getattr(self, name), "an axis's end")
        if end.kind == "category" or len(end) != 1:
            raise TypeError(
                "an axis ends at a number or a date; give its title as label=, and the order of "
                "categories as ticks="
            )
        if end.kind == "number":  # An unsigned number would wrap round when subtracted.
            object.__setattr__(self, name, float(end.values[0]))
        return float(end.values[0])


def axis_from(given: Axis | str | None) -> Axis:
    """A string is the title."""
    given = from_numpy(given)
    if given is None or isinstance(given, str):
        return Axis(label=given or "")
    if not isinstance(given, Axis):
        raise TypeError(f"expected marks.Axis(low, high) or a title, not {type(given).__name__}")
    return given

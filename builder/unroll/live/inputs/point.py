"""A point that the reader drags about a picture."""

import math
from datetime import date, datetime, timedelta
from typing import Any

from unroll.live.inputs.base import Input, Leaders, number_in, pair_in, whole_number_in
from unroll.live.marks.data import moment, read
from unroll.live.marks.scales.words import DAY
from unroll.live.rounding import meant_among

Step = float | timedelta | None


class Point(Input):
    """`(x, y)` in a picture's own coordinates, where `marks.handle` draws it.

    `x` and `y` are its limits, as numbers or dates. `step` is one for both, or one for each.
    """

    def __init__(
        self,
        *,
        x: tuple[Any, Any],
        y: tuple[Any, Any],
        default: tuple[Any, Any],
        label: str,
        step: Step | tuple[Step, Step] = None,
        reset_by: Leaders = None,
    ) -> None:
        steps = pair_in(step, "two steps") if isinstance(step, list | tuple) else (step, step)
        self._coordinates = [_Coordinate(*each) for each in zip("xy", (x, y), steps, strict=True)]
        super().__init__(default, label, reset_by)

    def accept(self, raw: Any) -> tuple[Any, ...]:
        parts = zip(self._coordinates, pair_in(raw, "[x, y]"), strict=True)
        return tuple(coordinate.accept(part) for coordinate, part in parts)

    def extremes(self) -> list[Any]:
        across, up = (
            [end.isoformat() if isinstance(end, date) else end for end in each.ends]
            for each in self._coordinates
        )
        return list(dict.fromkeys((x, y) for x in across for y in up))

    def for_script(self) -> dict[str, object]:
        return {"label": self.label, "coordinates": [it.for_script() for it in self._coordinates]}


class _Coordinate:
    """Dates are counted in seconds, as a plot's axes count them."""

    def __init__(self, name: str, limits: Any, step: Step) -> None:
        limits = pair_in(limits, f"{name}=(low, high)")
        column = read(limits, name)
        self.low, self.high = column.values.tolist()
        if column.kind == "category" or not -math.inf < self.low <= self.high < math.inf:
            raise ValueError(f"{name} must be two numbers or dates, the lower first, not {limits}")
        is_date = column.kind == "date"
        if step is not None and isinstance(step, timedelta) != is_date:
            needed = "a timedelta" if is_date else "a number"
            raise TypeError(f"the step of {name} must be {needed}; give step=(for x, for y)")
        self.step = step.total_seconds() if isinstance(step, timedelta) else step
        if self.step is not None and not self.step > 0:
            raise ValueError(f"the step of {name} must be above zero")
        if is_date:
            has_times = any(each % DAY for each in (self.low, self.high, self.step or 0))
            self.kind = "time" if has_times or isinstance(limits[0], datetime) else "date"
        else:
            self.kind = "whole" if all(type(each) is int for each in (*limits, step)) else "number"
        self._zone = getattr(limits[0], "tzinfo", None)
        self.ends = [self._value(self.low), self._value(self.high)]

    def accept(self, raw: Any) -> Any:
        if self.kind == "whole":
            return whole_number_in(raw, self.low, self.high)
        if self.kind == "number":
            is_inside = not isinstance(raw, float) or self.low <= raw <= self.high
            raw = raw if is_inside else meant_among(raw, self.ends)
            return float(number_in(raw, self.low, self.high))
        try:
            column = read(raw, "a date")
        except TypeError:
            column = read(None, "a date")  # type: ignore[arg-type]
        if column.kind != "date" or column.shape or not self.low <= column.values[0] <= self.high:
            first, last = self.ends
            raise ValueError(f"expected a date from {first} to {last}, not {raw!r:.40}")
        return self._value(column.values.item())

    def for_script(self) -> dict[str, object]:
        return {"kind": self.kind, "low": self.low, "high": self.high, "step": self.step}

    def _value(self, number: float) -> float | date:
        if self.kind in ("date", "time"):
            when = moment(number)
            return when.date() if self.kind == "date" else when.replace(tzinfo=self._zone)
        return int(number) if self.kind == "whole" else number

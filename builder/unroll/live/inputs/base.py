"""What every kind of input has in common."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from unroll.live.definitions import Definition
from unroll.live.from_numpy import from_numpy

Leaders: TypeAlias = "Input | Sequence[Input] | None"


class Input(Definition):
    """With `reset_by`, it returns to its default whenever that input, or any of those, changes."""

    def __init__(self, default: object, label: str, reset_by: Leaders = None) -> None:
        super().__init__()
        self.label = label
        leaders: Sequence[Any] = reset_by if isinstance(reset_by, list | tuple) else [reset_by]
        self.reset_by: list[Input] = [each for each in leaders if each is not None]
        self.default = self.accept(default)

    def accept(self, raw: Any) -> Any:
        """The value that the author's functions get. Raises ValueError if there is none."""
        raise NotImplementedError

    def extremes(self) -> list[Any]:
        """The far settings of its control, which are tried without being asked for."""
        return []

    def for_script(self) -> dict[str, object]:
        """What its widget's script must know, beside its default."""
        return {}


def number_in(raw: object, low: float, high: float) -> float:
    raw = from_numpy(raw)
    if isinstance(raw, bool) or not isinstance(raw, int | float) or not low <= raw <= high:
        raise ValueError(f"expected a number from {low:.15g} to {high:.15g}, not {raw!r:.40}")
    return raw


def whole_number_in(raw: object, low: float, high: float) -> int:
    number = number_in(raw, low, high)
    if number % 1:
        raise ValueError(f"expected a whole number, not {number}")
    return int(number)


def pair_in(raw: object, form: str) -> list[Any]:
    pair = from_numpy(raw)  # An array of dates stays an array.
    shape = (len(pair),) if isinstance(pair, list | tuple) else getattr(pair, "shape", ())
    if shape != (2,):
        raise ValueError(f"expected {form}, not {pair!r:.40}")
    return list(pair)

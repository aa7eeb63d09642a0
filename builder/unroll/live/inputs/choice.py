"""A row of buttons, of which one is pressed."""

from collections.abc import Iterable, Mapping
from typing import Any

from unroll.live.from_numpy import from_numpy
from unroll.live.inputs.base import Input
from unroll.live.rounding import meant_among

Option = str | int | float


class Choice(Input):
    """One of a few options, or a mapping from options to their labels.

    With no default it is None until the reader chooses, and they can take the choice back.
    """

    widget = "choice"

    def __init__(
        self,
        options: Iterable[Option] | Mapping[Any, str],
        *,
        label: str,
        default: Option | None = None,
        reset_by: Input | None = None,
    ) -> None:
        self.options: dict[Option, str] = (
            from_numpy(dict(options))
            if isinstance(options, Mapping)
            else {option: str(option) for option in map(from_numpy, options)}
        )
        self.optional = default is None
        super().__init__(default, label, reset_by)

    def accept(self, raw: Any) -> Option | None:
        if raw is None and self.optional:
            return None
        meant = meant_among(from_numpy(raw), self.options)
        for option in self.options:
            if option == meant:
                return option
        raise ValueError(f"expected one of {list(self.options)}, not {raw!r:.40}")

    def extremes(self) -> list[Any]:
        return list(self.options)

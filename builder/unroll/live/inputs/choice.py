"""A row of buttons, of which one is pressed."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any

import numpy as np

from unroll.live.definitions import Value
from unroll.live.formatting import reworded
from unroll.live.from_numpy import from_numpy
from unroll.live.inputs.base import Input, Leaders
from unroll.live.marks.data import name_of
from unroll.live.rounding import meant_among

Option = str | int | float
Options = Iterable[Any] | Mapping[Any, str]


def as_option(given: Any) -> Any:
    """A date travels to the page and back as text, such as "2024-03-01"."""
    if isinstance(given, np.datetime64):
        given = given.astype("datetime64[us]").item()
    if name_of(given) is None:
        return None
    if isinstance(given, date):
        return str(given).removesuffix(" 00:00:00")
    return from_numpy(given)


def as_label(given: Any) -> Any:
    """The same, but a date is written in the page's language."""
    option = as_option(given)
    if option is None or not isinstance(given, date | np.datetime64):
        return option
    return reworded((datetime if " " in option else date).fromisoformat(option), option)


class Choice(Input):
    """One of a few options, or a mapping from options to their labels, or a value that is either.

    With no default it is None until the reader chooses, and they can take the choice back.
    """

    widget = "choice"

    def __init__(
        self,
        options: Options | Value,
        *,
        label: str,
        default: Option | None = None,
        reset_by: Leaders = None,
    ) -> None:
        self.options: dict[Option, str] = {}
        self.options_from = options if isinstance(options, Value) else None
        """A value that the build works out, and then gives to `offer`."""
        self.optional = True
        super().__init__(None, label, reset_by)
        self.default, self.optional = default, default is None
        if not isinstance(options, Value):
            self.offer(options)

    def offer(self, options: Options) -> None:
        self.options = self._labelled(options)
        self.default = self.accept(self.default)

    def _labelled(self, options: Options) -> dict[Option, str]:
        if isinstance(options, Mapping):
            return {as_option(option): from_numpy(label) for option, label in options.items()}
        labels = {as_option(each): as_label(each) for each in options}
        return {each: reworded(it, str(it)) for each, it in labels.items() if it is not None}

    def accept(self, raw: Any) -> Option | None:
        if raw is None and self.optional:
            return None
        meant = meant_among(as_option(raw), self.options)
        for option in self.options:
            if option == meant:
                return option
        first = str(list(self.options)[:12])
        more = f" and {len(self.options) - 12:,} more" if len(self.options) > 12 else ""
        raise ValueError(f"expected one of {first}{more}, not {raw!r:.40}")

    def extremes(self) -> list[Any]:
        return list(self.options)

"""From data to a place along one side of a picture."""

import math
from collections.abc import Sequence

import numpy as np

from unroll.live.marks.base import MISSING
from unroll.live.marks.data import Column, Floats, plural
from unroll.live.marks.scales.words import Format, date_words, in_format, number_words, tick_words

FAR = 10_000
"""How many pictures away the infinite is drawn."""


class Scale:
    """`kind` is "number", "log", "date" or "category". `start` is at 0, and `end` at 1."""

    def __init__(
        self, kind: str, start: float, end: float, categories: Sequence[str] = (), name: str = "an"
    ) -> None:
        self.kind, self.start, self.end, self.name = kind, float(start), float(end), name
        self.categories = {category: at + 0.5 for at, category in enumerate(categories)}
        self.title = self.heading = ""
        self.format: Format | None = None
        self.ticks: list[tuple[float, str]] = []
        """Each one's fraction and its label."""

    @property
    def edges(self) -> tuple[float, float]:
        """Its ends, in the terms in which it is straight."""
        if self.kind == "log":
            return math.log10(self.start), math.log10(self.end)
        return self.start, self.end

    @property
    def band(self) -> float:
        """The share that one category takes."""
        return 1 / len(self.categories) if self.categories else 0

    def fraction(self, column: Column, *, to_floor: bool = False) -> Floats:
        """NaN for what has no place. `to_floor` puts what a logarithm lacks far below instead."""
        values = self._values(column)
        if self.kind == "log":
            with np.errstate(all="ignore"):
                values = np.log10(np.where(values <= 0, 0 if to_floor else np.nan, values))
        start, end = self.edges
        if len(values) == 1:  # NumPy is slow at one number, and a diagram has many such.
            return np.array([max(min((values.item() - start) / (end - start), FAR), -FAR)])
        return np.maximum(np.minimum((values - start) / (end - start), FAR), -FAR)

    def words(self, column: Column) -> list[str]:
        if self.kind == "category":
            return [name or MISSING for name in column.names or []]
        if self.format:
            is_date, values = self.kind == "date", column.values.tolist()
            return [in_format(value, self.format, is_date=is_date) for value in values]
        return (date_words if self.kind == "date" else number_words)(column.values)

    def end_words(self) -> list[str]:
        ends = [self.start, self.end]
        if self.format or self.kind == "date":
            return self.words(Column("number", np.array(ends)))
        return list(tick_words(*ends))

    def reversed(self) -> "Scale":
        turned = Scale(self.kind, self.end, self.start, name=self.name)
        turned.title, turned.heading, turned.format = self.title, self.heading, self.format
        turned.ticks = [(abs(1 - at), words) for at, words in self.ticks]
        return turned

    def _values(self, column: Column) -> Floats:
        if self.kind == "category" and column.names is not None:
            return np.array([self.categories.get(name or "", math.nan) for name in column.names])
        kind = "number" if self.kind == "log" else self.kind
        if column.kind != kind and not np.isnan(column.values).all():
            raise TypeError(
                column.doubt
                or f"{self.name} axis of {plural(kind)} cannot show {plural(column.kind)}; use one "
                "kind throughout, in a plot that infers its axes"
            )
        return column.values

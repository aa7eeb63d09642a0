"""Amounts that share a place, piled one on another."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from unroll.live.marks.data import Column


def places_of(column: Column) -> list[object]:
    return list(column.names or []) if column.kind == "category" else column.values.tolist()


def stacked(
    places: Sequence[object], amount: Column, order: NDArray[np.intp], *, gaps: bool = False
) -> tuple[Column, Column]:
    """Where each starts and ends, piled in this order. Negative amounts hang below zero.

    With `gaps`, what lies on a missing amount is missing too, or it would seem to fall.
    """
    amounts = amount.values.tolist()
    totals: dict[tuple[object, bool], float] = {}
    starts = [math.nan] * len(amounts)
    for row in order.tolist():
        if gaps or not math.isnan(amounts[row]):
            pile = places[row], amounts[row] < 0
            starts[row] = totals.get(pile, 0)
            totals[pile] = starts[row] + amounts[row]
    return Column("number", np.array(starts, float)), Column("number", starts + amount.values)

"""The ticks of an axis of numbers or dates. No format may give one a false label."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from unroll.live.marks.base import Mark
from unroll.live.marks.data import Column, read, wording_of
from unroll.live.marks.scales import round_numbers
from unroll.live.marks.scales.axis import Axis
from unroll.live.marks.scales.date_ticks import date_ticks
from unroll.live.marks.scales.scale import Scale
from unroll.live.marks.scales.words import DAY, Format, date_words, in_format, tick_words

_SLACK = 1e-6


class MarkedLabel(str):
    """The words of a label that is a mark, for measuring."""

    mark: Mark


def label_of(given: object) -> str:
    if not isinstance(given, Mark):
        return wording_of(given) or ""
    label = MarkedLabel(re.sub("<[^>]*>", "", given.html))
    label.mark = given
    return label


def ticks_for(
    axis: Axis, scale: Scale, step: float | None, is_whole: bool
) -> list[tuple[float, str]]:
    """Each one's fraction and label. `step` is the gap that the limits were rounded to."""
    low, high = sorted((scale.start, scale.end))
    if axis.ticks is not None:
        ticks = _given(axis, scale)
    elif scale.kind == "date":
        ticks = _of_dates(low, high, axis.format, DAY if is_whole else 0)
    elif scale.kind == "log":
        places = round_numbers.log_ticks(low, high)
        ticks = _plain(places)
        if axis.format:
            ticks = {at: _true_label(at, axis.format, at / 100) for at in places}
    else:
        ticks = _of_numbers(low, high, axis.format, step or 0)
    places_as = Column("date" if scale.kind == "date" else "number", np.array([*ticks]))
    placed = zip(scale.fraction(places_as).tolist(), ticks.values(), strict=True)
    return sorted(tick for tick in placed if -_SLACK <= tick[0] <= 1 + _SLACK)


def _given(axis: Axis, scale: Scale) -> dict[float, str]:
    column = read(list(axis.ticks or []), "ticks")
    scale.fraction(column)  # Raises if they are of another kind.
    ticks, is_date = column.values.tolist(), scale.kind == "date"
    if isinstance(axis.ticks, Mapping):
        words: Sequence[str] = list(map(label_of, axis.ticks.values()))
    elif axis.format:
        words = [in_format(tick, axis.format, is_date=is_date) for tick in ticks]
    else:
        words = date_words(column.values) if is_date else tick_words(*ticks)
    return dict(zip(ticks, words, strict=True))


def _of_dates(low: float, high: float, format: Format | None, least: float) -> dict[float, str]:
    ticks = date_ticks(low, high, least)
    if not format:
        return ticks
    ticks = {at: in_format(at, format, is_date=True) for at in ticks}
    if not _repeats(ticks):
        return ticks
    first, second, *_ = ticks
    return _of_dates(low, high, format, 1.15 * (second - first))


def _of_numbers(low: float, high: float, format: Format | None, least: float) -> dict[float, str]:
    """A format with too few decimals gets fewer ticks or, failing that, more decimals."""
    steps = round_numbers.round_steps(high - low, 6 if not least else 10)
    step = next(each for each in steps if each >= least)
    finest = round_numbers.multiples(low, high, step)
    if not format:
        return _plain(finest)
    places = finest
    while len(places) > 1:
        ticks = {at: in_format(at, format) for at in places}
        if not _repeats(ticks) and all(
            _true_label(at, format, step / 100) == ticks[at] for at in places
        ):
            return ticks
        places = round_numbers.multiples(low, high, next(steps))
    ticks = {at: _true_label(at, format, step / 100) for at in finest}
    return _plain(finest) if _repeats(ticks) else ticks


def _plain(places: list[float]) -> dict[float, str]:
    return dict(zip(places, tick_words(*places), strict=True))


def _repeats(ticks: Mapping[float, str]) -> bool:
    return any(first and first == second for first, second in pairwise(ticks.values()))


def _true_label(tick: float, format: Format, tolerance: float) -> str:
    """With more decimals than the format has, if it would write 0.5 as "0"."""
    if not isinstance(format, str) or not (
        parts := re.fullmatch(r"(.*?)(?:\.(\d+)([f%])|d)", format)
    ):
        return in_format(tick, format)
    times, fewest = 100 if parts[3] == "%" else 1, int(parts[2] or 0)
    fitting = (
        n for n in range(fewest, 20) if abs(round(tick * times, n) / times - tick) <= tolerance
    )
    return in_format(tick, f"{parts[1]}.{next(fitting, fewest)}{parts[3] or 'f'}")

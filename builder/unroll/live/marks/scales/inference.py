"""Choose a scale for all the data on one axis, keeping to whatever the author has fixed."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from unroll.live.marks.data import Column, Floats, plural, read, read_as_given, texts
from unroll.live.marks.scales import round_numbers
from unroll.live.marks.scales.axis import Axis
from unroll.live.marks.scales.date_ticks import date_ticks
from unroll.live.marks.scales.scale import Scale
from unroll.live.marks.scales.words import DAY, Format, date_words, in_format, tick_words

MOST_CATEGORIES = 500
_SLACK = 1e-6


def inferred(
    axis: Axis,
    columns: Sequence[Column],
    name: str,
    *,
    margin: float = 0,
    may_be_log: bool = False,
    is_tight: bool = False,
) -> Scale:
    """`margin` is room beyond the data, as a share of its spread. Tight ends are not rounded."""
    ends = [None if end is None else read(end, name) for end in (axis.low, axis.high)]
    if axis.low is not None and axis.high is not None:
        columns = []  # Whatever does not suit the axis is found when it is drawn.
    known = [each for each in (*ends, *columns) if each and not np.isnan(each.values).all()]
    ticks = None if axis.ticks is None else read_as_given(list(axis.ticks), "ticks")
    are_names = ticks and ticks.kind == "category" and all(each.names for each in known)
    if are_names or any(column.kind == "category" for column in known):
        scale = _of_categories(axis, known, name)
    else:
        scale = _continuous(axis, known, ends, name, margin, may_be_log, is_tight)
    scale.title, scale.format = axis.label, axis.format
    return scale


def _of_categories(axis: Axis, columns: Sequence[Column], name: str) -> Scale:
    if other := next((column for column in columns if column.names is None), None):
        raise TypeError(f"the {name} axis cannot show both text and {plural(other.kind)}")
    if axis.log:
        raise ValueError(f"the {name} axis has categories, so it cannot be logarithmic")
    listed = texts(list(axis.ticks or []), "ticks").names or []
    given = (each for column in columns for each in column.names or [])
    names = list(filter(None, dict.fromkeys([*listed, *given])))
    if len(names) > MOST_CATEGORIES:
        raise ValueError(
            f"the {name} axis has {len(names):,} categories, such as {names[0]!r:.30}, and the "
            f"most is {MOST_CATEGORIES}; if they are numbers or dates, convert them"
        )
    scale = Scale("category", 0, len(names) or 1, names, f"the {name}")
    labels = axis.ticks if isinstance(axis.ticks, Mapping) else {}
    write = axis.format if callable(axis.format) else str
    if axis.ticks is None or listed:
        places = scale.categories.items()
        scale.ticks = [(at * scale.band, str(labels.get(n, write(n)))) for n, at in places]
    return scale


def _continuous(
    axis: Axis,
    columns: Sequence[Column],
    ends: Sequence[Column | None],
    name: str,
    margin: float,
    may_be_log: bool,
    is_tight: bool,
) -> Scale:
    kinds = {column.kind for column in columns}
    if len(kinds) > 1:
        raise TypeError(f"the {name} axis cannot show both dates and numbers")
    if "date" in kinds and axis.log:
        raise ValueError(f"the {name} axis has dates, so it cannot be logarithmic")
    values = np.concatenate([np.empty(0), *(column.values for column in columns)])
    values = values[np.isfinite(values)]
    kind = "date" if "date" in kinds else "number"
    if axis.log or (axis.log is None and may_be_log and kind == "number" and _spans_powers(values)):
        if len(values) and values.max() <= 0:
            raise ValueError(f"the {name} axis is logarithmic, but no value is above zero")
        kind, values = "log", values[values > 0]
    first, last = (None if end is None else float(end.values[0]) for end in ends)
    unit = DAY if kind == "date" else 1
    step = None
    if first is None or last is None:
        # Bars at whole numbers reach half way to the next.
        is_whole = len(values) > 1 and not (values % (unit / 2 if is_tight else unit)).any()
        low, high = _reach(values, kind, first, last, margin)
        if kind == "log" and not is_tight:
            low, high = round_numbers.log_rounded_out(low, high)
        elif kind == "number":
            step = max(next(round_numbers.round_steps(high - low)), is_whole and high - low > 1)
            if margin:  # Rounding the margin out as well would waste a whole step.
                inner = round_numbers.rounded_out(*_reach(values, kind, first, last, 0), step)
                low, high = min(low, inner[0]), max(high, inner[1])
            elif not is_tight:
                low, high = round_numbers.rounded_out(low, high, step)
        first, last = low if first is None else first, high if last is None else last
    else:
        is_whole = kind == "date" and abs(last - first) > 2 * DAY
    scale = Scale(kind, first, last, name=f"the {name}")
    ticks = (
        _given_ticks(axis, scale) if axis.ticks is not None else _ticks(axis, scale, step, is_whole)
    )
    fractions = scale.fraction(Column(columns[0].kind if columns else "number", np.array([*ticks])))
    placed = zip(fractions.tolist(), ticks.values(), strict=True)
    scale.ticks = sorted(tick for tick in placed if -_SLACK <= tick[0] <= 1 + _SLACK)
    return scale


def _spans_powers(values: Floats) -> bool:
    """Whether a straight axis would heap most of them at one end."""
    if len(values) < 4 or values.min() <= 0:
        return False
    middle, largest = np.sort(values)[len(values) // 2], values.max()
    return bool(largest >= 1000 * values.min() and middle < largest / 20)


def _reach(
    values: Floats, kind: str, first: float | None, last: float | None, margin: float
) -> tuple[float, float]:
    if not len(values):
        return (1, 10) if kind == "log" else (0, 1)
    low = float(values.min()) if first is None else first
    high = float(values.max()) if last is None else last
    if kind == "log":
        room = 2 if high <= low * (1 + 1e-12) else (high / low) ** (margin / 2)
        return low / room if first is None else low, high * room if last is None else high
    room = (high - low) * margin
    if high - low <= max(1e-13 * abs(high), 1e-300):
        room = DAY if kind == "date" else 1 if abs(high) <= 10 and high % 1 == 0 else abs(high) / 10
    return low - room if first is None else low, high + room if last is None else high


def _given_ticks(axis: Axis, scale: Scale) -> dict[float, str]:
    column = read(list(axis.ticks or []), "ticks")
    scale.fraction(column)  # Raises if they are of another kind.
    ticks, is_date = column.values.tolist(), scale.kind == "date"
    if isinstance(axis.ticks, Mapping):
        words: Sequence[str] = list(map(str, axis.ticks.values()))
    elif axis.format:
        words = [in_format(tick, axis.format, is_date=is_date) for tick in ticks]
    else:
        words = date_words(column.values) if is_date else tick_words(*ticks)
    return dict(zip(ticks, words, strict=True))


def _ticks(axis: Axis, scale: Scale, step: float | None, is_whole: bool) -> dict[float, str]:
    low, high = sorted((scale.start, scale.end))
    if scale.kind == "date":
        dated = date_ticks(low, high, whole_days=is_whole)
        if not axis.format:
            return dated
        return {tick: in_format(tick, axis.format, is_date=True) for tick in dated}

    def labelled(ticks: list[float]) -> dict[float, str]:
        words = [in_format(n, axis.format) for n in ticks] if axis.format else tick_words(*ticks)
        return dict(zip(ticks, words, strict=True))

    if scale.kind == "log":
        return labelled(round_numbers.log_ticks(low, high))
    steps = (each for each in round_numbers.round_steps(high - low) if each >= (step or 0))
    found = labelled(round_numbers.multiples(low, high, step or next(steps)))
    while len(found) > 2 and _is_too_coarse(axis.format, [*found]):
        found = labelled(round_numbers.multiples(low, high, next(steps)))
    return found


def _is_too_coarse(format: Format | None, ticks: list[float]) -> bool:
    """Whether it has too few decimals, and would write the tick at 0.5 as "0"."""
    if not isinstance(format, str):
        return False
    written = [
        re.sub(r"[^\d.e+−]", "", in_format(tick, format)).replace("−", "-") for tick in ticks
    ]
    gap = (ticks[1] - ticks[0]) * (100 if format.endswith("%") else 1)
    try:
        return not np.allclose(np.diff(list(map(float, written))), gap, rtol=0.01, atol=0)
    except ValueError:  # Not a decimal format.
        return False

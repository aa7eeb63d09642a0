"""Round limits and ticks, for linear and logarithmic axes."""

import math
from collections.abc import Iterator

_MOST_GAPS = 6
# Rounding differs a little from one machine to the next, and must not move a limit.
_SLACK = 1e-4


def round_steps(span: float, most: float = _MOST_GAPS) -> Iterator[float]:
    """1, 2 and 5 times the powers of ten, from the first that divides `span` into few enough."""
    for power in range(math.floor(math.log10(span / most)), 309):
        for times in (1, 2, 5):
            if span / (step := float(f"{times}e{power}")) <= most * (1 + _SLACK):
                yield step


def multiples(low: float, high: float, step: float) -> list[float]:
    counts = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
    return [_times(count, step) for count in counts]


def rounded_out(low: float, high: float, step: float) -> tuple[float, float]:
    first, last = math.floor(low / step + _SLACK), math.ceil(high / step - _SLACK)
    return _times(first, step), _times(last, step)


def log_ticks(low: float, high: float) -> list[float]:
    """The sparsest kind that gives three."""
    for leading in ((1,), (1, 2, 5)):
        ticks = [
            n for n in _around(low, high, leading) if low * (1 - 1e-9) <= n <= high * (1 + 1e-9)
        ]
        if len(ticks) >= 3:
            return ticks[:: len(ticks) // (_MOST_GAPS + 2) + 1]
    return multiples(low, high, next(round_steps(high - low)))


def log_rounded_out(low: float, high: float) -> tuple[float, float]:
    if high < 3 * low:
        return rounded_out(low, high, next(round_steps(high - low)))
    choices = _around(low, high, (1,) if high > 1e5 * low else (1, 2, 5))
    below = max(each for each in choices if each <= low * (1 + _SLACK))
    return below, min(each for each in choices if each >= high * (1 - _SLACK))


def _around(low: float, high: float, leading: tuple[int, ...]) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    return [float(f"{times}e{power}") for power in powers for times in leading]


def _times(count: int, step: float) -> float:
    """By way of its digits, since 3 × 0.1 is not 0.3."""
    return float(f"{count * step:.15g}")

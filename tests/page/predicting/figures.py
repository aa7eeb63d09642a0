from collections.abc import Callable, Iterator

import numpy as np

from unroll import Choice, Mark, Slider, figure, job, marks, timing, value

DIGITS = 10

factor = Slider(2, 9, default=3, label="Factor")
hunch = Choice(np.arange(DIGITS), label="Last digit")
fate = Choice(
    {
        "odd": "It always ends in an odd digit",
        "even": "It always ends in an even digit",
        "small": "It stays below one hundred thousand",
    },
    label="What the power does",
    reset_by=factor,
)
mood = Choice(["Yes", "No"], label="Surprised")


@value
def power(factor: int) -> int:
    return factor**7


@value
def truths(power: int) -> set[str]:
    return {"odd" if power % 2 else "even", *(["small"] if power < 100_000 else [])}


@job(steps=1)
def automatic() -> Iterator[int]:
    yield from (0, 1)


@job(steps=1, start="Run")
def started() -> Iterator[int]:
    yield from (0, 1)


@timing
def seconds() -> Callable[[], object]:
    return lambda: None


@figure(alt="The last digits of the powers.", controls=[factor])
def endings(factor: int) -> Mark:
    return marks.columns([factor**n % 10 for n in range(1, 8)], span=(0, 9), aspect=1.6)

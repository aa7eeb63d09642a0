"""What an author declares: values, figures, jobs, timings and files."""

import inspect
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, NamedTuple

from unroll.live.from_numpy import accepting_numpy


class Origin(NamedTuple):
    path: str
    line: int


class Definition:
    """Anything that has a name in the site. It takes the name of the variable that holds it."""

    name: str = ""
    home: str = ""
    """The site's file in which it has that name."""
    needs: tuple[str, ...] = ()
    live: tuple[str, ...] = ()
    """What a job also needs, but reads as it goes, so that a change does not restart it."""
    widget: str | None = None
    """The name of the template that draws its control, if it has one."""

    def __init_subclass__(cls) -> None:
        # Every kind takes NumPy's scalars and arrays, and none has to think of them.
        if "__init__" in vars(cls) and cls.__module__.startswith("unroll."):
            cls.__init__ = accepting_numpy(cls.__init__)  # type: ignore[method-assign]

    def __init__(self) -> None:
        frame = sys._getframe()
        while frame.f_back and frame.f_globals["__name__"].startswith("unroll."):
            frame = frame.f_back
        self.origin = Origin(frame.f_code.co_filename, frame.f_lineno)

    @property
    def all_needs(self) -> tuple[str, ...]:
        return self.needs + self.live


@dataclass(frozen=True)
class Step:
    """Where the reader is. Every site has this input, under the name `step`."""

    name: str | None
    passed: tuple[str, ...]
    """The steps from the first up to and including this one, however the reader got here."""
    beat: int = 0
    """Which of the step's beats the reader is at, from 1. It is 0 before the first."""


class File(Definition):
    """The bytes of a file in the site's folder. The page fetches it when it is first needed."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__()
        self.path = os.fspath(path)

    def read(self, data: bytes) -> object:
        """What the functions that name it get."""
        return data


class Value(Definition):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self.function = function
        self.needs = tuple(inspect.signature(function).parameters)


class Timing(Value):
    WINDOWS = 4
    WINDOW_SECONDS = 0.008  # Browsers round their clocks to as much as a millisecond.

    def measure(self, **arguments: object) -> float:
        """The best of a few tries, since anything else that the device does only adds time."""
        work = self.function(**arguments)
        return min(self._mean_seconds(work) for _ in range(self.WINDOWS))

    def _mean_seconds(self, work: Callable[[], object]) -> float:
        runs, started = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - started) < self.WINDOW_SECONDS or not runs:
            work()
            runs += 1
        return elapsed / runs


class Job(Value):
    widget = "job"

    def __init__(
        self, function: Callable[..., Any], steps: int, start: str | None, live: Sequence[str]
    ) -> None:
        super().__init__(function)
        if not inspect.isgeneratorfunction(function):
            raise TypeError("a job must be a generator: yield its state as it works")
        if steps < 1:
            raise ValueError("a job needs at least one step")
        if strangers := set(live) - set(self.needs):
            raise ValueError(f"live names '{min(strangers)}', which is not a parameter")
        self.steps = steps
        self.start = start
        self.live = tuple(live)
        self.needs = tuple(name for name in self.needs if name not in live)


class Tour(Value):
    """Which of these steps the reader is at, from 0. Its widget plays through them by scrolling."""

    widget = "tour"

    def __init__(self, steps: Sequence[str], *, label: str, seconds: float = 3) -> None:
        def position(step: Step) -> int:
            return max(sum(name in step.passed for name in steps) - 1, 0)

        super().__init__(position)
        self.steps, self.label, self.seconds = list(steps), label, seconds


class Figure(Value):
    def __init__(
        self, function: Callable[..., object], alt: str, controls: Sequence[Definition], baked: bool
    ) -> None:
        super().__init__(wraps(function)(partial(drawn_by, function)))
        self.baked = baked
        self.alt = alt
        self.controls = tuple(controls)


def drawn_by(function: Callable[..., object], /, **arguments: object) -> object:
    """What a figure's function returns, with a matplotlib figure made into a mark."""
    if "matplotlib" not in sys.modules:
        drawn = function(**arguments)
        if "matplotlib" not in sys.modules:
            return drawn
        # The function has only now imported it. It draws again, this time in the page's style.
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
    from unroll.live.pyplot import drawn_with_matplotlib

    return drawn_with_matplotlib(partial(function, **arguments))


def value(function: Callable[..., object]) -> Value:
    """A lazy, cached result. Its parameters name the inputs and values that it depends on."""
    return Value(function)


def figure(
    *, alt: str, controls: Sequence[Definition] = (), baked: bool = False
) -> Callable[[Callable[..., object]], Figure]:
    """A value that is a mark, SVG or a matplotlib figure.

    `alt` may hold `{{ }}`, and `controls` are shown below it. With `baked`, it runs only in the
    build, once for every setting of its inputs.
    """
    return lambda function: Figure(function, alt, controls, baked)


def job(
    *, steps: int, start: str | None = None, live: Sequence[str] = ()
) -> Callable[[Callable[..., Iterator[object]]], Job]:
    """Long work, as a generator. Its value is what it last yielded.

    It yields its starting state, then once after each of `steps` steps. With `start`, the label of
    a button, it waits for the reader; without, it runs to its end when it is needed. A change in a
    parameter restarts it, except for those named in `live`, which arrive as functions to call.
    """
    return lambda function: Job(function, steps, start, live)


def timing(function: Callable[..., Callable[[], object]]) -> Timing:
    """The seconds that the returned function takes on the reader's device; None in the build."""
    return Timing(function)

"""Tell the author what a slow step of the build is doing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache

from unroll.errors import Place

follower: ContextVar[Callable[[Place], AbstractContextManager[object]]] = ContextVar(
    "follower", default=nullcontext
)
"""Hears of each `working_at`. With it, `serve` can name the line of a build that hangs or dies."""


def working_at(place: Place) -> AbstractContextManager[object]:
    """For work on a line that no frame of this process names: prose, or baked code."""
    return follower.get()(place)


@cache
def advise(advice: str) -> None:
    """Say it once, however often `serve` builds. No line is wrapped, since it may be a command."""
    print(advice, file=sys.stderr)


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """Show a spinner in a terminal, and a plain line in a log."""
    from rich.console import Console  # Slow to import, and a warm build has nothing to tell.

    console = Console(stderr=True, markup=False, highlight=False)
    started = time.perf_counter()
    if not console.is_terminal:
        console.print(f"{doing}...")
    with console.status(doing):
        yield
    if console.is_terminal:
        console.print(f"{doing}: {time.perf_counter() - started:.1f} s")

"""From a move of the pen to the answer on the screen, at every beat, on the ledger's pad."""

import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from benchmarks.bench import Bench, Row, script, spread
from benchmarks.drawings import wander
from tools.reader import Reader
from unroll.commands.server import served

_MOVES = 40
_FRAME_SECONDS = 1 / 60
_AT_REST = "!document.getAnimations().length"


class Lag(NamedTuple):
    """Milliseconds from one move of the pen."""

    inked: float
    """Until its ink is on the screen. That needs no Python, so no answer can come sooner."""
    patched: float
    """Until the page holds every number and figure in view, which are still to be painted."""
    due: float
    """Until the frame that paints them was due."""
    painted: float
    """Until those are on the screen."""

    @property
    def working(self) -> float:
        """As if the screen took a frame whenever one was ready."""
        return self.painted - max(self.due - self.patched, 0)


def lags_by_step(reader: Reader, stops: Sequence[str]) -> dict[str, list[Lag]]:
    """A new drawing is made at each of these steps and beats. A step's lags include its beats'."""
    page, lags = reader.page, dict[str, list[Lag]]()
    page.evaluate(f"() => {{ {script('response.js')} }}")
    page.locator(".drawer > button").click()
    box = page.locator(".drawer .pad-surface").bounding_box()
    assert box
    for stop in stops:
        reader.go_to(stop)
        reader.set("drawing", [])
        first, *others = (
            (box["x"] + x * box["width"], box["y"] + y * box["height"])
            for x, y in wander(_MOVES + 1)
        )
        page.mouse.move(*first)
        page.mouse.down()
        reader.settle()
        page.wait_for_function(_AT_REST)
        for point in others:
            time.sleep(random.uniform(0, _FRAME_SECONDS))  # A hand is not in step with the screen.
            page.mouse.move(*point)
            lags.setdefault(stop.partition("/")[0], []).append(Lag(*page.evaluate("bench.lags")))
        page.mouse.up()
    return lags


def _slowest(lags: dict[str, list[Lag]], until: str) -> str:
    slow = {
        step: quantiles([getattr(lag, until) for lag in found], n=20)[-1]
        for step, found in lags.items()
    }
    worst = sorted(slow, key=slow.__getitem__, reverse=True)[:3]
    named = ", ".join(f"{slow[step]:.0f} ms at `{step}`" for step in worst)
    return f"**{median(slow.values()):.0f} ms** at the middle step; at worst {named}"


def _rows(lags: dict[str, list[Lag]], what: str, target: str) -> Iterator[Row]:
    ink = f"the ink alone: {_slowest(lags, 'inked').partition(';')[0]}"
    yield Row(f"{what}, 95th percentile", _slowest(lags, "painted"), ink, target)
    yield Row("The same, less the wait for the next frame", _slowest(lags, "working"))
    yield Row("The same, before painting", _slowest(lags, "patched"))
    typical = [median(lag.painted for lag in found) for found in lags.values()]
    yield Row("Each step's median, painted", spread(typical, " ms"))


def measure(bench: Bench) -> Iterator[Row]:
    with served(bench.story) as address:
        reader = Reader(bench.browser).open(address)
        lags = lags_by_step(reader, bench.chosen(reader.stops()))
        yield from _rows(lags, "Pen to painted screen", "16 ms; 33 ms")
        longest = reader.page.evaluate("bench.longest")
        found = f"**{longest:.0f} ms**" if longest else "**none** over 50 ms"
        yield Row("Longest main-thread task meanwhile", found, "", "50 ms")
        reader.page.close()


def measure_with_slow_cpu(bench: Bench) -> Iterator[Row]:
    with served(bench.story) as address:
        reader = Reader(bench.browser).open(address)
        with _slowed(_renderer_of(bench)):
            lags = lags_by_step(reader, bench.chosen(reader.stops()))
        yield from _rows(lags, "Pen to painted screen, slowed 4×", "40 ms; 100 ms")
        reader.page.close()


def _renderer_of(bench: Bench) -> psutil.Process:
    """The process of the one open tab, which holds its worker too."""
    found = bench.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    tabs = [process for process in found if process["type"] == "renderer"]
    return psutil.Process(max(tabs, key=lambda process: process["cpuTime"])["id"])


@contextmanager
def _slowed(tab: psutil.Process) -> Iterator[None]:
    """Pauses the tab for 3 ms in every 4, since the browser's own throttle spares workers."""
    done = threading.Event()

    def stutter() -> None:
        while not done.is_set():
            tab.suspend()
            time.sleep(0.003)
            tab.resume()
            time.sleep(0.001)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()

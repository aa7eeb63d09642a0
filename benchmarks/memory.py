"""The tab's memory after the whole story and a training run, and after long use."""

import time
from collections.abc import Iterator

from benchmarks.bench import Bench, Row
from benchmarks.drawings import wander
from benchmarks.response import renderer_of
from benchmarks.stock import stock_files
from tools.pages import on_pages
from tools.reader import Reader
from unroll.server import served

_TRIPS = """async (trips) => {
    for (let trip = 0; trip < trips; trip += 1) {
        for (const step of document.querySelectorAll("[data-step]")) {
            step.scrollIntoView();
            await new Promise(requestAnimationFrame);
        }
    }
}"""


def _megabytes(bench: Bench, reader: Reader) -> float:
    """What the tab's process shares with no other, once garbage is collected."""
    reader.page.request_gc()
    time.sleep(3)
    return float(renderer_of(bench).memory_full_info().uss / 1e6)


def _strokes_and_trips(reader: Reader, strokes: int, trips: int) -> None:
    for _ in range(strokes):
        reader.set("drawing", [wander(60)])
    reader.page.evaluate(_TRIPS, trips)


def measure(bench: Bench) -> Iterator[Row]:
    with on_pages(stock_files()) as stock:
        reader = Reader(bench.browser).open(stock.address)
        baseline = f"stock {_megabytes(bench, reader):.0f} MB"
        reader.page.close()
    with served(bench.story) as address:
        reader = Reader(bench.browser).open(address)
        reader.set("drawing", [wander(100)])
        for step in reader.steps():
            reader.go_to(step)
        reader.figure("bill").get_by_role("button", name="Train").click()
        reader.page.get_by_role("button", name="Again", exact=True).wait_for()
        used = _megabytes(bench, reader)
        yield Row(
            "Tab memory after the story and a training run",
            f"**{used:.0f} MB**",
            baseline,
            "250 MB",
        )
        _strokes_and_trips(reader, 200, 10)
        before = _megabytes(bench, reader)
        _strokes_and_trips(reader, 1000, 100)
        after = f"**{_megabytes(bench, reader):.0f} MB**"
        yield Row(
            "After 1,000 more strokes and 100 more trips", after, f"before {before:.0f} MB", "flat"
        )
        reader.page.close()

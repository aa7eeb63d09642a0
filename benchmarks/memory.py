"""The tab's memory after the whole story and a training run, and after long use."""

import time
from collections.abc import Iterator

from benchmarks.bare_tab import BareTab, bare_tab
from benchmarks.bench import Bench, Row, spread
from benchmarks.drawings import wander
from benchmarks.stock import stock_files
from tools.pages import on_pages
from unroll.commands.server import served

_DRAW = "(stroke) => unroll.set('drawing', [stroke])"
READ_AND_TRAIN = """async () => {
    async function until(holds) {
        do await new Promise(requestAnimationFrame);
        while (!holds());
    }
    const button = (words) => [...document.querySelectorAll("[data-shown] button")]
        .find(({ textContent }) => textContent.trim() === words);
    const steps = document.querySelectorAll("[data-step]");
    for (const step of [...steps, document.querySelector("#bill")]) {
        step.scrollIntoView();
        await until(() => step.matches("[data-active]") && !document.querySelector("[data-busy]"));
    }
    button("Train").click();
    await until(() => button("Again"));
}"""
_TRIPS = """async (trips) => {
    for (let trip = 0; trip < trips; trip += 1) {
        for (const step of document.querySelectorAll("[data-step]")) {
            step.scrollIntoView();
            await new Promise(requestAnimationFrame);
        }
    }
}"""


def _collected(tab: BareTab) -> float:
    tab.send("HeapProfiler.collectGarbage")
    time.sleep(3)
    return tab.megabytes()


def _after_use(tab: BareTab, strokes: int, trips: int) -> float:
    for _ in range(strokes):
        tab.call(_DRAW, wander(60))
    tab.call(_TRIPS, trips)
    return _collected(tab)


def measure(bench: Bench) -> Iterator[Row]:
    with on_pages(stock_files()) as stock, bare_tab(bench.chromium, stock.address) as tab:
        baseline = f"stock {_collected(tab):.0f} MB"
    at_once, collected = [], []
    with served(bench.story) as address:
        for _ in range(3):
            with bare_tab(bench.chromium, address) as tab:
                tab.call(_DRAW, wander(100))
                tab.call(READ_AND_TRAIN)
                at_once.append(tab.megabytes())
                collected.append(_collected(tab))
        with bare_tab(bench.chromium, address) as tab:
            before, after = _after_use(tab, 200, 10), _after_use(tab, 1000, 100)
    what = "Tab memory after the story and a training run"
    yield Row(what, f"**{spread(collected, ' MB**')}", baseline, "250 MB")
    yield Row("The same, before garbage is collected", spread(at_once, " MB"))
    what = "After 1,000 more strokes and 100 more trips"
    yield Row(what, f"**{after:.0f} MB**", f"before {before:.0f} MB", "flat")

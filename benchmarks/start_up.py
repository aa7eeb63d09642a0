"""From navigation to a page that works, from an empty cache, in turn with the stock runtime."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.bench import Bench, Row, ratios, spread
from benchmarks.memory import READ_AND_TRAIN
from benchmarks.stock import stock_files
from tools import drivers
from tools.pages import Line, Pages, files_of, on_pages

_WATCH = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => { shift += value }))
    .observe({ type: "layout-shift", buffered: true });
(function look() {
    // The frame after the one that lays a figure out is the first that follows its painting.
    if (!document.querySelector(".drawn > *")) return requestAnimationFrame(look);
    requestAnimationFrame(() => { window.figureAt = performance.now() });
})();"""
_UNTIL_READY = """new Promise((done) => {
    function look() {
        const state = document.documentElement?.dataset.engine ?? "loading";
        if (state === "loading") return;
        done([state, performance.now(), Date.now(), window.figureAt ?? 0, window.shift ?? 0]);
    }
    const watched = { subtree: true, attributeFilter: ["data-engine"] };
    new MutationObserver(look).observe(document, watched);
    look();
})"""


class Start(NamedTuple):
    ready: float
    megabytes: float
    first_figure: float
    shift: float


@contextmanager
def hosted(files: Mapping[str, bytes], line: Line | None = None) -> Iterator[Pages]:
    with on_pages(files, line) as pages:
        for name in files:
            pages.body_of(name)  # Compressed now, and not while the clock runs.
        yield pages


def time_start(bench: Bench, address: str, network: Pages | None = None) -> Start:
    with bench.browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        if network and network.line and "worker.js" not in network.files:
            page.add_init_script(_WATCH)
        time.sleep(0.5)  # For the last page's processes to end.
        began = time.time()
        page.goto(address, wait_until="commit")
        state, ready, clock, figure, shift = page.evaluate(_UNTIL_READY)
    assert state == "ready"
    sent = [size for at, size in (network.sent if network else []) if began <= at <= clock / 1000]
    return Start(ready / 1000, sum(sent) / 1e6, figure / 1000, shift)


def measure(bench: Bench) -> Iterator[Row]:
    file = (bench.story / "offline.html").as_uri()
    with hosted(stock_files()) as bare, hosted(files_of(bench.story)) as story:
        rounds = [
            (
                time_start(bench, bare.address, bare),
                time_start(bench, story.address, story),
                time_start(bench, file),
            )
            for _ in range(bench.runs)
        ]
    stock, ours, offline = ([start.ready for start in each] for each in zip(*rounds, strict=True))
    baseline = f"stock {spread(stock, ' s')}"
    sooner = f"{spread(ours, ' s')}, {ratios(stock, ours)} sooner"
    yield Row("Navigation to ready, on loopback", sooner, baseline, "3×")
    theirs, own, _ = (start.megabytes for start in rounds[-1])
    yield Row(
        "Bytes until then", f"{own:.2f} MB, **{own / theirs:.0%}**", f"stock {theirs:.2f} MB", "40%"
    )
    sooner = f"{spread(offline, ' s')}, {ratios(stock, offline)} sooner"
    yield Row("Offline file, open to ready", sooner, baseline, "1.5×")
    size = (bench.story / "offline.html").stat().st_size
    yield Row("Its size", f"**{size / 1e6:.1f} MB**", "", "12 MB")
    whole = f"**{_megabytes_to_the_end(bench):.2f} MB**"
    yield Row("Bytes for reading the whole story and training", whole, "", "7 MB")


def _megabytes_to_the_end(bench: Bench) -> float:
    with hosted(files_of(bench.story)) as story, bench.browser.new_context() as context:
        page = context.new_page()
        page.goto(story.address)
        page.evaluate(_UNTIL_READY)
        page.evaluate(READ_AND_TRAIN)
        requests = 0
        while requests < len(story.sent):  # Until the page has stopped fetching ahead.
            requests = len(story.sent)
            time.sleep(5)
    return sum(size for _, size in story.sent) / 1e6


def measure_on_slow_network(bench: Bench) -> Iterator[Row]:
    line = Line(bits_a_second=10e6, latency=0.04)
    with hosted(stock_files(), line) as bare, hosted(files_of(bench.story), line) as story:
        rounds = [
            [time_start(bench, each.address, each) for each in (bare, story)] for _ in range(3)
        ]
    stock = [start.ready for start, _ in rounds]
    ready, _, figure, shift = zip(*(start for _, start in rounds), strict=True)
    baseline = f"stock ready {spread(stock, ' s')}"
    sooner = f"{spread(figure, ' s')}, {ratios(stock, figure)} sooner"
    yield Row("First figure, at 10 Mbit/s and 40 ms", sooner, baseline, "10×")
    sooner = f"{spread(ready, ' s')}, {ratios(stock, ready)} sooner"
    yield Row("Ready, on that line", sooner, baseline, "2.5×")
    yield Row("Layout shift, on that line", f"at most **{max(shift):.3f}**", "", "0.02")


def measure_in_other_browsers(bench: Bench) -> Iterator[Row]:
    story = files_of(bench.story)
    for name, start_browser in {"Firefox": drivers.firefox, "WebKitGTK": drivers.webkit}.items():
        stock, ours = list[float](), list[float]()
        try:
            with start_browser() as driver:
                for times, files in [(stock, stock_files()), (ours, story)] * 3:
                    with hosted(files) as network:  # A new port is a new origin, with no cache.
                        driver.get(network.address)
                        times.append(driver.execute_script(f"return {_UNTIL_READY}")[1] / 1000)
                        driver.get("about:blank")
        except drivers.MissingProgramError as error:
            yield Row(f"Navigation to ready, in {name}", str(error))
            continue
        sooner = f"{spread(ours, ' s')}, {ratios(stock, ours)} sooner"
        yield Row(f"Navigation to ready, in {name}", sooner, f"stock {spread(stock, ' s')}")

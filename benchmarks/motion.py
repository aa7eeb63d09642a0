"""How smoothly keyed dots move, and how soon a large scatter follows its slider."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.bench import Bench, Row, ratios, script, spread
from tools.reader import Reader
from unroll.commands.build import build
from unroll.commands.server import served
from unroll.toolchain.downloads import Pin, npm_package

_D3 = Pin("d3", "7.9.2", "f0c1d2c2479907a6e3265370d0fd715f7aef0f561cdd2b415df385ba7df9d1aa")
_PLOT = Pin(
    "@observablehq/plot",
    "0.6.19",
    "667ea5e7c009fdf7d45ab0af5b6c34c366e0f5ed06d9e94b8549650fdec6ddc3",
)
_LIBRARIES = {"d3.min.js": _D3, "plot.umd.min.js": _PLOT}
_HERE = Path(__file__).parent
_SLIDERS = {"own": "[data-shown] input[type=range]", "plot": "#plot"}
_MOVES = 10
_AT_REST = "!document.getAnimations().length"
_CHANGES = {
    "within a figure": "unroll.set('mirrored', run % 2 === 0)",
    "between two figures": "[sorted_swarm, swarm][run % 2].scrollIntoView()",
}


def measure(bench: Bench) -> Iterator[Row]:
    site = bench.scratch / "motion"
    build(_HERE / "motion_site", site)
    for library, pin in _LIBRARIES.items():
        shutil.copy(npm_package(pin) / "dist" / library, site)
    with served(site) as address:
        reader = Reader(bench.browser).open(address)
        reader.page.evaluate(script("motion.js"))
        yield from _frame_rates(bench, reader)
        yield from _scatters(bench, reader)
        reader.page.close()


def _frame_rates(bench: Bench, reader: Reader) -> Iterator[Row]:
    page = reader.page
    for where, change in _CHANGES.items():
        reader.go_to("swarm")
        page.wait_for_function(_AT_REST)
        rates, waits = [], []
        for run in range(bench.runs + 1):
            wait, times = page.evaluate(f"(run) => {{ {change}; return bench.frames() }}", run)
            waits.append(wait)
            rates.append(1000 * (len(times) - 1) / (times[-1] - times[0]))
            page.wait_for_function(_AT_REST)
        found = f"**{spread(rates[1:], '**')}, starting after {spread(waits[1:], ' ms')}"
        yield Row(f"Frames a second, 1,000 keyed dots {where}", found, "", "60")


def _scatters(bench: Bench, reader: Reader) -> Iterator[Row]:
    page = reader.page
    reader.go_to("scatter")
    page.add_style_tag(content=".drawn { max-width: 600px }")
    for library in _LIBRARIES:
        page.add_script_tag(url=library)
    page.evaluate("bench.addPlot()")
    lags: dict[str, list[float]] = {name: [] for name in _SLIDERS}
    costs: dict[str, list[float]] = {name: [] for name in _SLIDERS}
    for run in range(bench.runs + 1):
        for name, slider in _SLIDERS.items():
            used = _processor_time(bench)
            turns = [[slider, 1 + (run * _MOVES + move) % 360] for move in range(_MOVES)]
            lags[name].append(median(page.evaluate("(it) => bench.slide(...it)", t) for t in turns))
            page.evaluate("bench.rest()")
            costs[name].append((_processor_time(bench) - used) / _MOVES)
    for what, found, target in (
        ("Slider to painted frame, 10,000 points", lags, "0.5×"),
        ("The same, in processor time", costs, ""),
    ):
        own, plot = found["own"][1:], found["plot"][1:]
        measured = f"{spread(own, ' ms')}, {ratios(own, plot)}"
        yield Row(what, measured, f"Observable Plot: {spread(plot, ' ms')}", target)


def _processor_time(bench: Bench) -> float:
    """Milliseconds so far, in all the browser's processes."""
    session = bench.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return 1000 * float(sum(process["cpuTime"] for process in processes))

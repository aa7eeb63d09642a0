"""Charts of new random numbers, few and many: in Python, in a build, and on the page."""

import io
from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from benchmarks.bench import Bench, Row, ratios, seconds, spread
from benchmarks.commands import unroll
from tools.reader import Reader
from unroll import marks
from unroll.commands.server import served

_SIZES = (100, 100_000)
_PYTHON = """import numpy as np
from unroll import Slider, figure, marks, value
seed = Slider(0, 1000, default=0, label="Seed")
@value
def walk(seed):
    return np.random.default_rng([seed, EDITION]).normal(size=SIZE).cumsum()
@figure(alt="A walk", controls=[seed])
def chart(walk):
    return marks.row(marks.plot(marks.line(range(SIZE), walk)), marks.histogram(walk))
"""
_PAGE = "::: step chart\nIt ends at {{ walk[-1]:.2f }}.\n:::\n"

Numbers = NDArray[np.float64]


def measure(bench: Bench) -> Iterator[Row]:
    for size in _SIZES:
        yield from _in_python(bench, size)
    for size in _SIZES:
        yield from _as_a_site(bench, size)


def _in_python(bench: Bench, size: int) -> Iterator[Row]:
    for kind in ("line", "dots", "histogram"):
        ours, theirs = [], []
        for _ in range(bench.runs + 1):
            x, y = np.random.default_rng().normal(size=(2, size))
            x, y = (np.sort(x), y.cumsum()) if kind == "line" else (x, y)
            ours.append(1000 * seconds(partial(_with_marks, kind, x, y)))
            theirs.append(1000 * seconds(partial(_with_matplotlib, kind, x, y)))
        yield Row(
            f"`marks.{kind}` of {size:,} to HTML",
            f"{spread(ours[1:], ' ms')}, {ratios(theirs[1:], ours[1:])} sooner",
            f"matplotlib to SVG {spread(theirs[1:], ' ms')}",
        )


def _with_marks(kind: str, x: Numbers, y: Numbers) -> str:
    chart = marks.histogram(y) if kind == "histogram" else marks.plot(getattr(marks, kind)(x, y))
    return chart.html


def _with_matplotlib(kind: str, x: Numbers, y: Numbers) -> None:
    figure = Figure()
    if kind == "histogram":
        figure.subplots().hist(y)
    else:
        figure.subplots().plot(x, y, "-" if kind == "line" else ".")
    figure.savefig(io.StringIO(), format="svg")


def _as_a_site(bench: Bench, size: int) -> Iterator[Row]:
    site, out = bench.scratch / f"chart{size}", bench.scratch / f"chart_out{size}"
    site.mkdir()
    (site / "site.toml").write_text('title = "Walk"\nworking = true')
    (site / "page.md").write_text(_PAGE)
    builds = []
    for edition in np.random.default_rng().integers(10**9, size=bench.runs + 1):
        code = _PYTHON.replace("SIZE", str(size)).replace("EDITION", str(edition))
        (site / "figures.py").write_text(code)
        builds.append(seconds(partial(unroll, "build", site, "--out", out)))
    what = f"A line and a histogram of {size:,}"
    yield Row(f"{what}: `unroll build` after editing Python", spread(builds[1:], " s"))
    yield Row("`unroll check`, one run", f"{seconds(partial(unroll, 'check', site)):.1f} s")

    moves, openings = [], []
    with served(out) as address:
        for _ in range(bench.runs):
            reader = Reader(bench.browser, reduced_motion="reduce").open(address)
            reader.go_to("chart")
            moves += [1000 * seconds(partial(_move, reader, seed)) for seed in range(1, 6)]
            openings.append(1000 * seconds(partial(_open_working, reader)))
            reader.page.close()
    yield Row("Slider to the next frame but one", spread(moves, " ms"))
    yield Row("First click on a number, to its working", spread(openings, " ms"))


def _move(reader: Reader, seed: int) -> None:
    reader.set("seed", seed)
    reader.settle()


def _open_working(reader: Reader) -> None:
    reader.page.evaluate(
        """async () => {
            document.querySelector("[data-working][data-value]").click();
            const summary = ".working [data-name=walk] .working-picture > *";
            while (!document.querySelector(summary)) await new Promise(requestAnimationFrame);
        }"""
    )

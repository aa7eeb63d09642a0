"""A made-up site, and one with ten times its steps, values and data."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, Row, ratios, spread
from benchmarks.commands import unroll
from benchmarks.response import lags_by_step
from tools.reader import Reader
from unroll.commands.server import served

_SHARED = """from unroll import Pad, figure, marks
drawing = Pad()
@figure(alt="The drawing")
def thumbnail(drawing):
    return marks.strokes(drawing)
"""
_PYTHON = """import numpy as np
from unroll import File, figure, marks, value
file_N = File("partN/data.bin")
@value
def series_N(drawing, file_N):
    return np.frombuffer(file_N, np.uint8)[:200].cumsum() * (1 + sum(map(len, drawing)))
@figure(alt="A line that ends at {{ series_N[-1] }}")
def chart_N(series_N):
    line = marks.line(range(200), series_N)
    return marks.plot(line, x=marks.Axis(0, 200), y=marks.Axis(0, series_N.max()))
"""
_STEP = (
    "::: step chart_N\n" + "Some words about {{ series_N.mean():.1f }} and so on. " * 10 + "\n:::\n"
)


def _write_site(folder: Path, steps: int) -> None:
    files = {
        "site.toml": 'title = "Scale"',
        "shared.py": _SHARED,
        "ledger.md": "::: drawer thumbnail\n:: input drawing\n:::",
    }
    for step in map(str, range(steps)):
        files[f"part{step}/text.md"] = _STEP.replace("_N", f"_{step}")
        files[f"part{step}/figures.py"] = _PYTHON.replace("_N", f"_{step}").replace(
            "tN", f"t{step}"
        )
        files[f"part{step}/data.bin"] = step * (30_000 // len(step))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def measure(bench: Bench) -> Iterator[Row]:
    builds, lags = [], []
    for steps in (30, 300):
        site, out = bench.scratch / f"site{steps}", bench.scratch / f"out{steps}"
        _write_site(site, steps)
        builds.append(bench.time(partial(unroll, "build", site, "--out", out)))
        with served(out) as address:
            reader = Reader(bench.browser).open(address)
            visited = lags_by_step(reader, reader.steps()[5 :: steps // 3])
            lags.append([lag.patched for times in visited.values() for lag in times])
            reader.page.close()
    small, large = builds
    slower = f"{spread(large, ' s')}, {ratios(large, small)}"
    yield Row("Build of 300 steps", slower, f"30 steps {spread(small, ' s')}", "11×")
    yield Row(
        "Response, with 300 steps",
        spread(lags[1], " ms"),
        f"30 steps {spread(lags[0], ' ms')}",
        "the same",
    )

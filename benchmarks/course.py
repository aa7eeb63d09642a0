"""Made-up courses of 3 and 30 pages. Each page has its own Python, maths, steps and links."""

import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, Row, ratios, seconds, spread
from benchmarks.commands import Edit, saves, unroll
from benchmarks.start_up import hosted, time_start
from tools.pages import files_of

_PYTHON = """import numpy as np
from unroll import Slider, figure, marks, value
from ..shared import TIMES
angle = Slider(0, 90, default=30, label="Angle")
@value
def heights(angle):
    return np.sin(np.radians(angle) * TIMES) * FACTOR
@figure(alt="A wave that ends at {{ heights[-1]:.2f }}", controls=[angle])
def wave(heights):
    return marks.plot(marks.line(TIMES, heights))
"""
_OPENING = "# Lesson NUMBER\n\nIt follows $y = NUMBER \\sin t$, as [the first](../p1/#s1) does.\n\n"
_STEP = "::: step NAME wave\n" + "Words about {{ heights.mean():.2f }} and so on. " * 10 + "\n:::\n"


def _write_course(folder: Path, pages: int, edition: float = 1.0) -> None:
    """Another `edition` changes the Python of every page, so that no cached result serves."""
    names = [f"p{number}" for number in range(1, pages + 1)]
    files = {
        "site.toml": f'title = "Course"\npages = {names}',
        "shared.py": "import numpy as np\nTIMES = np.linspace(0, 10, 200)",
    }
    for name in names:
        steps = "".join(_STEP.replace("NAME", f"s{step}") for step in range(5))
        files[f"{name}/page.md"] = _OPENING.replace("NUMBER", name[1:]) + steps
        files[f"{name}/figures.py"] = _PYTHON.replace("FACTOR", f"{name[1:]} * {edition}")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def _processor_time_to_build(site: Path, out: Path) -> float:
    before = os.times()
    unroll("build", site, "--out", out)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])  # The children's, as the user and in the system.


def _builds(bench: Bench) -> Iterator[Row]:
    afresh: dict[int, list[float]] = {3: [], 30: []}
    unchanged: dict[int, list[float]] = {3: [], 30: []}
    for _ in range(bench.runs + 1):
        for pages in afresh:
            site, out = bench.scratch / f"course{pages}", bench.scratch / f"course_out{pages}"
            _write_course(site, pages, edition=1 + time.time() % 1)
            afresh[pages].append(_processor_time_to_build(site, out))
            unchanged[pages].append(_processor_time_to_build(site, out))
    for what, times in (("all their Python changed", afresh), ("nothing changed", unchanged)):
        small, large = times[3][1:], times[30][1:]
        yield Row(
            f"Processor time to build 30 pages, {what}",
            f"{spread(large, ' s')}, {ratios(large, small)}",
            f"3 pages {spread(small, ' s')}",
            "11×",
        )


def _starts(bench: Bench) -> Iterator[Row]:
    outs = [bench.scratch / f"course_out{pages}" for pages in (3, 30)]
    with hosted(files_of(outs[0])) as short, hosted(files_of(outs[1])) as long:
        addresses = {
            "hosted": [f"{host.address}p2/" for host in (short, long)],
            "offline": [f"{(out / 'offline.html').as_uri()}?page=p2" for out in outs],
        }
        for form, pair in addresses.items():
            rounds = [[time_start(bench, each).ready for each in pair] for _ in range(bench.runs)]
            small, large = zip(*rounds, strict=True)
            slower = f"{spread(large, ' s')}, {ratios(large, small)}"
            yield Row(f"One of the 30 ready, {form}", slower, f"of 3: {spread(small, ' s')}", "1×")
    sizes = [f"{(out / 'offline.html').stat().st_size / 1e6:.1f} MB" for out in outs]
    yield Row("The offline file of 30 pages", sizes[1], f"3 pages {sizes[0]}")


def measure(bench: Bench) -> Iterator[Row]:
    yield from _builds(bench)
    yield from _starts(bench)
    site = bench.scratch / "course30"
    yield from saves(bench, site, {"one of the 30": Edit(site / "p2/page.md", "Words")}, "p2/")
    check = partial(unroll, "check", site, "--page", "p2")
    yield Row("`unroll check` of one of the 30, one run", f"{seconds(check):.1f} s")

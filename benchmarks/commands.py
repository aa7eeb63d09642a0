"""The command line, on the digit story, with a warm cache."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import STORY, Bench, Row, seconds, spread
from tools.reader import Reader

_UNROLL = (sys.executable, "-m", "unroll")


def unroll(*arguments: str | Path) -> None:
    subprocess.run([*_UNROLL, *arguments], check=True, capture_output=True)


def measure(bench: Bench) -> Iterator[Row]:
    python = bench.time(partial(subprocess.run, [sys.executable, "-c", ""]))
    helping = bench.time(partial(unroll, "--help"))
    yield Row(
        "`unroll --help`", spread(helping, " s"), f"bare Python {spread(python, ' s')}", "0.15 s"
    )
    for command, target in {"build": "3 s", "export": ""}.items():
        times = bench.time(partial(unroll, command, STORY, "--out", bench.scratch / command))
        yield Row(f"`unroll {command}`", spread(times, " s"), "", target)
    unroll("new", bench.scratch / "starter")
    story = shutil.copytree(STORY, bench.scratch / "edited")
    for what, (file, words) in {
        "the story's prose": (story / "opening/chapter.md", "\n# "),
        "the story's Python": (story / "opening/figures.py", "The network’s"),
        "the starter": (bench.scratch / "starter/content/waves/chapter.md", "\n# "),
    }.items():
        times = _refreshes(bench, file, words)
        yield Row(f"Save to refreshed page, {what}", spread(times, " s"), "", "0.5 s")


def _refreshes(bench: Bench, file: Path, words: str) -> list[float]:
    """Each save adds a word after `words`, which the first chapter shows."""
    site, text, times = file.parents[1], file.read_text(encoding="utf-8"), []
    command = [*_UNROLL, "serve", str(site), "--out", f"{site}-out", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        address = next(filter(None, (re.search(r"http\S+", line) for line in server.stdout)))[0]
        reader = Reader(bench.browser).open(address)
        for run in range(bench.runs):
            time.sleep(1)
            file.write_text(text.replace(words, f"{words} Edit{run} ", 1), encoding="utf-8")
            shown = f"document.querySelector('article')?.textContent.includes('Edit{run}')"
            times.append(seconds(partial(reader.page.wait_for_function, shown, polling=10)))
            reader.wait_for_engine()
        reader.page.close()
        server.terminate()
    file.write_text(text, encoding="utf-8")
    return times


def measure_check(_bench: Bench) -> Iterator[Row]:
    yield Row("`unroll check`, one run", f"{seconds(partial(unroll, 'check', STORY)):.0f} s")

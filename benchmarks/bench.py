"""What every part of the benchmark shares."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser

STORY = Path(__file__).parents[1] / "content"


@dataclass(frozen=True)
class Bench:
    browser: Browser
    scratch: Path
    runs: int
    steps: Sequence[str] = ()
    """The story's steps, or beats such as "lenet/2", to time. With none, all are."""

    @property
    def chromium(self) -> str:
        """The browser's program."""
        processes = self.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        first = next(each for each in processes["processInfo"] if each["type"] == "browser")
        return psutil.Process(first["id"]).exe()

    @property
    def story(self) -> Path:
        return self.scratch / "story"

    def chosen(self, stops: Sequence[str]) -> list[str]:
        if unknown := set(self.steps) - set(stops):
            raise SystemExit(f"the story has no step '{min(unknown)}'")
        wanted = set(self.steps or stops)
        return [stop for stop in stops if wanted & {stop, stop.partition("/")[0]}]

    def time(self, work: Callable[[], object]) -> list[float]:
        """Seconds for each run, after one to warm up."""
        return [seconds(work) for _ in range(self.runs + 1)][1:]


class Row(NamedTuple):
    what: str
    measured: str
    baseline: str = ""
    target: str = ""


def script(name: str) -> str:
    """The page's side of a part."""
    return (Path(__file__).parent / "scripts" / name).read_text(encoding="utf-8")


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def spread(values: Sequence[float], unit: str) -> str:
    """The median, then the least and the greatest."""
    low, middle, high = min(values), median(values), max(values)
    digits = 0 if middle >= 20 else 1 if middle >= 2 else 2
    return f"{middle:,.{digits}f}{unit} ({low:,.{digits}f}–{high:,.{digits}f})"


def ratios(above: Sequence[float], below: Sequence[float]) -> str:
    """Of runs made in pairs, so that a drift in the machine's speed cancels."""
    return "**" + spread([a / b for a, b in zip(above, below, strict=True)], "×**")

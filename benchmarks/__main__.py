"""Measure Unroll and the digit story: python -m benchmarks [PART ...]. Prints a Markdown table."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks import (
    charts,
    commands,
    course,
    data,
    engine,
    memory,
    motion,
    response,
    scale,
    scrolling,
    start_up,
    training,
    tricks,
)
from benchmarks.bench import STORY, Bench
from unroll.commands.build import build
from unroll.commands.check.browser import launch

PARTS = {
    "start-up": start_up.measure,
    "slow-network": start_up.measure_on_slow_network,
    "other-browsers": start_up.measure_in_other_browsers,
    "response": response.measure,
    "slow-cpu": response.measure_with_slow_cpu,
    "scrolling": scrolling.measure,
    "motion": motion.measure,
    "worker": engine.measure_in_worker,
    "training": training.measure,
    "python": engine.measure_on_host,
    "commands": commands.measure,
    "check": commands.measure_check,
    "charts": charts.measure,
    "course": course.measure,
    "data": data.measure,
    "scale": scale.measure,
    "memory": memory.measure,
    "tricks": tricks.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument(
        "--steps", nargs="+", default=(), help="for response, slow-cpu and scrolling; default: all"
    )
    options = parser.parse_args()
    for part in set(options.parts) - set(PARTS):
        parser.error(f"there is no part '{part}'")
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        bench = Bench(launch(playwright), Path(scratch), options.runs, options.steps)
        build(STORY, bench.story)
        print("| what | measured | baseline | target |\n|---|---|---|---|")
        for part in options.parts or PARTS:
            for row in PARTS[part](bench):
                print(f"| {' | '.join(row)} |", flush=True)


main()

"""Frames and long tasks while scrolling from each of the story's beats to the next."""

from collections.abc import Iterator

import digitnet
from benchmarks.bench import Bench, Row, script
from tools.reader import Reader
from unroll.commands.server import served

_PIXELS_A_SECOND = 1200
_TWO_FRAMES = 34  # At 60 a second, with room for the clock's rounding.
_SCROLL = script("scrolling.js")


def measure(bench: Bench) -> Iterator[Row]:
    frames: dict[str, list[float]] = {}
    tasks: dict[str, list[float]] = {}
    with served(bench.story) as address:
        reader = Reader(bench.browser).open(address)
        reader.set("drawing", digitnet.SAMPLES[3])  # So that nothing from the build will do.
        stops = reader.stops()
        for stop in bench.chosen(stops):
            before = stops[: stops.index(stop)]
            if before and before[-1] not in frames:
                reader.go_to(before[-1])
                reader.page.wait_for_function("!document.getAnimations().length")
            frames[stop], tasks[stop] = reader.page.evaluate(_SCROLL, [stop, _PIXELS_A_SECOND])
        reader.page.close()
    count = sum(map(len, frames.values()))
    what = f"Frames over 33 ms, of {count:,}, in scrolling through {len(frames)} transitions"
    yield Row(what, _those_over(frames, _TWO_FRAMES), "", "none")
    yield Row("Main-thread tasks over 50 ms meanwhile", _those_over(tasks, 50), "", "none")


def _those_over(times: dict[str, list[float]], limit: float) -> str:
    over = [(time, stop) for stop, found in times.items() for time in found if time > limit]
    worst = ", ".join(f"{time:.0f} ms into `{stop}`" for time, stop in sorted(over)[:-4:-1])
    return f"**{len(over)}**; at worst {worst}" if over else "**none**"

"""The networks, in the browser's worker and called from Python."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import digitnet
from benchmarks.bench import STORY, Bench, Row, spread
from benchmarks.drawings import wander
from tools.reader import Reader
from unroll.commands.build import build
from unroll.commands.server import served


def worker_site(bench: Bench) -> Path:
    """Built, with the story's digits."""
    folder, out = bench.scratch / "worker", bench.scratch / "worker-out"
    shutil.copytree(Path(__file__).parent / "worker_site", folder, dirs_exist_ok=True)
    shutil.copytree(STORY / "data", folder, dirs_exist_ok=True)
    build(folder, out)
    return out


def measure_in_worker(bench: Bench) -> Iterator[Row]:
    with served(worker_site(bench)) as address:
        reader = Reader(bench.browser).open(address)
        for what, points in {"a dot": 1, "a digit": 100, "a 5,000-point scribble": 5000}.items():
            times = []
            for _ in range(4 * bench.runs):
                reader.set("drawing", [wander(points)])
                times.append(reader.get("lenet_milliseconds"))
            yield Row(f"Strokes to LeNet's verdict, {what}", spread(times, " ms"), "", "7 ms")
        pairs = []
        for strokes in digitnet.SAMPLES * bench.runs:
            reader.set("drawing", strokes)
            pairs.append(reader.get("transformer_milliseconds"))
        verdicts, endings = zip(*pairs, strict=True)
        yield Row("Strokes to the transformer's verdict", spread(verdicts, " ms"), "", "10 ms")
        yield Row("Finishing a digit from its middle", spread(endings, " ms"), "", "100 ms")
        reader.page.close()


def measure_on_host(bench: Bench) -> Iterator[Row]:
    sample = digitnet.read_digits((STORY / "data/mnist_train.npz").read_bytes()).images
    many = np.concatenate([sample, digitnet.shift(sample, 1, 0)])
    for name in ("dense", "lenet"):
        network = digitnet.load(name)
        for what, images in {"one image": many[0], f"{len(many):,} images": many}.items():
            times = [1000 * each for each in bench.time(partial(network.logits, images))]
            yield Row(f"`digitnet` from Python, {name}, {what}", spread(times, " ms"))

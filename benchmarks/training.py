"""Training in the browser, in turn with plain NumPy and with TensorFlow.js's CPU back ends."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import digitnet
from benchmarks.bench import STORY, Bench, Row, ratios, script, spread
from benchmarks.engine import worker_site
from digitnet.noise import Noise
from tools.reader import Reader
from unroll.commands.server import served
from unroll.toolchain.downloads import Pin, npm_package

_TENSORFLOW = Pin(
    "@tensorflow/tfjs", "4.22.0", "56505c191e24116787477b3bb5bb1cc0cf1c2bdce8112b9c402a8a2d31cf2f00"
)
_WASM = Pin(
    "@tensorflow/tfjs-backend-wasm",
    "4.22.0",
    "5cd6f5e18657c12fb94f4ec3dcef485c8c1a9ca39f3ef1d261c1cb13c1a231c3",
)
# Its threads need headers that GitHub Pages cannot send, so it has one, as Python does.
_FILES = {
    "tf.min.js": _TENSORFLOW,
    "tf-backend-wasm.min.js": _WASM,
    "tfjs-backend-wasm-simd.wasm": _WASM,
}
_BACK_ENDS = {
    "TensorFlow.js on WebAssembly with SIMD": "wasm",
    "TensorFlow.js in JavaScript": "cpu",
}
_TRAIN = """(recipe) => new Promise((done, fail) => {
    window.rival ??= new Worker("tensorflow.js");
    rival.onmessage = ({ data }) => (Array.isArray(data) ? done(data) : fail(data));
    rival.onerror = ({ message }) => fail(message);
    rival.postMessage(JSON.parse(recipe));
})"""


def _digits(name: str) -> digitnet.Digits:
    return digitnet.read_digits((STORY / f"data/mnist_{name}.npz").read_bytes())


def _alike(recipe: dict[str, Any]) -> dict[str, Any]:
    """With the starting weights that digitnet has, and the order of its digits in each epoch."""
    layers, count = digitnet.new_dense(seed=recipe["seed"]).layers[::2], len(_digits("train"))
    orders = [Noise(epoch).permutation(count).tolist() for epoch in range(recipe["epochs"])]
    return {**recipe, "weights": [layer.weights.tolist() for layer in layers], "orders": orders}


def _add_tensorflow(site: Path) -> None:
    (site / "tensorflow.js").write_text(script("tensorflow.js"), encoding="utf-8")
    for file, pin in _FILES.items():
        shutil.copy(npm_package(pin) / "dist" / file, site)
    for name in ("train", "test"):
        digits = _digits(name)
        (site / f"{name}.images").write_bytes(digits.images.tobytes())
        (site / f"{name}.labels").write_bytes(digits.labels.astype(np.uint8).tobytes())


def measure(bench: Bench) -> Iterator[Row]:
    site, races = worker_site(bench), []
    _add_tensorflow(site)
    with served(site) as address:
        reader = Reader(bench.browser).open(address)
        for seed in range(bench.runs + 1):
            reader.set("seed", seed)
            recipe = _alike(reader.get("recipe"))
            asked = (json.dumps({**recipe, "backend": each}) for each in _BACK_ENDS.values())
            rivals = [reader.page.evaluate(_TRAIN, each) for each in asked]
            races.append([*reader.get("training_race"), *rivals])
        reader.page.close()
    # The first race warms them all up.
    (ours, our_scores), *others = np.transpose(races[1:], (1, 2, 0)).tolist()
    found = f"{spread(ours, '')}, to {median(our_scores):.1%}"
    yield Row("Training in the browser, images a second", found)
    for name, (paces, scores) in zip(["plain `@`", *_BACK_ENDS], others, strict=True):
        theirs = f"{spread(paces, '')}, to {median(scores):.1%}"
        target = {"plain `@`": "3×", next(iter(_BACK_ENDS)): "8×"}.get(name, "")
        yield Row(f"Beside {name}", ratios(ours, paces), theirs, target)

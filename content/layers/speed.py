"""How fast the layer's one product is, on the reader's device and on a GPU."""

from collections.abc import Callable

import numpy as np

import digitnet
from digitnet import Network
from unroll import Button, timing, value

GPU_MULTIPLY_ADDS = 10**15  # A second, at an H100's peak with 8-bit numbers.

layer_retimings = Button(label="Time it again")


@timing
def layer_seconds(dense: Network, layer_retimings: int) -> Callable[[], object]:
    """Measured afresh at each press, since a busy moment can spoil one measurement."""
    weights = dense["hidden1"].weights
    pixels = np.ones((1, len(weights)), dtype=np.float32)
    return lambda: digitnet.product(pixels, weights)


@value
def gpu_digits(dense: Network) -> float:
    """How many digits a second the GPU could put through the layer."""
    return GPU_MULTIPLY_ADDS / dense["hidden1"].multiply_adds

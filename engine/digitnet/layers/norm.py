"""Keeping each token's numbers at a steady size."""

from functools import cache

import numpy as np

from digitnet.arrays import Array
from digitnet.layers.base import Backward, Forward, Layer

LEAST_VARIANCE = 1e-5


class LayerNorm(Layer):
    """Give each token a mean of 0 and a spread of 1, then scale by `weights` and add `biases`."""

    def forward(self, x: Array) -> Forward:
        centred = x - np.vecdot(x, _evenly(x.shape[-1], x.dtype))[..., None]
        spread = np.sqrt(_mean_product(centred, centred) + LEAST_VARIANCE)
        standard = centred / spread
        output = standard * self.weights + self.biases
        return Forward(x, output, {"standard": standard, "spread": spread})

    def backward(self, seen: Forward, gradient: Array, to_input: bool = True) -> Backward:
        standard, width = seen.inner["standard"], len(self.weights)
        at_input = gradient * self.weights
        # Whatever would only shift or stretch a token is undone by the layer, so it has no slope.
        at_input -= standard * _mean_product(at_input, standard)
        at_input -= _mean_product(gradient, self.weights)
        at_input /= seen.inner["spread"]
        rows = gradient.reshape(-1, width)
        at_weights = np.einsum("ti,ti->i", rows, standard.reshape(-1, width))
        return Backward(at_input, at_weights, rows.sum(axis=0))


def _mean_product(left: Array, right: Array) -> Array:
    """Along the last axis. `mean` is several times slower on rows this short."""
    means: Array = np.vecdot(left, right)[..., None] / left.shape[-1]
    return means


@cache
def _evenly(count: int, dtype: np.dtype[np.float32]) -> Array:
    return np.full(count, 1 / count, dtype)

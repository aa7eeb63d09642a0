"""Every input connected to every neuron."""

from digitnet.arrays import Array, product
from digitnet.layers.base import NOTHING, Backward, Forward, Layer


class Dense(Layer):
    """`x @ weights + biases` along the last axis. Neuron j's weights are `weights[:, j]`."""

    def forward(self, x: Array) -> Forward:
        sums = product(_rows(x), self.weights) + self.biases
        return Forward(x, sums if x.ndim == 2 else sums.reshape(*x.shape[:-1], len(self.biases)))

    def backward(self, seen: Forward, gradient: Array, to_input: bool = True) -> Backward:
        rows = _rows(gradient)
        return Backward(
            input=product(rows, self.weights.T).reshape(seen.input.shape) if to_input else NOTHING,
            weights=product(_rows(seen.input).T, rows),
            biases=rows.sum(axis=0),
        )


def _rows(x: Array) -> Array:
    return x if x.ndim == 2 else x.reshape(-1, x.shape[-1])

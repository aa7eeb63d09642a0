"""Seeded random numbers that are the same in every NumPy and in the browser.

NumPy's own generators are a large download, and do not promise the same stream across versions.
"""

import math

import numpy as np
from numpy.typing import NDArray

from digitnet.arrays import Array


class Noise:
    """A SplitMix64 stream. Each call continues where the last one stopped."""

    def __init__(self, seed: int) -> None:
        self._state = int(seed) % 2**64

    def bits(self, count: int) -> NDArray[np.uint64]:
        """The next `count` 64-bit words."""
        stride = 0x9E3779B97F4A7C15
        words = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(stride)
        words += np.uint64(self._state)
        self._state = (self._state + count * stride) % 2**64
        for distance, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            words ^= words >> np.uint64(distance)
            words *= np.uint64(multiplier)
        words ^= words >> np.uint64(31)
        return words

    def uniform(self, *shape: int) -> Array:
        """Numbers from 0 up to, but never reaching, 1."""
        leading_bits = self.bits(math.prod(shape)) >> np.uint64(40)
        return (leading_bits / 2**24).astype(np.float32).reshape(shape)

    def normal(self, *shape: int, spread: float = 1.0) -> Array:
        """A bell curve around 0 whose standard deviation is `spread`."""
        radius = np.sqrt(-2 * np.log1p(-self.uniform(*shape)))
        angle = math.tau * self.uniform(*shape)
        return np.asarray(spread * radius * np.cos(angle), dtype=np.float32)

    def permutation(self, count: int) -> NDArray[np.intp]:
        """The numbers below `count`, shuffled."""
        return np.argsort(self.bits(count))

"""What every layer provides. Layers work on batches: the first axis counts examples."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from digitnet.arrays import Array

NOTHING: Array = np.zeros(0, dtype=np.float32)
NOTHING.flags.writeable = False

Memory: TypeAlias = dict[str, Array]
"""What one layer keeps of the tokens so far."""


@dataclass(eq=False)
class Forward:
    """What a layer was given, what it gave, and what it worked out on the way."""

    input: Array
    output: Array
    inner: dict[str, Array] = field(default_factory=dict)


@dataclass(eq=False)
class Backward:
    """The slope of the loss along a layer's input, parameters and inner values."""

    input: Array
    weights: Array = field(default_factory=lambda: NOTHING)
    biases: Array = field(default_factory=lambda: NOTHING)
    inner: dict[str, Array] = field(default_factory=dict)


class Layer(ABC):
    """One stage of a network. Where there is nothing to learn, weights and biases are empty."""

    span = 0
    """If not 0, its input gains that of the layer this many places back. See `Residual`."""

    def __init__(self, name: str, weights: Array = NOTHING, biases: Array = NOTHING) -> None:
        self.name = name
        self.weights = weights
        self.biases = biases

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}: {self.parameter_count:,} parameters>"

    @property
    def parameter_count(self) -> int:
        return self.weights.size + self.biases.size

    @property
    def multiply_adds(self) -> int:
        """Products of a weight and an input, for one example, or for one token of it."""
        return self.weights.size

    def multiply_adds_for(self, tokens: int) -> int:
        """For a sentence of this many tokens."""
        return tokens * self.multiply_adds

    @abstractmethod
    def forward(self, x: Array) -> Forward:
        """Run the layer."""

    def carry_on(self, x: Array, memory: Memory) -> Forward:
        """Run it on the next tokens of a sentence. Most layers need nothing of the earlier ones."""
        return self.forward(x)

    @abstractmethod
    def backward(self, seen: Forward, gradient: Array, to_input: bool = True) -> Backward:
        """Carry the gradient at the output back. With `to_input` off, that part may be skipped."""

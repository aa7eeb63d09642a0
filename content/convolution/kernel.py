"""Convolution: one small set of weights, used at every position."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import digitnet
from content.shared import drawing
from digitnet import Array, Image, Network, Trace
from unroll import Pick, claim, value

WINDOW = 5
MAP_SIDE = 24
OWN_KERNEL = 6  # It follows the six learned ones.

# A Pick holds one number, so the reader's 25 weights are the digits of a number in base three.
OWN_CHOICES = (0, 1, -1)
_EDGE_FINDER = [-1] * 10 + [0] * 5 + [1] * 10


def code_of_weights(weights: list[int]) -> int:
    return int("".join(str(OWN_CHOICES.index(weight)) for weight in weights), len(OWN_CHOICES))


def weights_of_code(code: int) -> list[int]:
    digits = np.base_repr(code, len(OWN_CHOICES)).zfill(WINDOW**2)
    return [OWN_CHOICES[int(digit)] for digit in digits]


picked_kernel = Pick(OWN_KERNEL + 1, default=OWN_KERNEL)
own_weights = Pick(len(OWN_CHOICES) ** WINDOW**2, default=code_of_weights(_EDGE_FINDER))
picked_window = Pick(MAP_SIDE**2, reset_by=drawing)


@dataclass(frozen=True)
class Window:
    """Where the kernel stands, by its top left corner, and the sum that it makes there."""

    row: int
    column: int
    total: float


@value
def kernel_bank(lenet: Network, own_weights: int) -> Array:
    """The kernels of LeNet's first layer, and then the reader's."""
    own = np.array(weights_of_code(own_weights), dtype=np.float32).reshape(1, WINDOW, WINDOW)
    return np.concatenate([lenet["conv1"].weights[:, 0], own])


@value
def kernel_weights(kernel_bank: Array, picked_kernel: int) -> Array:
    weights: Array = kernel_bank[picked_kernel]
    return weights


@value
def kernel_bias(lenet: Network, picked_kernel: int) -> float:
    return 0.0 if picked_kernel == OWN_KERNEL else float(lenet["conv1"].biases[picked_kernel])


@value
def patches(image: Image) -> Array:
    """The 5×5 pixels under the window, at each of its 24×24 positions."""
    return sliding_window_view(digitnet.to_input(image), (WINDOW, WINDOW)).copy()


@value
def feature_map(patches: Array, kernel_weights: Array, kernel_bias: float) -> Array:
    """At every position: multiply each pixel by its weight, add up, add the bias."""
    sums: Array = (patches * kernel_weights).sum(axis=(2, 3)) + kernel_bias
    return sums


@value
def kernel_window(feature_map: Array, picked_window: int | None) -> Window:
    """Until the reader moves it, the window rests on the largest sum, or mid-frame if all tie."""
    if picked_window is None:
        middle, largest = (MAP_SIDE + 1) * (MAP_SIDE // 2), int(feature_map.round(4).argmax())
        picked_window = middle if np.ptp(feature_map) == 0 else largest
    row, column = divmod(picked_window, MAP_SIDE)
    return Window(row, column, float(feature_map[row, column]))


@claim
def a_learned_kernel_makes_lenets_own_map(
    feature_map: Array, lenet_trace: Trace, picked_kernel: int
) -> bool:
    return picked_kernel == OWN_KERNEL or np.allclose(
        feature_map, lenet_trace["conv1"][picked_kernel], atol=1e-4
    )

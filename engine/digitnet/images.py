"""Images in MNIST's format: 28×28 brightnesses from 0 (paper) to 255 (ink)."""

from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from digitnet.arrays import Array

Image: TypeAlias = NDArray[np.uint8]
Pixel = TypeVar("Pixel", bound=np.generic)

IMAGE_SIZE = 28


def to_input(images: ArrayLike) -> Array:
    """Brightnesses divided by 255, in the same shape."""
    scaled = np.array(images, dtype=np.float32)
    scaled /= 255  # In place: the browser never gives back what a large temporary took.
    return scaled


def shift(image: NDArray[Pixel], dx: int, dy: int) -> NDArray[Pixel]:
    """Move an image, or a batch of them, right and down. Ink that leaves the frame is lost."""
    height, width = image.shape[-2:]
    moved = np.zeros_like(image)
    moved[..., _landing(dy, height), _landing(dx, width)] = image[
        ..., _landing(-dy, height), _landing(-dx, width)
    ]
    return moved


def _landing(offset: int, size: int) -> slice:
    return slice(max(offset, 0), max(size + min(offset, 0), 0))

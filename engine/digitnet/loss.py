"""From scores to probabilities, and from probabilities to a loss."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from digitnet.arrays import Array
from digitnet.errors import DigitnetError


def softmax(logits: Array, temperature: float = 1.0) -> Array:
    """Shares that sum to 1 along the last axis, in proportion to e^(logit / temperature)."""
    if not temperature > 0:
        raise DigitnetError(f"the temperature must be above zero, not {temperature}")
    gaps = logits - logits.max(axis=-1, keepdims=True)
    exponentials = np.exp(gaps if temperature == 1 else gaps / temperature)
    shares: Array = exponentials / exponentials.sum(axis=-1, keepdims=True)
    return shares


def cross_entropy(logits: Array, labels: ArrayLike) -> float:
    """−ln of the true digit's probability, averaged over a batch.

    It takes logits, so it stays finite when that probability rounds to zero.
    """
    gaps = logits.astype(np.float64) - logits.max(axis=-1, keepdims=True)
    losses = np.log(np.exp(gaps).sum(axis=-1)).ravel() - gaps[_is_label(logits, labels)]
    return float(losses.mean())


def cross_entropy_gradient(logits: Array, labels: ArrayLike) -> Array:
    """The slope of `cross_entropy` along each logit: its probability, less 1 for the truth."""
    examples = logits.size // logits.shape[-1]
    gradient: Array = (softmax(logits) - _is_label(logits, labels)) / examples
    return gradient


def _is_label(logits: Array, labels: ArrayLike) -> NDArray[np.bool_]:
    classes, examples = logits.shape[-1], logits.size // logits.shape[-1]
    marked: NDArray[np.bool_] = np.asarray(labels).reshape(-1, 1) == np.arange(classes)
    if len(marked) != examples or np.count_nonzero(marked) != examples:
        raise DigitnetError(f"expected {examples} label(s), each from 0 to {classes - 1}")
    return marked.reshape(logits.shape)

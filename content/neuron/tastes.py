"""The test digits that suit a neuron's weights best."""

from dataclasses import dataclass, replace

import numpy as np

import digitnet
from content.neuron.weighing import Weighing
from content.shared import drawing
from digitnet import Array, Digits, Network
from unroll import Choice, Pick, value

FAVOURITES = 9

tried_favourite = Pick(FAVOURITES, reset_by=drawing)
favourite_hunch = Choice(range(10), label="The digit that excites it most", reset_by=drawing)


@dataclass(frozen=True)
class Tastes:
    """How one neuron answers the page's test digits."""

    favourites: Digits
    fires_for: int

    @property
    def commonest(self) -> int:
        return int(np.bincount(self.favourites.labels).argmax())

    @property
    def commonest_count(self) -> int:
        return int(np.bincount(self.favourites.labels).max())


@value
def tastes(dense: Network, neuron: int, test_lists: Array, test_digits: Digits) -> Tastes:
    """The test digits with the highest sums, and how many have a sum above zero."""
    layer = dense["hidden1"]
    sums = test_lists @ layer.weights[:, neuron] + layer.biases[neuron]
    return Tastes(test_digits[np.argsort(-sums, kind="stable")[:FAVOURITES]], int((sums > 0).sum()))


@value
def top_favourite(tastes: Tastes) -> int:
    """The label of the test digit with the highest sum of all."""
    return int(tastes.favourites.labels[0])


@value
def sitter(weighing: Weighing, tastes: Tastes, tried_favourite: int | None) -> Weighing:
    """The image that lies over the portrait: the reader's, or a favourite that they are trying."""
    if tried_favourite is None:
        return weighing
    return replace(weighing, pixels=digitnet.to_input(tastes.favourites.images[tried_favourite]))


@value
def sitter_name(tastes: Tastes, tried_favourite: int | None) -> str:
    if tried_favourite is None:
        return "your ink"
    return f"that {tastes.favourites.labels[tried_favourite]}"

"""What a network is shown in each epoch."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from digitnet.arrays import Array, Labels
from digitnet.descent import batches
from digitnet.digits import Digits
from digitnet.gesture import trajectory
from digitnet.images import Image
from digitnet.network import Network
from digitnet.raster import rasterize
from digitnet.strokes import Points
from digitnet.training.data import Data
from digitnet.training.habits import vary
from digitnet.training.pendigits import PenDigit
from digitnet.training.progress import Progress
from digitnet.training.synthesis import synthesise
from digitnet.training.warp import warp

Batch: TypeAlias = tuple[Array | Image, Labels]

SYNTHESISED_SHARE = 0.55


class Course(ABC):
    """Seeded training batches, and the test that follows them."""

    description: str
    test_name: str
    uses_pen_digits: bool

    def __init__(self, data: Data, seed: int) -> None:
        self.data = data
        self.rng = np.random.default_rng(seed)

    @property
    @abstractmethod
    def size(self) -> int:
        """Examples in an epoch."""

    @property
    @abstractmethod
    def test_count(self) -> int:
        """Examples that are held out."""

    @abstractmethod
    def score(self, network: Network) -> float:
        """The share of the held-out examples that it reads correctly."""

    @abstractmethod
    def epoch(self, batch_size: int) -> Iterator[Batch]:
        """The next epoch's batches."""


class PlainMnist(Course):
    description = "MNIST's training images"
    test_name = "MNIST's test images"
    uses_pen_digits = False

    @property
    def size(self) -> int:
        return len(self.data.mnist.train)

    @property
    def test_count(self) -> int:
        return len(self.data.mnist.test)

    def score(self, network: Network) -> float:
        return network.accuracy(self.data.mnist.test.images, self.data.mnist.test.labels)

    def epoch(self, batch_size: int) -> Iterator[Batch]:
        for batch in batches(self.data.mnist.train, batch_size, seed=int(self.rng.integers(2**63))):
            yield batch.images, batch.labels


class WarpedMnistAndPen(PlainMnist):
    description = (
        "MNIST's training images, with UCI pen digits and synthesised gestures drawn as images, "
        "all warped and shifted"
    )
    uses_pen_digits = True

    # Drawing is slower than warping, so each epoch takes its share from a pool drawn once.
    POOL_EPOCHS = 10

    def __init__(self, data: Data, seed: int) -> None:
        super().__init__(data, seed)
        self._drawn_per_epoch = len(data.mnist.train) // 2
        self._drawn = self._draw(data.pen.train, self.POOL_EPOCHS * self._drawn_per_epoch)

    @property
    def size(self) -> int:
        return len(self.data.mnist.train) + self._drawn_per_epoch

    def epoch(self, batch_size: int) -> Iterator[Batch]:
        scanned = self.data.mnist.train
        drawn = self._drawn[self.rng.permutation(len(self._drawn))[: self._drawn_per_epoch]]
        mixed = Digits(
            np.concatenate([scanned.images, drawn.images]),
            np.concatenate([scanned.labels, drawn.labels]),
        )
        for batch in batches(mixed, batch_size, seed=int(self.rng.integers(2**63))):
            yield warp(batch.images, self.rng, self.rng.uniform(0.4, 1.1)), batch.labels

    def _draw(self, written: Sequence[PenDigit], count: int) -> Digits:
        progress = Progress("drawing", count)
        images, labels = [], []
        for _ in range(count):
            strokes, label = random_gesture(written, self.rng)
            images.append(rasterize(strokes, pen_width=self.rng.uniform(1.7, 2.7)))
            labels.append(label)
            progress.advance()
        progress.note(f"{count:,} gestures")
        return Digits(np.array(images), np.array(labels))


class Gestures(Course):
    description = "UCI pen digits and synthesised gestures, varied in order, direction and shape"
    test_name = "the UCI pen digits of unseen writers"
    uses_pen_digits = True

    @property
    def size(self) -> int:
        return 4 * len(self.data.pen.train)

    @property
    def test_count(self) -> int:
        return len(self.data.pen.test)

    def score(self, network: Network) -> float:
        return network.accuracy(*self._test_sequences)

    @cached_property
    def _test_sequences(self) -> Batch:
        return as_sequences(self.data.pen.test)

    def epoch(self, batch_size: int) -> Iterator[Batch]:
        for start in range(0, self.size, batch_size):
            count = min(batch_size, self.size - start)
            gestures = [random_gesture(self.data.pen.train, self.rng) for _ in range(count)]
            sequences = np.array([trajectory(strokes) for strokes, _ in gestures])
            yield sequences, np.array([label for _, label in gestures])


def random_gesture(
    written: Sequence[PenDigit], rng: np.random.Generator
) -> tuple[list[Points], int]:
    """A written or a synthesised digit in a new hand, and its label."""
    if rng.random() < SYNTHESISED_SHARE:
        label = int(rng.integers(10))
        return vary(synthesise(label, rng), rng), label
    digit = written[int(rng.integers(len(written)))]
    return vary(digit.strokes, rng), digit.label


def as_sequences(digits: Sequence[PenDigit]) -> Batch:
    return np.array([trajectory(d.strokes) for d in digits]), np.array([d.label for d in digits])


def as_images(digits: Sequence[PenDigit]) -> Batch:
    return np.array([rasterize(d.strokes) for d in digits]), np.array([d.label for d in digits])

"""Training the newborn in the reader's browser."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice

import numpy as np

import digitnet
from content.learning.exam import Grade, Paper, grade
from digitnet import Digits, Image, Network, Trace
from unroll import Slider, job, value

BATCH = 32  # Smaller batches cost the browser much more for each digit.
BATCHES_A_STEP = 5  # Few enough for the reader's pen to get through between steps.
DIGITS_A_STEP = BATCH * BATCHES_A_STEP
TRAINING_STEPS = 200
RUNAWAY_WEIGHT = 1000  # Healthy weights stay near 1 or below; these are still far from overflow.
TIMID_RATE = 0.02
SETBACK = 0.25  # A fall in accuracy that the luck of the batches does not explain.

training_rate = Slider(0.001, 100, default=0.2, log=True, label="Learning rate")


@dataclass(frozen=True)
class Pupil:
    """A network part of the way through its training, with a loss and accuracy for each step."""

    network: Network
    grade: Grade
    losses: tuple[float, ...] = ()
    accuracies: tuple[float, ...] = ()
    diverged: bool = False
    """The next step blew up, so training stopped and this is the last sound state."""

    @property
    def seen(self) -> int:
        return len(self.losses) * DIGITS_A_STEP


def _is_sound(network: Network) -> bool:
    # A weight that is not a number fails this comparison too.
    return all((np.abs(layer.weights) < RUNAWAY_WEIGHT).all() for layer in network.layers)


@job(steps=TRAINING_STEPS, start="Train", live=["training_rate", "training_digits"])
def training(
    newborn_network: Network,
    newborn_grade: Grade,
    exam_papers: list[Paper],
    training_rate: Callable[[], float],
    training_digits: Callable[[], Digits],
) -> Iterator[Pupil]:
    pupil = Pupil(newborn_network, newborn_grade)
    yield pupil
    digits = training_digits()
    epochs = (digitnet.batches(digits, BATCH, seed=epoch) for epoch in count())
    batches = (batch for batch in chain.from_iterable(epochs) if len(batch) == BATCH)
    while True:
        network = pupil.network.copy()
        losses = [
            digitnet.sgd_step(network, batch.images, batch.labels, training_rate())
            for batch in islice(batches, BATCHES_A_STEP)
        ]
        loss = sum(losses) / len(losses)
        if not _is_sound(network):
            yield replace(pupil, diverged=True)
            return
        marked = grade(network, exam_papers)
        pupil = Pupil(network, marked, (*pupil.losses, loss), (*pupil.accuracies, marked.accuracy))
        yield pupil


@value
def training_accuracies(training: Pupil) -> tuple[float, ...]:
    return training.accuracies


@value
def training_mood(training: Pupil, training_rate: float) -> str:
    if training.diverged:
        return "diverged"
    if not training.seen:
        return "waiting"
    if training.grade.dead > len(training.network["hidden1"].biases) / 2:
        return "dying"
    if training.grade.accuracy < max(training.accuracies) - SETBACK:
        return "thrashing"
    if training_rate < TIMID_RATE and training.grade.accuracy < 0.9:
        return "crawling"
    return "learning"


@value
def pupil_trace(training: Pupil, image: Image) -> Trace:
    return training.network.trace(image)

"""One training run, from new weights to the contents of a weight file."""

import math
from dataclasses import replace

import numpy as np

from digitnet.architectures import new
from digitnet.archive import Arrays
from digitnet.errors import DigitnetError
from digitnet.network import Network
from digitnet.record import Record
from digitnet.storage import FORMAT_VERSION, restore, stored_parameters
from digitnet.training.courses import Course
from digitnet.training.data import Data
from digitnet.training.picks import pick_examples
from digitnet.training.progress import Progress
from digitnet.training.recipes import Recipe
from digitnet.training.scores import SHIFTS, pen_accuracy, reads_images, shifted_accuracy


def train(name: str, recipe: Recipe, data: Data) -> tuple[Record, Arrays]:
    """Train the named network. Gives its record and the arrays of its file."""
    network = new(name, seed=recipe.seed)
    course = recipe.course(data, recipe.seed)
    losses, accuracies = _fit(network, recipe, course, Progress(name, recipe.epochs * course.size))

    # Scores are taken after rounding, so that they are true of the file.
    parameters = stored_parameters(network)
    restore(network, parameters)
    accuracies[-1] = course.score(network)
    record = Record(
        name=name,
        seed=recipe.seed,
        recipe=recipe.describe(),
        trained_on=course.description,
        tested_on="a validation part of the training data" if data.validate else course.test_name,
        epochs=recipe.epochs,
        batch_size=recipe.batch_size,
        learning_rate=recipe.rate,
        images_seen=recipe.epochs * course.size,
        epoch_losses=tuple(losses),
        epoch_accuracies=tuple(accuracies),
        test_count=course.test_count,
        test_errors=round((1 - accuracies[-1]) * course.test_count),
    )
    if reads_images(network):
        shifted = tuple(shifted_accuracy(network, data.mnist.test, pixels) for pixels in SHIFTS)
        record = replace(record, shifted_accuracies=shifted)
    if course.uses_pen_digits:
        record = replace(record, pen_accuracy=pen_accuracy(network, data.pen.test))

    header = {"format": np.array(FORMAT_VERSION), "record": np.array(record.to_json())}
    examples = pick_examples(network, data.mnist.test) if name == "small" else {}
    return record, {**header, **parameters, **examples}


def _fit(
    network: Network, recipe: Recipe, course: Course, progress: Progress
) -> tuple[list[float], list[float]]:
    """The mean loss during each epoch, and the held-out accuracy after it."""
    step = recipe.optimiser(network)
    losses, accuracies = [], []
    seen, total = 0, recipe.epochs * course.size
    for epoch in range(1, recipe.epochs + 1):
        summed_loss = 0.0
        for inputs, labels in course.epoch(recipe.batch_size):
            rate = recipe.rate * recipe.schedule((seen + len(labels) / 2) / total)
            summed_loss += len(labels) * step(inputs, labels, rate)
            if not math.isfinite(summed_loss):
                raise DigitnetError(f"training diverged in epoch {epoch}: lower the rate")
            seen += len(labels)
            progress.advance(len(labels))
        losses.append(round(summed_loss / course.size, 6))
        accuracies.append(course.score(network))
        progress.note(f"epoch {epoch}: loss {losses[-1]:.4f}, held out {accuracies[-1]:.2%}")
    return losses, accuracies

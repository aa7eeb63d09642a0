"""Runs in the browser's worker, and times itself."""

import time

import numpy as np

import digitnet
from digitnet import Digits, Image, Network, Strokes
from unroll import Button, File, Pad, value

BATCH, RATE, EPOCHS = 32, 0.2, 2

drawing = Pad()
seed = Button(label="Another run")
training_file = File("mnist_train.npz")
test_file = File("mnist_test.npz")


@value
def lenet_milliseconds(drawing: Strokes) -> float:
    lenet, started = digitnet.load("lenet"), time.perf_counter()
    guesses = [lenet.trace(digitnet.rasterize(drawing)).guess for _ in range(5)]
    return (time.perf_counter() - started) / len(guesses) * 1000


@value
def transformer_milliseconds(drawing: Strokes) -> tuple[float, float]:
    """For a verdict, and for finishing the drawing from its middle."""
    network, started = digitnet.load("transformer"), time.perf_counter()
    sentence = digitnet.tokenize(drawing)
    network.trace(digitnet.as_rows(sentence.tokens))
    has_read = time.perf_counter()
    digitnet.finish(network, sentence.first(len(sentence.moves) // 2))
    return (has_read - started) * 1000, (time.perf_counter() - has_read) * 1000


def plain_step(network: Network, images: Image, labels: digitnet.Labels, rate: float) -> None:
    """The same recipe as `digitnet.sgd_step`, as a textbook would write it."""
    hidden, output = network["hidden1"], network["output"]
    x = images.reshape(len(images), -1).astype(np.float32) / 255
    activations = np.maximum(x @ hidden.weights + hidden.biases, 0)
    at_logits = digitnet.softmax(activations @ output.weights + output.biases)
    at_logits[np.arange(len(x)), labels] -= 1
    at_logits /= len(x)
    at_sums = (at_logits @ output.weights.T) * (activations > 0)
    for layer, seen, slope in ((output, activations, at_logits), (hidden, x, at_sums)):
        layer.weights -= rate * (seen.T @ slope)
        layer.biases -= rate * slope.sum(axis=0)


@value
def samples(training_file: bytes, test_file: bytes) -> list[Digits]:
    return [digitnet.read_digits(training_file), digitnet.read_digits(test_file)]


@value
def recipe(seed: int) -> dict[str, float]:
    return {"batch": BATCH, "rate": RATE, "epochs": EPOCHS, "seed": seed}


@value
def training_race(samples: list[Digits], seed: int) -> list[tuple[float, float]]:
    """Images a second and held-out accuracy: for digitnet, then for the plain version."""
    (training, test), results = samples, []
    for step in (digitnet.sgd_step, plain_step):
        network, started = digitnet.new_dense(seed=seed), time.perf_counter()
        for epoch in range(EPOCHS):
            for batch in digitnet.batches(training, BATCH, seed=epoch):
                step(network, batch.images, batch.labels, RATE)
        pace = EPOCHS * len(training) / (time.perf_counter() - started)
        results.append((pace, network.accuracy(test.images, test.labels)))
    return results

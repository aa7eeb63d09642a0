"""The reader's digit and the dense network's reading of it, which every chapter uses."""

import numpy as np

import digitnet
from digitnet import Array, Digits, Image, Network, Strokes, Trace
from unroll import Choice, File, Pad, Pick, value

drawing = Pad(
    default=digitnet.SAMPLES[7],
    samples={str(digit): digitnet.SAMPLES[digit] for digit in range(10)},
    label="Draw a digit",
    announce="The network reads {{ dense_guess }}, with {{ percent(dense_confidence) }} belief.",
)
meant = Choice(range(10), label="I meant", reset_by=drawing)
picked_neuron = Pick(128)

test_file = File("data/mnist_test.npz")
training_file = File("data/mnist_train.npz")


@value
def test_digits(test_file: bytes) -> Digits:
    return digitnet.read_digits(test_file)


@value
def test_lists(test_digits: Digits) -> Array:
    """Each test digit as the network's input: one list of numbers from 0 to 1."""
    return digitnet.to_input(test_digits.images).reshape(len(test_digits), -1)


@value
def training_digits(training_file: bytes) -> Digits:
    return digitnet.read_digits(training_file)


@value
def image(drawing: Strokes) -> Image:
    return digitnet.rasterize(drawing)


@value
def blank(drawing: Strokes) -> bool:
    return not drawing


@value
def dense() -> Network:
    return digitnet.load("dense")


@value
def small() -> Network:
    return digitnet.load("small")


@value
def sample_trace(small: Network, test_lists: Array) -> Trace:
    """The small network's reading of every test digit that the page carries."""
    return small.trace(test_lists)


@value
def dense_trace(dense: Network, image: Image) -> Trace:
    return dense.trace(image)


@value
def dense_guess(dense_trace: Trace) -> int:
    return dense_trace.guess


@value
def dense_confidence(dense_trace: Trace) -> float:
    return dense_trace.confidence


@value
def truth(meant: int | None, dense_guess: int) -> int:
    """The digit that the reader meant or, until they say, the network's guess."""
    return dense_guess if meant is None else meant


@value
def misread(truth: int, dense_guess: int) -> bool:
    return truth != dense_guess


@value
def portraits(dense: Network) -> Array:
    """Each hidden neuron's weights, in the shape of the image."""
    return np.ascontiguousarray(dense["hidden1"].weights.T).reshape(-1, 28, 28)


@value
def dense_votes(dense: Network, dense_trace: Trace) -> Array:
    """What each hidden neuron adds to each digit's score, with a row for each digit."""
    return dense["output"].weights.T * dense_trace.activations[0]


@value
def leading_neuron(dense_votes: Array, dense_guess: int) -> int:
    """The hidden neuron that adds most to the guess's score."""
    return int(dense_votes[dense_guess].argmax())


@value
def neuron(picked_neuron: int | None, leading_neuron: int) -> int:
    """The hidden neuron that the story follows."""
    return leading_neuron if picked_neuron is None else picked_neuron

"""The dense network before any training."""

import digitnet
from content.learning.exam import Grade, Paper, grade
from content.pixels.grid import SIDE
from content.style import WEIGHT_KEY, vivid
from digitnet import Array, Image, Network, Trace
from unroll import Button, Mark, figure, marks, value

NOISE_COLUMNS, NOISE_ROWS = 6, 3

newborn_rolls = Button(label="Roll new weights")


def as_portraits(weights: Array, count: int) -> Array:
    """The first few columns of a hidden layer's weights, each in the shape of the image."""
    return weights[:, :count].T.reshape(count, SIDE, SIDE)


@value
def firstborn(dense: Network) -> Network:
    """The very weights that the shipped network started from."""
    return digitnet.new_dense(seed=dense.record.seed)


@value
def firstborn_grade(firstborn: Network, exam_papers: list[Paper]) -> Grade:
    return grade(firstborn, exam_papers)


@value
def newborn_network(firstborn: Network, dense: Network, newborn_rolls: int) -> Network:
    if not newborn_rolls:
        return firstborn
    return digitnet.new_dense(seed=dense.record.seed + newborn_rolls)


@value
def newborn_trace(newborn_network: Network, image: Image) -> Trace:
    return newborn_network.trace(image)


@value
def newborn_grade(newborn_network: Network, exam_papers: list[Paper]) -> Grade:
    return grade(newborn_network, exam_papers)


@value
def noise_portraits(newborn_network: Network) -> Mark:
    hidden, count = newborn_network["hidden1"], NOISE_COLUMNS * NOISE_ROWS
    static = vivid(as_portraits(hidden.weights, count))
    return marks.panel(
        f"Portraits of {count} of the {len(hidden.biases)} hidden neurons, at birth",
        marks.gallery(static, columns=NOISE_COLUMNS, scale="weight", limit=1),
        WEIGHT_KEY,
    )


@figure(
    alt="The portraits of an untrained network are noise. It gives no digit more than "
    "{{ percent(newborn_trace.confidence) }}.",
    controls=[newborn_rolls],
)
def newborn_guessing(noise_portraits: Mark, image: Image, newborn_trace: Trace) -> Mark:
    shares = marks.columns(newborn_trace.probabilities, span=(0, 0.5), aspect=5.6, format=None)
    digit = marks.heatmap(image, limit=255, key="digit")
    return marks.column(
        noise_portraits,
        marks.panel(
            "Its belief in each digit: about a tenth",
            marks.row(digit, shares, widths=[2, 9], align="start"),
        ),
    )

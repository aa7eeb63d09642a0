"""What reading the digit has cost by each step. Every charge is taken from a network's layers."""

from collections.abc import Callable

from digitnet import Network, Strokes, load
from unroll import Mark, Step, figure, marks, value

# Multiply-adds, by the step that spends them. They are functions, so that a network is not
# downloaded before the reader reaches it.
_CHARGES: dict[str, Callable[[], int]] = {
    "sum": lambda: len(load("dense")["hidden1"].weights),
    "layer": lambda: load("dense")["hidden1"].multiply_adds - _CHARGES["sum"](),
    "logits": lambda: load("dense")["output"].multiply_adds,
    "lenet": lambda: load("lenet").multiply_adds,
    "lstm": lambda: load("lstm").multiply_adds,
}


@value
def charges() -> dict[str, int]:
    """The multiply-adds that each step spends."""
    return {step: charge() for step, charge in _CHARGES.items()}


@value
def ledger_total(step: Step) -> int:
    """The multiply-adds of every step so far."""
    return sum(_CHARGES[name]() for name in step.passed if name in _CHARGES)


@value
def training_debt(dense: Network) -> int:
    """Each image in training costs a pass forwards and, at twice the price, one backwards."""
    return dense.multiply_adds * 3 * dense.record.images_seen


@figure(alt="Your drawing")
def thumbnail(drawing: Strokes) -> Mark:
    return marks.strokes(drawing, pen=0.08, key="digit")

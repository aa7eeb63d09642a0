"""What reading the digit has cost by each step. Every charge is taken from a network's layers."""

from collections.abc import Callable
from typing import cast

from digitnet import Network, Sentence, Strokes, Transformer, load
from unroll import Mark, Step, figure, marks, value

# Multiply-adds, by the step that spends them. They are functions, so that a network is not
# downloaded before the reader reaches it.
_FIXED: dict[str, Callable[[], int]] = {
    "sum": lambda: len(load("dense")["hidden1"].weights),
    "layer": lambda: load("dense")["hidden1"].multiply_adds - _FIXED["sum"](),
    "logits": lambda: load("dense")["output"].multiply_adds,
    "lenet": lambda: load("lenet").multiply_adds,
    "lstm": lambda: load("lstm").multiply_adds,
}
# The beat at which each later network gives its verdict, by its step.
_VERDICT_BEATS = {"lenet": 4, "lstm": 4, "reading": 1}


def _sentence_charge(sentence: Sentence) -> int:
    """The only one that depends on the drawing: a longer sentence costs more."""
    return cast(Transformer, load("transformer")).multiply_adds_for(len(sentence.tokens))


@value
def charges(pen_sentence: Sentence) -> dict[str, int]:
    """The multiply-adds that each step spends."""
    fixed = {step: charge() for step, charge in _FIXED.items()}
    return {**fixed, "reading": _sentence_charge(pen_sentence)}


@value
def fixed_total(step: Step) -> int:
    """The multiply-adds so far that are the same for any drawing."""
    return sum(charge() for name, charge in _FIXED.items() if name in step.passed)


@value
def ledger_total(step: Step, fixed_total: int, pen_sentence: Sentence) -> int:
    """The multiply-adds of every step so far."""
    return fixed_total + (_sentence_charge(pen_sentence) if "reading" in step.passed else 0)


@value
def verdicts_given(step: Step) -> int:
    """How many networks have had their say."""
    later = _VERDICT_BEATS.items()
    return 1 + sum(
        step.beat >= beat if name == step.name else name in step.passed for name, beat in later
    )


@value
def training_debt(dense: Network) -> int:
    """Each image in training costs a pass forwards and, at twice the price, one backwards."""
    return dense.multiply_adds * 3 * dense.record.images_seen


@figure(alt="Your drawing")
def thumbnail(drawing: Strokes) -> Mark:
    return marks.strokes(drawing, pen=0.08, key="digit")

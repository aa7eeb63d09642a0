"""The same wiring three times: as trained, with no ReLU, and with random weights."""

from dataclasses import dataclass

import numpy as np

import digitnet
from content.style import percent
from digitnet import Array, Digits, Image, Labels, Network, Trace
from unroll import Button, Mark, figure, marks, value

SCRIPT_COLUMNS, SCRIPT_ROWS = 11, 3

sabotage_rolls = Button(label="Roll new random weights")


@dataclass(frozen=True)
class Marking:
    guesses: Labels
    accuracy: float


def _mark(trace: Trace, digits: Digits) -> Marking:
    return Marking(trace.guesses, float((trace.guesses == digits.labels).mean()))


@value
def unbent(small: Network) -> Network:
    return Network([layer for layer in small.layers if layer.parameter_count], small.input_shape)


@value
def scrambled(sabotage_rolls: int) -> Network:
    return digitnet.new_small(seed=sabotage_rolls)


@value
def intact_marking(sample_trace: Trace, test_digits: Digits) -> Marking:
    return _mark(sample_trace, test_digits)


@value
def unbent_marking(unbent: Network, test_lists: Array, test_digits: Digits) -> Marking:
    return _mark(unbent.trace(test_lists), test_digits)


@value
def scrambled_marking(scrambled: Network, test_lists: Array, test_digits: Digits) -> Marking:
    return _mark(scrambled.trace(test_lists), test_digits)


def _script(title: str, marking: Marking, digits: Digits) -> Mark:
    """The first few test digits. A misread one fades, under the answer that it was given."""
    shown = digits[: SCRIPT_COLUMNS * SCRIPT_ROWS]
    right = marking.guesses[: len(shown)] == shown.labels
    wrong = np.flatnonzero(~right)
    rows, columns = np.divmod(wrong, SCRIPT_COLUMNS)
    answers = [marks.strong(str(guess), "accent") for guess in marking.guesses[wrong]]
    mistakes = marks.label(columns + 0.5, rows + 0.5, answers, size="normal")
    wall = marks.gallery(shown.images, mistakes, columns=SCRIPT_COLUMNS, light=right)
    return marks.panel(f"{title}: {percent(marking.accuracy)} right", wall)


@value
def marked_scripts(
    intact_marking: Marking,
    unbent_marking: Marking,
    scrambled_marking: Marking,
    test_digits: Digits,
) -> list[Mark]:
    return [
        _script("As trained", intact_marking, test_digits),
        _script("No ReLU", unbent_marking, test_digits),
        _script("Random weights", scrambled_marking, test_digits),
    ]


@figure(
    alt="Three networks with the same wiring. The trained one reads "
    "{{ percent(intact_marking.accuracy) }} of the test digits, the one without ReLU "
    "{{ percent(unbent_marking.accuracy) }}, and the random one "
    "{{ percent(scrambled_marking.accuracy) }}.",
    controls=[sabotage_rolls],
)
def same_wiring(
    small: Network, unbent: Network, scrambled: Network, marked_scripts: list[Mark], image: Image
) -> Mark:
    traces = (network.trace(image) for network in (small, unbent, scrambled))
    rows = (
        marks.row(
            script,
            marks.stat(str(trace.guess), f"for yours\n{percent(trace.confidence)}", align="center"),
            widths=[5, 1],
        )
        for script, trace in zip(marked_scripts, traces, strict=True)
    )
    key = "Faded digits were misread. The wrong answer is printed on top."
    return marks.panel(None, marks.column(*rows, tight=True), key)

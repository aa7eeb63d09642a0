"""Guess, append, repeat: the transformer finishes a drawing, or writes a digit to order."""

from functools import lru_cache

import numpy as np

import digitnet
from content.attention.sentence import moves_in
from digitnet import Network, Sentence, Strokes, Transformer
from digitnet.tokens import MOST_MOVES
from digitnet.writing import TEMPERATURE
from unroll import Button, Choice, Pad, Slider, Step, claim, value

TRIES = 6
ONE_BEAT, MANY_BEAT, PAD_BEAT, ORDER_BEAT = 1, 2, 3, 4
_HOOK = [[[0.33, 0.27], [0.39, 0.19], [0.5, 0.16], [0.61, 0.2], [0.65, 0.3], [0.6, 0.4]]]

_Given = tuple[tuple[float, ...], tuple[int, ...]] | int
"""A prompt as a key: a sentence's origin and moves, or a digit."""

kept_share = Slider(0, 100, default=50, label="Keep", unit="%")
writing_heat = Slider(0.1, 2, default=TEMPERATURE, step=0.1, label="Temperature")
writing_rolls = Button(label="Roll again")
half_drawing = Pad(default=_HOOK, label="Draw half a digit")
ordered_digit = Choice(range(10), label="Ask for", default=5)


@value
def kept_sentence(pen_sentence: Sentence, kept_share: int) -> Sentence:
    return pen_sentence.first(moves_in(pen_sentence, kept_share))


@value
def is_full(kept_sentence: Sentence) -> bool:
    return len(kept_sentence.moves) == MOST_MOVES


@value
def half_sentence(half_drawing: Strokes) -> Sentence:
    return digitnet.tokenize(half_drawing)


@value
def prompt(
    kept_sentence: Sentence, half_sentence: Sentence, ordered_digit: int, step: Step
) -> Sentence | int:
    """What the transformer is given: some moves to carry on from, or a digit to write."""
    if step.beat >= ORDER_BEAT:
        return ordered_digit
    return half_sentence if step.beat == PAD_BEAT else kept_sentence


@value
def tries(step: Step) -> int:
    """How many endings are on show."""
    return TRIES if step.beat >= MANY_BEAT else 1


# Most moves of the pen add no token, and each beat's prose has a prompt of its own.
@lru_cache(maxsize=8)
def _written(
    transformer: Transformer, given: _Given, count: int, heat: float, seed: int
) -> list[Sentence]:
    if isinstance(given, int):
        return digitnet.write(transformer, given, count=count, temperature=heat, seed=seed)
    begun = Sentence(np.array(given[0]), np.array(given[1], dtype=np.intp))
    return digitnet.finish(transformer, begun, count=count, temperature=heat, seed=seed)


@value
def endings(
    transformer: Transformer,
    prompt: Sentence | int,
    tries: int,
    writing_heat: float,
    writing_rolls: int,
    step: Step,
) -> list[Sentence]:
    """The first is the same however many are written. The prose below it tells of them all."""
    given = prompt if isinstance(prompt, int) else (tuple(prompt.origin), tuple(prompt.moves))
    count = TRIES if step.beat >= ONE_BEAT else 1
    return _written(transformer, given, count, writing_heat, writing_rolls)[:tries]


@lru_cache(maxsize=8 * TRIES)
def _reading(lenet: Network, ending: Sentence) -> int | None:
    strokes = ending.strokes
    return lenet.trace(digitnet.rasterize(strokes)).guess if strokes else None


@value
def ending_readings(endings: list[Sentence], lenet: Network) -> list[int | None]:
    """A second opinion, from a network that sees only the ink. None where there is no ink."""
    return [_reading(lenet, each) for each in endings]


@claim
def endings_keep_their_beginning(endings: list[Sentence], prompt: Sentence | int) -> bool:
    begun = [] if isinstance(prompt, int) else prompt.moves.tolist()
    return all(each.moves[: len(begun)].tolist() == begun for each in endings)

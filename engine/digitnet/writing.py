"""Writing with the transformer: guess the next move, append it, and repeat."""

from collections.abc import Sequence

import numpy as np

from digitnet import passes
from digitnet.arrays import Array, Labels
from digitnet.errors import DigitnetError
from digitnet.layers import Layer, Memory
from digitnet.loss import softmax
from digitnet.network import Network
from digitnet.noise import Noise
from digitnet.strokes import Points, frame
from digitnet.tokens import (
    CONTEXT,
    END,
    FIRST_DIGIT,
    MOST_MOVES,
    MOVES,
    SHIFTS,
    START,
    Sentence,
    as_rows,
)

TEMPERATURE = 0.5
_ALLOWED = np.array([*range(MOVES), END])


def finish(
    network: Network,
    begun: Sentence,
    *,
    count: int = 1,
    temperature: float = TEMPERATURE,
    seed: int = 0,
) -> list[Sentence]:
    """This many endings of a drawing, each whole, with the moves that it began with."""
    openings = np.tile(begun.tokens[:-1], (count, 1))
    return [_sentence(begun.origin, row) for row in _carry_on(network, openings, temperature, seed)]


def write(
    network: Network, digit: int, *, count: int = 1, temperature: float = TEMPERATURE, seed: int = 0
) -> list[Sentence]:
    """This many new drawings of a digit, each in the middle of the pad."""
    if digit not in range(10):
        raise DigitnetError(f"there is no digit {digit!r}")
    written = _carry_on(network, np.full((count, 1), FIRST_DIGIT + digit), temperature, seed)
    middles = [frame(_sentence(np.zeros(2), row).points)[0] for row in written]
    return [_sentence(0.5 - middle, row) for middle, row in zip(middles, written, strict=True)]


def _carry_on(network: Network, tokens: Labels, temperature: float, seed: int) -> Labels:
    """Rows that open alike, each run on until it ends or the context is full."""
    if not len(tokens):
        raise DigitnetError("ask for one drawing or more")
    (count, opening), layers = tokens.shape, network.layers
    layers = layers[: layers.index(network.readout) + 1]
    memories: list[Memory] = [{} for _ in layers]
    # Row after row, so that asking for more drawings leaves the first ones as they were.
    dice = Noise(seed).uniform(count, CONTEXT)
    written = np.full((count, CONTEXT), END)
    written[:, :opening] = tokens
    # The opening is read once, and every row starts from the memory of it.
    scores = _next_scores(layers, as_rows(tokens[:1]), memories).repeat(count, axis=0)
    _keep(memories, np.zeros(count, np.intp))
    going = np.arange(count)
    places = np.tile(SHIFTS[tokens[0]].sum(axis=0), (count, 1))
    for turn in range(opening, CONTEXT - 1):
        chosen = written[going, turn] = _choose(scores, temperature, dice[going, turn])
        if END in chosen.tolist():
            (unfinished,) = (chosen != END).nonzero()
            going, chosen, places = going[unfinished], chosen[unfinished], places[unfinished]
            if not len(going):
                return written
            _keep(memories, unfinished)
        places += SHIFTS[chosen]
        latest = np.empty((len(going), 1, 3), np.float32)
        latest[:, 0, 0], latest[:, 0, 1:] = chosen, places
        scores = _next_scores(layers, latest, memories)
    written[going, -1] = _choose(scores, temperature, dice[going, -1])
    return written


def _next_scores(layers: Sequence[Layer], rows: Array, memories: list[Memory]) -> Array:
    return passes.forward(layers, rows, memories)[-1].output[:, -1]


def _keep(memories: list[Memory], rows: Labels) -> None:
    for memory in memories:
        memory.update({name: kept[rows] for name, kept in memory.items()})


def _choose(scores: Array, temperature: float, dice: Array) -> Labels:
    """A move or the end, each as often as softmax says."""
    running = softmax(scores.take(_ALLOWED, axis=1), temperature).cumsum(axis=1)
    chosen: Labels = _ALLOWED[(running[:, :-1] <= dice[:, None] * running[:, -1:]).sum(axis=1)]
    return chosen


def _sentence(origin: Points, row: Labels) -> Sentence:
    moves = row[row < START]
    return Sentence(origin, moves[:MOST_MOVES], is_cut=len(moves) > MOST_MOVES)

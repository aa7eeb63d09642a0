"""From tokens to lists of numbers."""

import numpy as np

from digitnet.arrays import Array, product
from digitnet.layers.base import NOTHING, Backward, Forward, Layer, Memory
from digitnet.tokens import VOCABULARY


class Embedding(Layer):
    """A row for the token, plus a row for its turn in the sentence, plus the pen's place.

    The weights hold a row for each token, one for x, one for y, and then one for each turn.
    """

    @property
    def multiply_adds(self) -> int:
        """For one token. Only the place is multiplied: the rest is looked up."""
        return self.weights[VOCABULARY : VOCABULARY + 2].size

    def forward(self, x: Array) -> Forward:
        return self.carry_on(x, {})

    def carry_on(self, x: Array, memory: Memory) -> Forward:
        so_far = memory["tokens"] = np.concatenate([memory.get("tokens", x[:, :0]), x], axis=1)
        turns = slice(so_far.shape[1] - x.shape[1], so_far.shape[1])
        for_tokens, for_place, for_turns = _parts(self.weights)
        token = for_tokens[x[..., 0].astype(np.intp)]
        place = product(x[..., 1:].reshape(-1, 2), for_place).reshape(token.shape)
        turn = for_turns[None, turns].repeat(len(x), axis=0)
        return Forward(x, token + place + turn, {"token": token, "place": place, "turn": turn})

    def backward(self, seen: Forward, gradient: Array, to_input: bool = True) -> Backward:
        rows, given = gradient.reshape(-1, gradient.shape[-1]), seen.input.reshape(-1, 3)
        at_weights = np.zeros_like(self.weights)
        at_tokens, at_place, at_turns = _parts(at_weights)
        is_token = given[:, 0] == np.arange(VOCABULARY)[:, None]
        at_tokens[:] = product(is_token.astype(rows.dtype), rows)
        at_place[:] = product(given[:, 1:].T, rows)
        at_turns[: gradient.shape[1]] = gradient.sum(axis=0)
        if not to_input:
            return Backward(NOTHING, at_weights)
        at_input = np.zeros_like(given)  # A token is a name, and has no slope.
        at_input[:, 1:] = product(rows, _parts(self.weights)[1].T)
        return Backward(at_input.reshape(seen.input.shape), at_weights)


def _parts(weights: Array) -> tuple[Array, Array, Array]:
    return weights[:VOCABULARY], weights[VOCABULARY : VOCABULARY + 2], weights[VOCABULARY + 2 :]
